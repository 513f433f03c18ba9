import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

const renderer = fileURLToPath(new URL('../../renderer/', import.meta.url));

// Nested, Vue compiles it to `& [data-v] …`, which needs one more element between the two, and so misses.
test('no nested rule begins with :deep()', () => {
  const components = readdirSync(renderer, { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('.vue'),
  );
  expect(components.length).toBeGreaterThan(0);
  expect(components.filter((path) => /^ +(> )?:deep\(/m.test(readFileSync(renderer + path, 'utf8')))).toEqual(
    [],
  );
});
