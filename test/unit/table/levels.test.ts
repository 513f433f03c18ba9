import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { appendEdit, createWorkspace } from '#shared/documents/workspace/changes';
import {
  getFitSummary,
  getTableSummary,
  listColumnLevels,
  loadWorkbook,
  saveModel,
  saveWorkbook,
} from '#shared/engine/queries';
import { getPredictions } from '#shared/engine/results/prediction';
import { getTable } from '#shared/engine/results/table';
import { createDefaultModel, createFormulaModel } from '#shared/model/default-model';
import { sortLevels } from '#shared/table/levels/sort-levels';
import { openContents } from '../../support/engine/memory-files';
import { getTableCells } from '../../support/engine/read-table';

/** The mean of y is 10 × code. */
const CSV = 'code,y\n1,9\n2,19\n3,29\n1,11\n2,21\n3,31\n1,10\n2,20\n3,30\n';

const createLevelsEdit = (column, ...levels) => ({
  kind: 'levels',
  column,
  levels: levels.map(([label, ...values]) => ({ label, values })),
});

async function openEdited(contents, edits, formula) {
  const { files, session, data } = openContents(
    typeof contents === 'string' ? { 'data.csv': contents } : contents,
  );
  const table = await getTable(session, { ...data, edits }, noopContext);
  const model = formula ? createFormulaModel(table, formula) : createDefaultModel(table);
  const request = { data: { ...data, edits }, model };
  async function predictFromSavedModel(name, content) {
    const target = files.add('model.json');
    await saveModel(session, { ...request, target }, noopContext);
    const source = { file: files.add('model.json', files.contents.get(target.id)) };
    const cases = [{ file: files.add(name, content), options: {} }];
    const { table, getPrediction } = await getPredictions(session, { source, cases }, noopContext);
    return Array.from({ length: table.rowCount }, (_, row) => getPrediction(row)?.value ?? null);
  }
  return { files, session, table, request, predictFromSavedModel };
}

const expectNumbers = (values) => values.map((value) => (value === null ? null : expect.closeTo(value, 9)));

test.each([
  ['Mar Dec jan Sept. May', 'jan Mar May Sept. Dec'],
  ['Sunday Thurs Mon Saturday', 'Mon Thurs Saturday Sunday'],
  ['Total Feb Average Jan', 'Jan Feb Average Total'],
  ['May Ann Tom', 'Ann May Tom'],
  ['b 10 2 A', '2 10 A b'],
])('the levels %s sort as %s', (levels, expected) => {
  expect(sortLevels(levels.split(' ')).join(' ')).toBe(expected);
});

test('the first level is the reference, and a merge pools its rows', async () => {
  const { session, request } = await openEdited(CSV, [
    createLevelsEdit('code', ['high', '3'], ['low', '1', '2']),
  ]);
  const { theta, variables } = await getFitSummary(session, request, noopContext);
  expect([variables[0].levels, theta]).toEqual([['high', 'low'], expectNumbers([30, -15])]);
  expect(await listColumnLevels(session, { ...request, column: 'code' }, noopContext)).toEqual([
    { text: 'high', count: 3 },
    { text: 'low', count: 6 },
  ]);
});

test('successive edits compose, and expressions follow the labels', async () => {
  const { table } = await openEdited(CSV, [
    createLevelsEdit('code', ['a', '1'], ['b', '2'], ['c', '3'], ['new']),
    { kind: 'compute', column: 'kind', expression: 'ifelse(code == "a", "first", "other")' },
    createLevelsEdit('code', ['A', 'a'], ['B', 'c', 'b']),
    createLevelsEdit('kind', ['rest', 'other']),
    { kind: 'set', record: 3, cells: [{ column: 'code', value: 'new' }] },
  ]);
  expect(table.columns[0].recoding).toEqual(
    createLevelsEdit('', ['A', '1'], ['B', '2', '3'], ['new']).levels,
  );
  expect(getTableCells(table).code.slice(0, 3)).toEqual(['A', 'new', 'B']);
  expect(getTableCells(table).kind.slice(0, 3)).toEqual(['first', 'rest', 'rest']);
  expect(table.columns[2].levels).toEqual(['rest', 'first']);
});

test('the model follows a new label in its reference level and its terms', async () => {
  const { request } = await openEdited('g,y\na,1\nb,2\nb,4\n', [], 'y ~ g + I(g == "a")');
  request.model.predictors[0].reference = 'b';
  const { model } = appendEdit(
    createWorkspace(request.data, request.model),
    createLevelsEdit('g', ['A', 'a'], ['B', 'b']),
  );
  expect([model.predictors[0].reference, model.terms[1]]).toEqual(['B', ['I(g == "A")']]);
});

test('a saved model takes codes or labels, and a code wins where a text is both', async () => {
  const merged = await openEdited(CSV, [createLevelsEdit('code', ['high', '3'], ['low', '1', '2'])]);
  expect(await merged.predictFromSavedModel('new.csv', 'code\n2\n3.0\n4\n')).toEqual(
    expectNumbers([15, 30, null]),
  );
  expect(await merged.predictFromSavedModel('new.csv', 'code\nlow\nhigh\nlow\n')).toEqual(
    expectNumbers([15, 30, 15]),
  );
  const shifted = await openEdited(CSV, [createLevelsEdit('code', ['0', '1'], ['1', '2'], ['2', '3'])]);
  expect(await shifted.predictFromSavedModel('new.dat', '1\n2\n3\n')).toEqual(expectNumbers([10, 20, 30]));
});

test('an SPSS file and a CSV of its codes predict for each other', async () => {
  const bytes = readFileSync('test/fixtures/labelled/survey.sav');
  const labelled = await openEdited({ 'survey.sav': bytes }, [], 'income ~ education');
  const { education, income } = getTableCells(labelled.table);
  const codes = education.map((label) => ({ primary: 1, secondary: 2, college: 3 })[label] ?? 10);
  const computeMean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const groupMeans = expectNumbers(
    codes.map((code) => computeMean(income.filter((_, row) => codes[row] === code))),
  );
  const csv = `education,income\n${codes.map((code, row) => `${code},${income[row]}\n`).join('')}`;
  expect(await labelled.predictFromSavedModel('codes.csv', csv)).toEqual(groupMeans);
  const factor = await openEdited(csv, [], 'income ~ factor(education)');
  expect(await factor.predictFromSavedModel('survey.sav', bytes)).toEqual(groupMeans);
  const numeric = await openEdited(csv, [], 'income ~ education');
  expect(await numeric.predictFromSavedModel('survey.sav', bytes)).toEqual(
    await numeric.predictFromSavedModel('codes.csv', csv),
  );
});

test.each(['survey.zsav', 'survey-118.dta', 'survey.ods'])(
  'a workbook of %s keeps its levels and its grid',
  async (name) => {
    const contents = { [name]: readFileSync(`test/fixtures/labelled/${name}`) };
    const edits = [
      createLevelsEdit('education', ['higher', 'college', 'doctorate é']),
      { kind: 'set', record: 2, cells: [{ column: 'age', value: null }] },
    ];
    const { files, session, table, request } = await openEdited(contents, edits, 'income ~ education');
    const grid = { sort: { column: 1, isDescending: true }, widthScales: { 2: 1.5 } };
    const target = files.add('saved.slopewise');
    await saveWorkbook(
      session,
      { workspace: { ...createWorkspace(request.data, request.model), grid }, target },
      noopContext,
    );
    const loaded = await loadWorkbook(
      session,
      { file: files.add('saved.slopewise', files.contents.get(target.id)) },
      noopContext,
    );
    expect([loaded.grid, loaded.data.sources[0].plans.length]).toEqual([grid, 1]);
    expect((await getTable(session, loaded.data, noopContext)).columns).toEqual(table.columns);
  },
);

test('only a few consecutive integers are offered as categories', async () => {
  const rows = Array.from({ length: 30 }, (_, row) => [
    1 + (row % 3),
    row % 4,
    row % 2,
    2 * (row % 3),
    1 + (row % 9),
    (row % 3) / 2,
  ]);
  const { session, request } = await openEdited(`a,b,c,d,e,f\n${rows.join('\n')}\n`, []);
  const { columns } = await getTableSummary(session, request, noopContext);
  expect(columns.filter(({ isCoded }) => isCoded).map(({ name }) => name)).toEqual(['a', 'b']);
});
