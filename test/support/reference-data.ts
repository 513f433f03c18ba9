import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const directory = fileURLToPath(new URL('../../../shared/data/', import.meta.url));

/** The public course and NIST files are read in place, beside the checkout. */
export const resolveReferencePath = (name) => directory + name;

/** Pass both to `skip`: vitest's `context.skip(...)` or Playwright's `test.skip(...)`. */
export const withoutReferenceData = [
  !existsSync(directory),
  'the reference data in ../shared/data is absent',
];
