import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';

/** The data that test/reference/r/comparison.R simulates, and its results. */
export const comparisonDataPath = fileURLToPath(new URL('../reference/r/comparison.csv', import.meta.url));
export const expected = JSON.parse(
  readFileSync(new URL('../reference/comparison-expected.json', import.meta.url), 'utf8'),
);

export function expectClose(actual, expectedValues, tolerance = 1e-8) {
  const [values, references] = [actual, expectedValues].map((list) => [list].flat(2));
  expect(values).toHaveLength(references.length);
  references.forEach((reference, index) => {
    if (reference === null || reference === 0) expect(values[index]).toBe(reference);
    else
      expect(Math.abs(values[index] / reference - 1), `${values[index]}, R ${reference}`).toBeLessThan(
        tolerance,
      );
  });
}
