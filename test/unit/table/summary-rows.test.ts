import { expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { summariseColumn } from '#shared/table/summarise-column';
import { getTableCells, readTestTable, getReadError } from '../../support/engine/read-table';

const x = [1.5, 2, 3, 4, 5.5, 6];
const y = [12, 21, 29, 43, 51, 59];
const formatRows = (getPrefix = () => '') =>
  x.map((value, row) => `${getPrefix(row)}${value},${y[row]}\n`).join('');
const named = `name,x,y\n${formatRows((row) => `p${row},`)}`;
const formatGroups = (total) => `g,x,y\na,1,10\na,2.5,30\n${total},3.5,40\nb,4,20\nb,7,50\n${total},11,70\n`;

// The statistics are R's mean, sd and median of x and y.
test.each([
  ['an average', `${named}Average,3.7,35.8\n`, [6]],
  ['a sum and a mean in one row', `${named}Total,3.67,215\n`, [6]],
  [
    'a block of statistics',
    `${named},,\nMean,3.7,35.8\nStd dev,1.8,18.2\nMedian,3.5,36\nMin,1.5,12\nMax,6,59\nn,6,6\n`,
    [6, 7, 8, 9, 10, 11],
  ],
  [
    'a total in the second column',
    `id,name,x,y\n${formatRows((row) => `${row + 1},p${row},`)},Total,,215\n`,
    [6],
  ],
  ['a total whose label is among numbers', `x,y\n${formatRows()}Total,215\n`, [6]],
  ['a total with a blank label', `${named},22,215\n`, [6]],
  ...['Summe', 'Totale', 'Итого', '合计'].map((word) => [
    `a total named ${word}`,
    `${named}${word},22,215\n`,
    [6],
  ]),
  ['a total above the rows', named.replace('\n', '\nTotal,22,215\n'), [0]],
  ['a total above a note', `${named}Total,22,215\n\nSource: a survey\n`, [6]],
  ['subtotals and their total', `${formatGroups('Subtotal')}Total,14.5,110\n`, [2, 5, 6]],
  ['subtotals with blank labels', formatGroups(''), [2, 5]],
  ['a total far below the first rows', `g,y\n${'a,1.5\nb,2\n'.repeat(200_000)}Total,700000.0\n`, [400_000]],
])('%s stays in the table, excluded with its reason', async (_, content, rows) => {
  const table = await readTestTable(content);
  expect(table.excludedRows).toEqual(rows);
  for (const row of rows) expect(table.exclusionReasons[row]).toMatch(/^the \D+ of lines \d+ to \d+$/);
  expect(table.columns.filter(({ problem }) => problem)).toEqual([]);
  const { fixes } = table.notices.find(({ code }) => code === 'totals-skipped');
  expect(await readTestTable(content, fixes[0].change.options)).toMatchObject({
    excludedRows: [],
    rowCount: table.rowCount,
  });
});

test.each([
  ['sums under another label', `${named}All,22,215\n`, 8, [6]],
  ['means under another label', `${named}Class,3.7,35.8\n`, 8, [6]],
  ['sums under another label, above the rows', named.replace('\n', '\nAll,22,215\n'), 2, [0]],
  ['sums under another label, amid the rows', `${named}East,22,215\nq,1,7\nr,2,9\n`, 8, [6]],
  ['sums in a table without labels', `x,y\n${formatRows()}22,215\n`, 8, [6]],
  ['a total that is wrong in its last digit', `${named}Total,22.0,216\n`, 8, [6]],
  [
    'a total that is wrong in a printed zero',
    `${named}Total,22,215\n`.replace('1.5', '1.8').replace('22,', '22.0,'),
    8,
    [6],
  ],
  ['a median that is none', `${named}Median,7,70\n`, 8, [6]],
  ...['Max', 'Min', 'N', 'SD'].map((label) => [
    `${label} without a proof`,
    `${named.replace('name', 'site')}${label},7,70\n`,
    8,
    [6],
  ]),
  ['Min and Max without a proof, among names', `${named}Min,1,10\nMax,7,70\n`, 8, [6, 7]],
  ['adjacent averages at the end', `${named}Average,2,20\nAverage,5,50\n`, 8, [6, 7]],
  ['an average that is none', `${named}Average,7,70\n`, 8, [6]],
  ['subtotals of which one is wrong', formatGroups('Total').replace('11,', '12,'), 4, [2, 5]],
])('%s are asked about', async (_, content, line, rows) => {
  const { code, message, fixes } = await getReadError(content);
  expect([code, message]).toEqual(['summary-or-row', expect.stringContaining(`line ${line}: `)]);
  expect((await readTestTable(content, fixes[0].change.options)).excludedRows).toEqual(rows);
  expect((await readTestTable(content, fixes[1].change.options)).excludedRows).toEqual([]);
});

test.each([
  ['a person named Max', `${named}Max,7,70\n`, 7],
  ['a state named SD', 'state,x,y\nNY,1,4\nCA,2,9\nTX,5,3\nSD,7,70\n', 4],
  ['a level named Average', `grade,x,y\n${formatRows((row) => (row % 3 ? 'Average,' : 'Poor,'))}`, 6],
  ['a level named N', `smokes,x,y\n${formatRows((row) => (row % 2 ? 'N,' : 'Y,'))}N,6,6\n`, 7],
  ['a row whose level is missing', `${named},7,70\n`, 7],
  ['an outlier that is the sum in one column', `x,y\n${formatRows()}22,180\n`, 7],
  ['a row that is nearly the sums', `x,y\n${formatRows()}22.01,215.1\n`, 7],
  ['the third of three proportional rows', 'x,y\n1,10\n2,20\n3,30\n', 3],
  ['the top dose', 'dose,response\n0,1.2\n5,3.1\n10,4.9\n15,6.2\n20,7.4\n50,11.8\n', 6],
  [
    'the last of sizes that double',
    Array.from({ length: 16 }, (_, k) => `${2 ** k} ${3 * 2 ** k}\n`).join(''),
    16,
  ],
])('%s is data', async (_, content, rowCount) => {
  expect(await readTestTable(content)).toMatchObject({ rowCount, excludedRows: [] });
});

test('a total hides no likely code, and the code does not undo its proof', async () => {
  const content = 'name,y\na,3\nb,-999\nc,5\nd,-999\nTotal,-1990\n';
  const { message, fixes } = (await readTestTable(content)).notices.at(-1);
  expect(message).toMatch(/−999 in 2 rows, far from its other values \(3 to 5\)/);
  expect((await readTestTable(content, fixes[0].change.options)).excludedRows).toEqual([4]);
});

test('a total changes neither the type nor the summary of a column', async () => {
  const table = await readTestTable(
    `id,name,x,y\n${formatRows((row) => `${row + 1},p${row},`)}Total,,22,215\n`,
  );
  expect(table.columns.map(({ kind }) => kind)).toEqual(['label', 'label', 'number', 'number']);
  expect(getTableCells(table).y).toEqual([...y, 215]);
  const { spread } = await summariseColumn(table.columns[3], table, noopContext);
  expect(spread).toMatchObject({ minimum: 12, maximum: 59, mean: expect.closeTo(215 / 6) });
});
