/** Workbooks of version 1. Those in test/fixtures/released were saved by that release, each with its model file. */
import { readdirSync, readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { selectLessonStep } from '#shared/documents/lesson/changes';
import {
  carryOverState,
  getFitSummary,
  inspectModel,
  loadWorkbook,
  saveWorkbook,
} from '#shared/engine/queries';
import { getTable } from '#shared/engine/results/table';
import { openContents } from '../../../support/engine/memory-files';
import { getTableCells } from '../../../support/engine/read-table';
import { alterWorkbook, splitWorkbook } from '../../../support/workbook-bytes';

const directory = 'test/fixtures/released/8e2fc22/';
const readSample = (name) => readFileSync(`${directory}${name}.slopewise`);
const names = readdirSync(directory).flatMap((name) => /^(.*)\.slopewise$/.exec(name)?.[1] ?? []);

async function openBytes(bytes) {
  const { files, session, data } = openContents({ 'old.slopewise': bytes });
  const workspace = await loadWorkbook(session, { file: data.sources[0].file }, noopContext);
  return { files, session, workspace, table: await getTable(session, workspace.data, noopContext) };
}

/** A version 1 workbook of `text`. The expected tables below are those that release 8e2fc22 read. */
function createWorkbook(text, [response, ...predictors], edits, options = {}) {
  return alterWorkbook(readSample('total-of-four'), (parts) => {
    const content = Buffer.from(text);
    const checksum = Buffer.alloc(4);
    checksum.writeUInt32LE(crc32(content));
    parts.rest = Buffer.concat([content, checksum]);
    parts.workspace.data = { sources: [{ file: { name: 'a.txt', size: content.length }, options }], edits };
    Object.assign(parts.workspace.model, { response, predictors: predictors.map((column) => ({ column })) });
  });
}

/** The line that was the second row, where it is not line 3. */
const excludedLines = {
  'logger-header': 6,
  'names-in-comment': 4,
  'numeric-header': 2,
  'percent-after-space': 2,
  'plants-lesson': 14,
  'sparse-y': 2,
  'title-with-separators': 4,
  'two-word-first-row': 4,
  'years-as-header': 2,
};

describe.each(names)('%s', (name) => {
  const {
    theta,
    training: { rowsUsed },
  } = JSON.parse(readFileSync(`${directory}${name}.json`, 'utf8'));
  const expectedTheta = theta.map((value) => expect.closeTo(value, 10));

  test('has a model file that opens', async () => {
    const { session, data } = openContents({ 'model.json': readFileSync(`${directory}${name}.json`) });
    const { training } = await inspectModel(session, { file: data.sources[0].file }, noopContext);
    expect(training.rowsUsed).toBe(rowsUsed);
  });

  test('gives the saved θ, with its edit on the same line, also after saving again', async () => {
    const { files, session, workspace } = await openBytes(readSample(name));
    expect((await getFitSummary(session, workspace, noopContext)).theta).toEqual(expectedTheta);
    const stored = splitWorkbook(readSample(name)).workspace;
    expect(workspace.data.edits.map(({ record }) => record)).toEqual(
      stored.data.edits.map(() => excludedLines[name] ?? 3),
    );
    expect(workspace).toMatchObject({
      notes: stored.notes,
      run: stored.run,
      pinned: stored.pinned,
      model: stored.model,
    });

    const target = files.add('new.slopewise');
    await saveWorkbook(session, { workspace, target }, noopContext);
    const reopened = await openBytes(files.contents.get(target.id));
    expect((await getFitSummary(reopened.session, reopened.workspace, noopContext)).theta).toEqual(
      expectedTheta,
    );
    expect(reopened.table.notices.filter(({ code }) => code.startsWith('reading-'))).toEqual([]);
  });
});

test('each step of a lesson keeps its edits', async () => {
  const { session, workspace } = await openBytes(readSample('plants-lesson'));
  const excluded = [];
  for (const step of [0, 1, 2])
    excluded.push(
      (await getTable(session, selectLessonStep(workspace, step).data, noopContext)).excludedRows,
    );
  expect(excluded).toEqual([[], [12], [12]]);
});

test.each([
  ['durations', 'reading-changed', /seconds/],
  ['merged-cells', 'reading-changed', /merged cell/],
  ['last-row-is-data', 'reading-kept', /line 7 is left out as a total/],
  ['tabs-with-spaces', 'reading-kept', /spaces separate/],
])('%s has a %s notice', async (name, code, message) => {
  const { table } = await openBytes(readSample(name));
  expect(table.notices[0]).toMatchObject({ code, message: expect.stringMatching(message) });
});

test('a source that reads as before has no notice about it', async () => {
  expect((await openBytes(readSample('temperature-ctrl-s'))).table.notices).toEqual([]);
});

test('the fix of a reading-kept notice applies the current import, and the edit stays on its line', async () => {
  const { session, workspace, table } = await openBytes(readSample('numeric-header'));
  const sources = [{ ...workspace.data.sources[0], options: table.notices[0].fixes[0].change.options }];
  const { data } = await carryOverState(session, { ...workspace, sources }, noopContext);
  const reread = await getTable(session, data, noopContext);
  expect([table.excludedRows, reread.excludedRows, reread.rowCount]).toEqual([[1], [0], 5]);
});

const createAddEdit = (x, y) => ({
  kind: 'add',
  cells: [
    { column: 'x', value: x },
    { column: 'y', value: y },
  ],
});
const createSetYEdit = (row, value) => ({ kind: 'set', row, cells: [{ column: 'y', value }] });
const rows = '1,11\n2,12\n3,13\n4,14\n5,15\n';

test.each([
  ['a first row of sums', `x,y\n15,65\n${rows}`],
  ['a last row of sums', `x,y\n${rows}15,65\n`],
  ['a footer of totals that do not add up', `x,y\n${rows}Total,99\nMax,15\n`],
  ['blank lines and comments', `Title\n\nx,y\n1,11\n\n2,12\n# note\n3,13\n4,14\n5,15\n\nSource: us\n`],
])('rows are counted without %s', async (_, text) => {
  const edits = [
    { kind: 'delete', row: 1 },
    createSetYEdit(1, 30),
    createAddEdit(6, 16),
    createAddEdit(7, 17),
    createSetYEdit(4, 60),
    { kind: 'delete', row: 5 },
  ];
  const { table } = await openBytes(createWorkbook(text, ['y', 'x'], edits));
  const { x, y } = getTableCells(table);
  const isUsed = (_, row) => !table.excludedRows.includes(row);
  expect([x.filter(isUsed), y.filter(isUsed)]).toEqual([
    [1, 3, 4, 5, 6],
    [11, 30, 14, 15, 60],
  ]);
});

test('a level index refers to the levels of the version 1 table', async () => {
  const text = 'g,x,y\nUp,1,2\nNa,2,3\nVia,3,5\nUp,4,4\nVia,5,7\nTotal,15,21\n';
  const edits = [
    { kind: 'rename', column: 'g', name: 'way' },
    { kind: 'set', row: 0, cells: [{ column: 'way', value: 1 }] },
  ];
  const { table } = await openBytes(createWorkbook(text, ['y', 'x', 'way'], edits));
  expect(getTableCells(table).way.slice(0, 3)).toEqual(['Via', null, 'Via']);
});

test('a step with other import options resolves its row indices under those options', async () => {
  const bytes = alterWorkbook(readSample('plants-lesson'), ({ workspace }) => {
    const { setup } = workspace.lesson.steps[1];
    setup.importOptions = [{ skipLines: 3, header: false }];
    setup.edits = [{ kind: 'exclude', row: 0, excluded: true }];
    Object.assign(setup.model, { response: 'y', predictors: [{ column: 'x2' }] });
  });
  const { workspace } = await openBytes(bytes);
  expect(workspace.lesson.steps.map(({ setup }) => setup.edits[0]?.record)).toEqual([undefined, 4, 14]);
});

test.each([
  ['a title over one column', 'My results\n\n36\n32\n44\n', 'My results', [36, 7, 44]],
  [
    'a line above a short header',
    'Site\tDose\tMass\nbb\tcc\nK\t43\t24\nL\t11\t22\nM\t12\t46\n',
    'Mass',
    [24, 7, 46],
  ],
])('%s still names the columns', async (_, text, column, expected) => {
  const { table } = await openBytes(
    createWorkbook(text, [column], [{ kind: 'set', row: 1, cells: [{ column, value: 7 }] }]),
  );
  expect(getTableCells(table)[column]).toEqual(expected);
});

test('a workbook opens though its source cannot be read', async () => {
  const { session, data } = openContents({
    old: createWorkbook(`x,y\n${rows}`, ['y', 'x'], [createSetYEdit(1, 7)], { skipLines: 99 }),
  });
  const workspace = await loadWorkbook(session, { file: data.sources[0].file }, noopContext);
  expect(workspace.data).toMatchObject({
    sources: [{ options: { skipLines: 99 } }],
    edits: [{ kind: 'set' }],
  });
});

test('months keep the alphabetical order of version 1, and so their reference level and edits', async () => {
  const text = 'month,y\nJan,1\nFeb,2\nApr,4\nJan,1\nFeb,2\nApr,4\nApr,1\n';
  const edits = [{ kind: 'set', row: 6, cells: [{ column: 'month', value: 2 }] }];
  const { session, workspace } = await openBytes(createWorkbook(text, ['y', 'month'], edits));
  const { theta, variables } = await getFitSummary(session, workspace, noopContext);
  expect(variables[0].levels).toEqual(['Apr', 'Feb', 'Jan']);
  expect(theta).toEqual([4, -2, -3].map((value) => expect.closeTo(value, 10)));
});
