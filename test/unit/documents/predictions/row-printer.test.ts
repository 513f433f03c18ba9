import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { printRows } from '#shared/documents/predictions/row-printer';
import { createRandomIntegers } from '#shared/numeric/random';

const printToString = (fields, rowCount) => Buffer.from(printRows.run({ fields, rowCount })).toString();

function expectAsStrings(numbers) {
  const lines = printToString(
    [{ cells: Float64Array.from(numbers), after: '\n', missingText: 'NaN\n' }],
    numbers.length,
  ).split('\n');
  expect(numbers.filter((value, index) => lines[index] !== String(value))).toEqual([]);
}

test('any double prints as JavaScript prints it', async () => {
  await fc.assert(fc.property(fc.array(fc.double(), { size: 'large' }), expectAsStrings));
});

test('decimals of every length and magnitude print as JavaScript prints them', () => {
  const random = createRandomIntegers(1);
  const createDecimal = () =>
    `${random(2) ? '-' : ''}0.${`${random(1e9)}${random(1e9)}`.slice(0, 1 + random(18))}e${random(25) - 7}`;
  expectAsStrings(Array.from({ length: 200_000 }, () => Number(createDecimal())));
});

test('powers of two and ten, and adjacent doubles, print as JavaScript prints them', () => {
  const exponents = Array.from({ length: 81 }, (_, index) => index - 25);
  const powers = exponents.flatMap((exponent) => [2 ** exponent, Number(`1e${exponent}`)]);
  expectAsStrings(
    powers.flatMap((power) => [-3, -2, -1, 0, 1, 2, 3].map((steps) => power * (1 + steps * 2 ** -53))),
  );
});

test('texts of any length and script print between their separators', async () => {
  const text = fc.string({ unit: 'grapheme', size: 'medium' });
  await fc.assert(
    fc.property(fc.array(fc.tuple(text, fc.constantFrom(1.5, NaN))), text, (rows, before) => {
      const fields = [
        { cells: rows.map(([name]) => name), before },
        {
          cells: Float64Array.from(rows, ([, value]) => value),
          before: '[',
          after: ']',
          missingText: 'none',
        },
      ];
      expect(printToString(fields, rows.length)).toBe(
        rows.map(([name, value]) => before + name + (value ? '[1.5]' : 'none')).join(''),
      );
    }),
  );
});
