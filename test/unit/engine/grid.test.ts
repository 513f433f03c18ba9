import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import {
  createRangeEdits,
  findRowPosition,
  formatRange,
  getTableRows,
  saveDataTable,
} from '#shared/engine/queries';
import { getTable } from '#shared/engine/results/table';
import { createFormulaModel } from '#shared/model/default-model';
import { openContents } from '../../support/engine/memory-files';
import { getTableCells } from '../../support/engine/read-table';

const CSV =
  'name,x,month,day\nCase 10,2,Mar,2024-01-02\ncase 9,NA,Jan,2024-01-01\n=1+1,-1,Feb,2024-01-04\n"5"" nail",2,Jan,2024-01-03\n';

function openGrid(text = CSV, edits = []) {
  const { session, data } = openContents({ 'data.csv': text });
  data.edits = edits;
  const query = (run, request) => run(session, { data, ...request }, noopContext);
  async function editRange([top, left, bottom = top, right = left], text, sort) {
    data.edits = [
      ...data.edits,
      ...(await query(createRangeEdits, { range: { top, bottom, left, right }, text, sort })).edits,
    ];
    return getTableCells(await getTable(session, data, noopContext));
  }
  return { query, editRange };
}

test.each([
  ['numbers', 1, false, [2, 0, 3, 1]],
  ['numbers, descending', 1, true, [0, 3, 2, 1]],
  ['levels', 2, false, [1, 3, 2, 0]],
  ['labels', 0, false, [3, 2, 1, 0]],
])('a sort by %s is stable, with missing values last', async (_, column, isDescending, expected) => {
  const { query } = openGrid();
  const sort = { column, isDescending };
  expect((await query(getTableRows, { sort, start: 0, count: 9 })).rowIndices).toEqual(expected);
  expect(await query(findRowPosition, { sort, row: 3 })).toBe(expected.indexOf(3));
});

test('a copy keeps text from being a formula, and pastes back as it was', async () => {
  const { query, editRange } = openGrid();
  const text = await query(formatRange, { range: { top: -1, bottom: 3, left: 0, right: 3 } });
  expect(text.split('\n').slice(2)).toEqual([
    'case 9\t\tJan\t2024-01-01',
    "'=1+1\t-1\tFeb\t2024-01-04",
    '"5"" nail"\t2\tJan\t2024-01-03',
    '',
  ]);
  const cleared = await editRange([-1, 0, 3, 3]);
  expect(new Set(Object.values(cleared).flat())).toEqual(new Set([null]));
  expect(await editRange([-1, 0], text)).toEqual(await openGrid().editRange([0, 1], '2'));
});

test('a paste follows the sorted order, adds rows past the end, and fills a range from one cell', async () => {
  const { editRange } = openGrid();
  expect(
    await editRange([2, 1], '1,500\tfeb\r\n7\t\r\n8\tMar\r\n', { column: 1, isDescending: false }),
  ).toMatchObject({
    x: [2, 7, -1, 1500, 8],
    month: ['Mar', null, 'Feb', 'Feb', 'Mar'],
  });
  expect((await editRange([3, 1, 4, 1], '0\n')).x).toEqual([2, 7, -1, 0, 0]);
});

test.each([
  [[0, 1], '1\n2o\n', '“2o”, in line 2 of the copied cells, does not suit x, which needs a number'],
  [[0, 2], 'June', '“June” does not suit month, which needs one of the levels: Jan, Feb and Mar'],
  [[0, 3], '01/02/2024', 'needs a date, such as 2024-01-31'],
  [[0, 3], '2024-01-01\t4', 'double is computed'],
  [[0, 3], '1\t2\t3', 'have 3 columns, and the table has 2 from day on'],
  [[0, 1], '1\n'.repeat(20_001), 'One edit can change 20,000 cells'],
])('a paste at %j is refused whole', async (corner, text, message) => {
  const { editRange } = openGrid(CSV, [{ kind: 'compute', column: 'double', expression: '2 * x' }]);
  await expect(editRange(corner, text)).rejects.toThrow(message);
});

test('deleting an invalid cell resolves it', async () => {
  const { query, editRange } = openGrid(`x,y\n${'1,2\n3,5\n'.repeat(15)}6o,4\n`);
  expect((await query(getTableRows, { start: 30, count: 1 })).invalidCells).toEqual([
    { row: 30, column: 0, text: '6o' },
  ]);
  await editRange([30, 0]);
  expect((await query(getTableRows, { start: 30, count: 1 })).invalidCells).toEqual([]);
});

async function exportTable(contents, edits, formula, choices) {
  const { files, session, data } = openContents(contents);
  data.edits = edits;
  const model = { ...createFormulaModel(await getTable(session, data, noopContext), formula), ...choices };
  const target = files.add('table.csv');
  await saveDataTable(session, { data, model, target }, noopContext);
  return parseCsv(files.contents.get(target.id).toString());
}

function parseCsv(text) {
  const [names, ...rows] = text
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  return rows.map((cells) => Object.fromEntries(cells.map((cell, index) => [names[index], cell])));
}

test('an exported table has R’s fitted values in the rows that were used, and a reason in the others', async () => {
  const edits = [
    { kind: 'exclude', record: 2, excluded: true },
    { kind: 'filter', expression: 'mood > 1' },
  ];
  const contents = { 'survey.sav': readFileSync('test/fixtures/labelled/survey.sav') };
  const rows = await exportTable(contents, edits, 'income ~ age + education', { weights: 'mood' });
  const expectedRows = parseCsv(readFileSync('test/fixtures/labelled/expected-fit.csv', 'utf8'));
  for (const { row, ...expected } of expectedRows)
    for (const [name, value] of Object.entries(expected))
      expect(rows[row - 1][name] / value, name).toBeCloseTo(1, 9);
  expect(rows.filter(({ status }) => status === 'used')).toHaveLength(expectedRows.length);
  expect([1, 2, 8].map((row) => [rows[row].education, rows[row].fitted, rows[row].status])).toEqual([
    ['primary', '', 'excluded'],
    ['college', '', 'missing value'],
    ['doctorate é', '', 'filtered out'],
  ]);
});

test('an exported table escapes formulas, keeps its own names, and spans batches', async () => {
  const contents = { 'data.csv': `fitted,g,y\n${'1,=a,1\n2,=a,3\n3,b,NA\n4,b,8\n'.repeat(5000)}` };
  const rows = await exportTable(contents, [], 'y ~ g');
  expect([rows.length, rows.at(-3).g, rows.at(-2).fitted_2, rows.at(-1).fitted]).toEqual([
    20_000,
    "'=a",
    '',
    '4',
  ]);
  expect([rows.at(-3).residual, rows.at(-1).fitted_2].map(Number)).toEqual(
    [1, 8].map((value) => expect.closeTo(value, 9)),
  );
});

test('an exported table has the probability of each class, or no fit where there is none', async () => {
  const contents = { 'data.csv': 'x,y\n0,a\n0,a\n0,b\n0,c\n1,a\n1,b\n1,c\n1,c\n' };
  const [row] = await exportTable(contents, [], 'y ~ x', { family: 'multinomial' });
  expect([row.fitted_class, Number(row.probability_b)]).toEqual(['a', expect.closeTo(0.25, 8)]);
  expect((await exportTable(contents, [], 'y ~ x', { family: 'linear' }))[0]).toEqual({ x: '0', y: 'a' });
});
