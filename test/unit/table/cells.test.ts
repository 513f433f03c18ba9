import { expect, test } from 'vitest';
import { parseTypedNumber } from '#shared/table/cells/parse-typed-number';
import { getTableCells, readTestTable, getReadError } from '../../support/engine/read-table';

const formatFile = (cells) => `v\ty\n${cells.map((cell, row) => `${cell}\t${row}\n`).join('')}`;
const readColumn = async (cells, options) => (await readTestTable(formatFile(cells), options)).columns[0];
const readValues = async (cells, options) => getTableCells(await readTestTable(formatFile(cells), options)).v;
/** Far enough down that the first sample does not reach it. */
const appendAfterFiller = (filler, ...cells) => [...Array(5000).fill(filler), ...cells];

test.each([
  [
    ['1e-3', '1.0D+03', '.5', '760.', '+2', '−3', '-0'],
    [0.001, 1000, 0.5, 760, 2, -3, -0],
  ],
  [
    ['42%', '7.3 %', '0'],
    [0.42, 0.073, 0],
  ],
  [
    ['0,435', '1,234', '2'],
    [0.435, 1.234, 2],
  ],
  [
    ['1,234.5', '1,234', '12,34,567'],
    [1234.5, 1234, 1234567],
  ],
  [
    ['1.234,5', '1.234', '1,5e3'],
    [1234.5, 1234, 1500],
  ],
  [
    ['1.234.567', '1.234'],
    [1234567, 1234],
  ],
  [
    ['1 234,5', '12\u00a0000', "1'000"],
    [1234.5, 12000, 1000],
  ],
  [
    ['1.234', '2.345'],
    [1.234, 2.345],
  ],
  [
    ['$1,200.50', '-$3', '($4.00)', '5'],
    [1200.5, -3, -4, 5],
  ],
  [
    ['１２.５', '0.3-'],
    [12.5, -0.3],
  ],
  [
    ['12 kg', '3.5 kg'],
    [12, 3.5],
  ],
  [
    ['', 'NA', 'NaN', 'n/a', '.', '?', '#N/A', '#VALUE!', '1'],
    [...Array(8).fill(null), 1],
  ],
])('%j is read by one convention', async (cells, expected) => {
  expect(await readValues(cells)).toEqual(expected);
  expect((await readColumn(cells)).problem).toBeUndefined();
});

test('1,234 is asked about, and each answer gives its reading', async () => {
  const { message, fixes } = await getReadError(formatFile(['987', '1,234']));
  expect(message).toMatch(/line 3: “1,234” in “v” is ambiguous/);
  expect(await readValues(['987', '1,234'], fixes[0].change.options)).toEqual([987, 1.234]);
  expect(await readValues(['987', '1,234'], fixes[1].change.options)).toEqual([987, 1234]);
});

test('other columns settle 1,234, and columns may differ', async () => {
  expect(getTableCells(await readTestTable('a;b\n1,234;0,5\n')).a).toEqual([1.234]);
  expect(getTableCells(await readTestTable('a,b\n"1,234",0.5\n')).a).toEqual([1234]);
  expect(getTableCells(await readTestTable('a;b\n1.234;0,5\n')).a).toEqual([1234]);
  expect(getTableCells(await readTestTable('a;b\n1.25;0,5\n'))).toEqual({ a: [1.25], b: [0.5] });
});

test('what first appears deep in a file is detected as it would be at the top', async () => {
  expect((await readValues(appendAfterFiller('7', '2,5'))).at(-1)).toBe(2.5);
  expect((await readValues(appendAfterFiller('1,234', '2,5')))[0]).toBe(1.234);
  expect((await readValues(appendAfterFiller('1,234', '2.5')))[0]).toBe(1234);
  expect((await readValues(appendAfterFiller('', 'red', 'red'))).at(-1)).toBe('red');
  expect((await getReadError(formatFile(appendAfterFiller('7', '1,234')))).message).toMatch(
    /line 5002.*ambiguous/,
  );
  expect((await readColumn(appendAfterFiller('7.5', 'oops'))).problem.message).toMatch(/line 5002: “oops”/);
  expect((await readColumn(appendAfterFiller('7', '1.5', '2.5', '3,5'))).problem.message).toMatch(
    /line 5004: “3,5”/,
  );
});

test.each(['oops', 'Inf', '-inf', '1e999', '2,5', '5%', '<0.1'])(
  'an invalid %s is named and can be made missing',
  async (invalidText) => {
    const cells = ['1.5', invalidText, '3.5', '4'];
    const { kind, problem } = await readColumn(cells);
    expect(kind).toBe('number');
    expect(problem.message).toContain(`line 3: “${invalidText}”`);
    expect((await readColumn(cells, problem.fixes[0].change.options)).problem).toBeUndefined();
    expect(await readValues(cells, problem.fixes[0].change.options)).toEqual([1.5, null, 3.5, 4]);
    expect((await readColumn(cells, problem.fixes[1].change.options)).kind).toBe('category');
  },
);

test('a likely code has a notice, and only a declared one is missing', async () => {
  const cells = ['1', '-999', '3', '-999.0'];
  const { notices, columns } = await readTestTable(formatFile(cells));
  expect(columns[0].missingCount).toBe(0);
  expect(notices[0].message).toMatch(/−999 in 2 rows/);
  expect(await readValues(cells, notices[0].fixes[0].change.options)).toEqual([1, null, 3, null]);
  expect((await readTestTable(formatFile(['60', '99', '85']))).notices).toEqual([]);
});

test('levels are sorted without regard to case or locale', async () => {
  const { kind, levels } = await readColumn(['pear', 'Zebra', 'émeu', 'apple', 'pear']);
  expect([kind, levels]).toEqual(['category', ['apple', 'émeu', 'pear', 'Zebra']]);
});

test('levels that differ only in case or a full stop are asked about', async () => {
  const cells = ['yes', 'No', 'Yes', 'Yes', 'No.'];
  const { problem } = await readColumn(cells);
  expect(problem.message).toMatch(/both “No” and “No.”/);
  expect(await readValues(cells, problem.fixes[0].change.options)).toEqual(['Yes', 'No', 'Yes', 'Yes', 'No']);
  expect(await readColumn(cells, problem.fixes[1].change.options)).toMatchObject({
    levels: { length: 4 },
    problem: undefined,
  });
});

test('an accent is the same however it is encoded', async () => {
  expect((await readColumn(['cafe\u0301', 'caf\u00e9', 'tea', 'tea'])).levels).toEqual(['caf\u00e9', 'tea']);
});

test('numbers under the name "date" are dates where all of them can be', async () => {
  const readDates = async (...cells) =>
    getTableCells(await readTestTable(`Date,y\n${cells.map((cell) => `${cell},1\n`).join('')}`)).Date;
  expect(await readDates(20240131, 20240201)).toEqual(['2024-01-31', '2024-02-01']);
  expect(await readDates(45322, 45323)).toEqual(['2024-01-31', '2024-02-01']);
  expect(await readDates(1, 45323)).toEqual([1, 45323]);
});

test('names and index columns are labels', async () => {
  expect((await readColumn(['Ann', 'Bo', 'Cy'])).kind).toBe('label');
  expect((await readTestTable('a,b,,\n1,2,,\n3,4,,check\n5,6,,\n')).columns.map(({ kind }) => kind)).toEqual([
    'number',
    'number',
    'label',
  ]);
  expect((await readTestTable('id,x,y\n1,5,6\n2,5,6\n4,5,6\n')).columns[0].kind).toBe('label');
  expect((await readTestTable('id,x,y\n3,5,6\n2,5,6\n4,5,6\n')).columns[0].kind).toBe('number');
});

test.each([
  [
    ['1970-01-02', '2000-03-01T12:00:00Z', '1970-01-01 06:00+06:00'],
    [1, 11017.5, 0],
  ],
  [
    ['13/01/1970', '02/01/1970'],
    [12, 1],
  ],
  [
    ['1/13/1970', '2/1/1970 6:00 PM'],
    [12, 31.75],
  ],
  [
    ['02.01.1970', '3-Jan-70', 'January 4, 1970'],
    [1, 2, 3],
  ],
])('%j are dates, in days', async (cells, days) => {
  const { kind, values, problem } = await readColumn(cells);
  expect([kind, [...values], problem]).toEqual(['date', days, undefined]);
});

test('a date that reads both ways is asked about, and one that does not exist is named', async () => {
  const { problem } = await readColumn(['01/02/2024', '03/04/2024']);
  expect(problem.code).toBe('ambiguous-date');
  expect(await readValues(['01/02/2024'], problem.fixes[1].change.options)).toEqual(['2024-01-02']);
  expect((await readColumn(['2023-02-28', '2023-02-29'])).problem.message).toMatch(/line 3.*not a date/);
});

test('typed numbers are parsed with either decimal mark', () => {
  const typed = [' 0.5 ', '0,5', '−1e-3', '1,500', '', 'abc', '1e999', '0x10', '1,2,3'];
  expect(typed.map(parseTypedNumber)).toEqual([0.5, 0.5, -0.001, 1500, null, null, null, null, null]);
});

test.each(["'#.5", '#.5 ± 0.1', '#.5*', '#,5k'])(
  'numbers marked as in %s do not pass for labels',
  async (form) => {
    const cells = ['1', '2', '3'].map((digit) => form.replace('#', digit));
    const { problem } = await readColumn(cells);
    expect(problem.message).toContain(`cells such as “${cells[0]}”`);
    expect(await readColumn(cells, problem.fixes[0].change.options)).not.toHaveProperty('problem');
  },
);

test.each(['#2 High St', '10.0.0.#', '4#.7, -74.0', 'E1#.9', '759#-VHVEG'])('%s is a label', async (form) => {
  const column = await readColumn(['1', '2', '3'].map((digit) => form.replace('#', digit)));
  expect([column.kind, column.problem]).toEqual(['label', undefined]);
});
