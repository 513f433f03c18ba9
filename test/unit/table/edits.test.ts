import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { getColumnSummaries, getImportReport, getTableSummary } from '#shared/engine/queries/data';
import { getTableRows } from '#shared/engine/queries/grid';
import { getTable } from '#shared/engine/results/table';
import { RowIndex } from '#shared/table/edits/row-index';
import { openContents } from '../../support/engine/memory-files';
import { getTableCells } from '../../support/engine/read-table';

const openCsv = (content = 'x,y\n1,10\n2,NA\n3,30\n4,40\n') => openContents({ 'data.csv': content });
const readEdited = ({ session, data }, ...edits) => getTable(session, { ...data, edits }, noopContext);

test('edits apply in order and leave the table that was read as it is', async () => {
  const opened = openCsv();
  const table = await readEdited(
    opened,
    { kind: 'exclude', record: 4, excluded: true },
    { kind: 'rename', column: 'x', name: 'age' },
    { kind: 'delete', record: 2 },
    { kind: 'set', record: 3, cells: [{ column: 'y', value: 20 }] },
    { kind: 'add', cells: [{ column: 'age', value: 5 }] },
  );
  expect(getTableCells(table)).toEqual({ age: [2, 3, 4, 5], y: [20, 30, 40, null] });
  expect([table.excludedRows, table.columns.map(({ missingCount }) => missingCount)]).toEqual([[1], [0, 1]]);
  expect(getTableCells(await readEdited(opened))).toEqual({ x: [1, 2, 3, 4], y: [10, null, 30, 40] });
});

test('the table summary maps each of its rows to a source record', async () => {
  const { session, data } = openCsv('x,y\n1,10\n\n2,20\n3,35\n');
  const edits = [
    { kind: 'delete', record: 2 },
    { kind: 'add', cells: [] },
  ];
  const { rowCount, sourceRows } = await getTableSummary(session, { data: { ...data, edits } }, noopContext);
  const index = new RowIndex(sourceRows, edits);
  expect(Array.from({ length: rowCount }, (_, row) => index.getRecord(row))).toEqual([4, 5, -1]);
});

test('points can be added to no data at all', async () => {
  const cells = [
    { column: 'x', value: 1 },
    { column: 'y', value: 2 },
  ];
  expect(getTableCells(await readEdited(openContents({}), { kind: 'add', cells }))).toEqual({
    x: [1],
    y: [2],
  });
});

test.each([
  { kind: 'rename', column: 'x', name: 'y' },
  { kind: 'delete', record: 1 },
  { kind: 'delete', record: 6 },
  { kind: 'delete', record: -1 },
  { kind: 'set', record: 2, cells: [{ column: 'z', value: 1 }] },
  { kind: 'set', record: 2, cells: [{ column: 'x', value: 'a' }] },
])('%j changes nothing, and has a notice', async (edit) => {
  const table = await readEdited(openCsv(), edit);
  expect(getTableCells(table)).toEqual({ x: [1, 2, 3, 4], y: [10, null, 30, 40] });
  expect(table.notices).toMatchObject([{ code: 'edits-inactive' }]);
});

test('edits made on rows by position give the table that an array gives', async () => {
  const opened = openCsv('x,y\n1,1\n\n2,4\n3,9\n# note\n4,7\n5,3\n');
  const original = await readEdited(opened);
  const action = fc.tuple(fc.constantFrom('add', 'set', 'delete', 'exclude'), fc.nat());
  await fc.assert(
    fc.asyncProperty(fc.array(action, { maxLength: 20 }), async (actions) => {
      const rows = [1, 2, 3, 4, 5].map((x) => ({ x }));
      const edits = [];
      for (const [kind, number] of actions) {
        if (kind !== 'add' && rows.length === 0) continue;
        const row = number % rows.length || 0;
        const record = new RowIndex(original, edits).getRecord(row);
        const cells = [{ column: 'x', value: number }];
        edits.push(
          { add: { kind, cells }, set: { kind, record, cells } }[kind] ?? { kind, record, excluded: true },
        );
        if (kind === 'add') rows.push({ x: number });
        else if (kind === 'delete') rows.splice(row, 1);
        else Object.assign(rows[row], kind === 'set' ? { x: number } : { excluded: true });
      }
      const table = await readEdited(opened, ...edits);
      expect(getTableCells(table).x).toEqual(rows.map(({ x }) => x));
      expect(table.excludedRows).toEqual(rows.flatMap(({ excluded }, row) => (excluded ? row : [])));
      expect(table.columns[1].missingCount).toBe(getTableCells(table).y.filter((y) => y === null).length);
    }),
  );
});

const createCorrections = (record) => [
  { kind: 'set', record, cells: [{ column: 'y', value: 6 }] },
  { kind: 'exclude', record, excluded: true },
  { kind: 'delete', record },
];

test.each(createCorrections(3))(
  'after $kind, the problem is the next invalid cell, and then none',
  async (edit) => {
    const opened = openCsv('x,y\n1,2\n2,6o\n3,5\n4,7l\n5,8\n6,9\n');
    const one = await readEdited(opened, edit);
    expect(one.notices.map(({ message }) => message)).toEqual([one.columns[1].problem.message]);
    expect(one.notices[0].message).toMatch(/line 5: “7l”[^,]*$/);
    const none = await readEdited(opened, edit, { ...edit, record: 5 });
    expect([none.columns[1].problem, none.notices]).toEqual([undefined, []]);
  },
);

test.each(createCorrections(4))('after $kind, a likely missing code has no notice', async (edit) => {
  const opened = openCsv('x,y\n1,2\n2,3\n3,-999\n4,7\n5,8\n');
  expect((await readEdited(opened, { ...edit, record: 2 })).notices).toMatchObject([
    { code: 'likely-missing-code' },
  ]);
  expect((await readEdited(opened, edit)).notices).toEqual([]);
});

test('a total keeps its reason as rows move, and loses it and its notice when restored', async () => {
  const opened = openCsv('n,x,y\na,1,12\nb,2,15\nc,4,11\nd,7,19\nTotal,14,57\n');
  const moved = await readEdited(opened, { kind: 'delete', record: 2 });
  expect(moved).toMatchObject({
    excludedRows: [3],
    exclusionReasons: { 3: 'the sum of lines 2 to 5' },
    notices: [{ code: 'totals-skipped' }],
  });
  const { excludedRows, exclusionReasons, notices } = await readEdited(opened, {
    kind: 'exclude',
    record: 6,
    excluded: false,
  });
  expect([excludedRows, exclusionReasons, notices]).toEqual([[], {}, []]);
});

test('rows come as text, and summaries skip missing values', async () => {
  const { session, data } = openCsv();
  expect((await getTableRows(session, { data, start: 1, count: 9 }, noopContext)).rows).toEqual([
    ['2', ''],
    ['3', '30'],
    ['4', '40'],
  ]);
  const { spread, counts } = (await getColumnSummaries(session, { data }, noopContext)).summaries[1];
  // R: mean(c(10, 30, 40)), sd(c(10, 30, 40))
  expect(spread).toEqual({
    minimum: 10,
    maximum: 40,
    mean: expect.closeTo(26.66666667, 7),
    standardDeviation: expect.closeTo(15.27525232, 7),
  });
  expect(counts.flatMap((count, bin) => (count ? bin : []))).toEqual([0, 13, 19]);
});

test('a rejected file still reports its lines and detected settings', async () => {
  const { session, data } = openCsv('Title\nx;y\n1;2\n3\n4;5\n');
  const { sources, errorLocation: fault, table } = await getImportReport(session, { data }, noopContext);
  expect([table, fault, sources[0].firstLines.length]).toEqual([null, { sourceIndex: 0, line: 4 }, 5]);
  expect(sources[0].statements).toContainEqual({
    option: 'separator',
    topic: 'Separator',
    text: 'semicolons',
  });
  expect(sources[0].statements).toContainEqual({ option: 'header', topic: 'Header', text: 'line 2' });
});
