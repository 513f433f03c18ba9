/**
 * Import this before any schema. Zod otherwise probes for `Function`, which the content policy forbids, and Firefox
 * logs each probe as an error.
 */
import { config } from 'zod';

config({ jitless: true });
