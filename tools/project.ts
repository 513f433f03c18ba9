import { resolve } from 'node:path';

/** The absolute path of `path`, which is relative to the project's root directory. */
export const resolveProjectPath = (path = ''): string => resolve(import.meta.dirname, '..', path);
