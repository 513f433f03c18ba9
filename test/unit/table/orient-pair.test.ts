import { expect, test } from 'vitest';
import { getTableCells, readTestTable, getReadError } from '../../support/engine/read-table';

const [x1, y] = [
  [1, 2, 3, 4],
  [1.1, 2.2, 2.7, 3.8],
];

test.each([
  ['both on one line', ' ', ' '],
  ['x on one line', ' ', '\n'],
  ['y on one line', '\n', ', '],
])('an x file and a y file, %s, give a row for each value', async (_, xSeparator, ySeparator) => {
  const table = await readTestTable({ 'x.dat': x1.join(xSeparator), 'y.dat': y.join(ySeparator) });
  expect(getTableCells(table)).toEqual({ x1, y });
  expect(table.notices[0].message).toMatch(/each line was read as a column/);
});

test('an x file with a predictor on each line follows its y', async () => {
  const table = await readTestTable({ 'x.dat': '1 2 3 4\n5 NA 7 8\n', 'y.dat': y.join(' ') });
  expect(getTableCells(table)).toEqual({ x1, x2: [5, null, 7, 8], y });
  expect(table.columns.map(({ missingCount }) => missingCount)).toEqual([0, 1, 0]);
});

test('one line of x with one y is one case', async () => {
  expect(getTableCells(await readTestTable({ 'x.dat': '1 2', 'y.dat': '3' }))).toEqual({
    x1: [1],
    x2: [2],
    y: [3],
  });
});

test('lines of different lengths are rejected by their lengths', async () => {
  const { message } = await getReadError({ 'x.dat': '1 2 3', 'y.dat': y.join(' ') });
  expect(message).toMatch(/x.dat has 3 rows but y.dat has 4 rows/);
});

test('a likely code for a missing value has a notice along a line too', async () => {
  const table = await readTestTable({ 'x.dat': x1.join(' '), 'y.dat': '1.1 -999 2.7 3.8' });
  expect(table.notices.at(-1).message).toMatch(/“y” has .999 in 1 row/);
});

test.each([
  ['1 2 3 4', '1.1 2.2 abc 3.8', /y.dat has its cases side by side, and case 3 \(“abc”\)/],
  ['1 2 3 4', '1.1 Inf 2.7 3.8', /y.dat, line 1: “Inf” .* is not a finite number/],
  ['1 2 3 four', '1.1 2.2 2.7 3.8', /x.dat has its cases side by side, and case 4 \(“four”\)/],
])('a word along a line is named: %s with %s', async (xText, yText, cause) => {
  expect((await getReadError({ 'x.dat': xText, 'y.dat': yText })).message).toMatch(cause);
});
