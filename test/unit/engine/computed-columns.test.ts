import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { captureLessonStep, selectLessonStep } from '#shared/documents/lesson/changes';
import { appendEdit, applyModelChange, createWorkspace } from '#shared/documents/workspace/changes';
import { listColumnUsers, removeComputedColumn } from '#shared/documents/workspace/computed-columns';
import { getBestFit, getDesign } from '#shared/engine/results/fit';
import { correctSetups } from '#shared/engine/results/lesson-corrections';
import { getPredictions } from '#shared/engine/results/prediction';
import { getTable } from '#shared/engine/results/table';
import { listTiedPredictors } from '#shared/estimators/fitted-model/computed-predictors';
import { evaluateModel } from '#shared/estimators/fitted-model/evaluate';
import { aggregates } from '#shared/table/expressions/aggregates';
import { simulateCsv } from '../../support/engine/csv-request';
import { openContents } from '../../support/engine/memory-files';
import { createTestEngine } from '../../support/engine/test-engine';

const csv = simulateCsv('secret,a,b,g,y', 40, (drawNoise, row) => {
  const [a, b] = [3 + drawNoise(), 10 + 4 * drawNoise()];
  return [987654 + drawNoise(), a, row === 4 ? '' : b, 'pqr'[row % 3], 20 + a * b + (row % 3) + drawNoise()];
});
const compute = (column, expression) => ({ kind: 'compute', column, expression });
const filter = (expression) => ({ kind: 'filter', expression });

async function openWorkspace(edits, formula = 'y ~ a') {
  const { session, data, model, runQuery } = await createTestEngine(openContents({ 'data.csv': csv }));
  const edited = edits.reduce(appendEdit, createWorkspace(data, model));
  const workspace = applyModelChange(edited, await runQuery('checkFormula', { ...edited, formula }));
  async function writeFile(query, request) {
    const target = session.files.add('output');
    await runQuery(query, { ...request, target });
    const bytes = session.files.contents.get(target.id);
    return { file: { ...target, size: bytes.length }, text: String(bytes) };
  }
  return {
    session,
    workspace,
    runQuery,
    writeFile,
    readTable: (current = workspace) => getTable(session, current.data, noopContext),
    fitTheta: async (current = workspace) => (await runQuery('getFitSummary', current)).theta,
  };
}

test('the median is that of the sorted values', () =>
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 1, maxLength: 40 }), (values) => {
      const sorted = values.toSorted((a, b) => a - b);
      const expected = (sorted[(values.length - 1) >> 1] + sorted[values.length >> 1]) / 2;
      expect(aggregates.get('median')(Float64Array.from(values))).toBe(expected);
    }),
  ));

describe('a computed column', () => {
  test('follows edited cells, and its aggregates skip excluded rows but not filtered ones', async () => {
    const setA = (record, value) => ({ kind: 'set', record, cells: [{ column: 'a', value }] });
    const exclude = { kind: 'exclude', record: 3, excluded: true };
    const edits = [compute('z', 'a / max(a)'), filter('a < 50'), setA(2, 100), setA(3, 400), exclude];
    const { columns } = await (await openWorkspace(edits)).readTable();
    expect([...columns.at(-1).values.subarray(0, 2)]).toEqual([1, 4]);
  });

  test('and the filter follow renamed columns and levels, with the rest as it was typed', async () => {
    const edits = [compute('z', 'a*a+b'), compute('w', 'z  / 2'), filter("g!='p' & z>0")];
    const { workspace, readTable, fitTheta } = await openWorkspace(edits, 'y ~ w + I(z^2)');
    const renamed = [
      { kind: 'rename', column: 'a', name: 'my a' },
      { kind: 'rename', column: 'z', name: 'a' },
      { kind: 'levels', column: 'g', levels: [{ label: 'first', values: ['p'] }] },
    ].reduce(appendEdit, workspace);
    const table = await readTable(renamed);
    expect(table.columns.slice(-2).map(({ definition }) => definition.expression)).toEqual([
      '`my a`*`my a`+b',
      'a  / 2',
    ]);
    expect(table.filter.expression).toBe('g!="first" & a>0');
    expect(await fitTheta(renamed)).toEqual(await fitTheta());
  });

  test('that fails stops only the models that use it, and a filter that fails stops all', async () => {
    const { workspace, fitTheta } = await openWorkspace([compute('z', 'a + 1')], 'y ~ z');
    const broken = appendEdit(workspace, compute('z', 'a + constructor'));
    await expect(fitTheta(broken)).rejects.toThrow('The column z cannot be computed. At character 5');
    expect(await fitTheta(applyModelChange(broken, { predictors: [{ column: 'a' }] }))).toHaveLength(2);
    await expect(fitTheta(appendEdit(workspace, filter('a +')))).rejects.toThrow('filter cannot be applied');
    await expect(fitTheta(appendEdit(workspace, filter('a > 99')))).rejects.toThrow(
      '40 rows left out by the filter a > 99',
    );
  });

  test('leaves the model when it is deleted, unless something else needs it', async () => {
    const edits = [compute('z', 'a + 1'), compute('w', 'z * b'), filter('z > 0')];
    const { workspace, readTable } = await openWorkspace(edits, 'z ~ b * w');
    const table = await readTable();
    expect(listColumnUsers('z', table, workspace)).toEqual(['the column w', 'the filter', 'the model']);
    expect(listColumnUsers('w', table, workspace)).toEqual([]);
    const removed = removeComputedColumn(workspace, 'w');
    expect(removed.model.terms).toEqual([['b']]);
    expect((await readTable(removed)).columns.at(-1).name).toBe('z');
  });

  test('is never the default response, nor a default predictor of its own source', async () => {
    const { workspace, runQuery } = await openWorkspace([compute('ly', 'log(y)'), compute('z', 'a * b')]);
    const listPredictors = async (response) =>
      (await runQuery('suggestModel', { data: workspace.data, response })).predictors.map(
        ({ column }) => column,
      );
    expect(await listPredictors()).toEqual(['secret', 'a', 'b', 'g', 'z']);
    expect(await listPredictors('ly')).toEqual(['secret', 'a', 'b', 'g', 'z']);
  });
});

test.each([
  [{ kind: 'filter' }, '1 < a < 3', { start: 6, end: 7 }, 'cannot be chained'],
  [{ kind: 'filter' }, 'a + 1', { start: 0, end: 5 }, 'needs a condition'],
  [{ kind: 'filter' }, 'g = "p"', { start: 0, end: 7 }, 'Write “==”'],
  [{ kind: 'column' }, 'pmin(a, b, na.rm = TRUE)', { start: 19, end: 23 }, 'no argument named na.rm'],
  [{ kind: 'column' }, '1 + mean(g)', { start: 9, end: 10 }, 'this is text'],
  [{ kind: 'column' }, 'cut(a, 3)', { start: 0, end: 9 }, 'ascending numbers'],
  [{ kind: 'column', column: 'z' }, 'z + 1', undefined, 'only the columns to its left'],
])('the preview of %o rejects %s', async (target, expression, span, message) => {
  const { workspace, runQuery } = await openWorkspace([compute('z', 'a')]);
  const { notice } = await runQuery('previewDefinition', { data: workspace.data, target, expression }).catch(
    (error) => error,
  );
  expect([notice.span, notice.message]).toEqual([span, expect.stringContaining(message)]);
});

describe('a saved model', () => {
  const edits = [
    compute('za', 'scale(a)'),
    compute('filled', 'ifelse(is.na(b), mean(b), b)'),
    compute('both', 'za * filled + 40'),
    compute('size', 'cut(a, c(0, 3, 9), c("small", "big"))'),
    compute('isP', 'g == "p"'),
    {
      kind: 'levels',
      column: 'isP',
      levels: [
        { label: 'yes', values: ['1'] },
        { label: 'no', values: ['0'] },
      ],
    },
    compute('ly', 'log(y)'),
    filter('a > 2.2'),
  ];

  test.each([
    'y ~ za + filled',
    'ly ~ log(both) * size + g',
    'y ~ isP * ns(both, df = 3) + I(za^2) + offset(filled)',
    'y ~ a + za + filled',
  ])('of %s predicts some rows of the file as the fit does', async (formula) => {
    const { session, workspace, runQuery, writeFile } = await openWorkspace(edits, formula);
    const [design, fit] = await Promise.all(
      [getDesign, getBestFit].map((get) => get(session, workspace, noopContext)),
    );
    const { linearPredictor } = await evaluateModel(fit, design.table, noopContext);
    const { file } = await writeFile('saveModel', workspace);
    const lines = csv.split('\n').slice(0, 9);
    for (const caseLines of [lines, lines.slice(1)]) {
      const cases = [{ file: session.files.add('new.csv', caseLines.join('\n')), options: {} }];
      const { getPrediction } = await getPredictions(session, { source: { file }, cases }, noopContext);
      const squares = [...Array(8).keys()].map((row) => {
        expect(getPrediction(row).value).toBeCloseTo(linearPredictor[row], 9);
        const { values } = design.table.columns.find(({ name }) => name === workspace.model.response);
        return (values[row] - linearPredictor[row]) ** 2;
      });
      const { measures } = await runQuery('scoreFile', { source: { file }, cases });
      expect(measures[0].number).toBeCloseTo(squares.reduce((sum, square) => sum + square) / 16, 9);
    }
  });

  test('asks a typed case for the file’s columns, and says that its rows were filtered', async () => {
    const { session, workspace, runQuery, fitTheta } = await openWorkspace(
      [compute('a2', 'a^2'), compute('r', '1 / b'), filter('a > 2.2')],
      'y ~ a + a2 + r',
    );
    const values = [
      { column: 'a', value: 3 },
      { column: 'b', value: 8 },
    ];
    const { inputs, prediction } = await runQuery('predictCase', { source: workspace, values });
    const [intercept, a, a2, r] = await fitTheta();
    expect(inputs.map(({ variable }) => variable.column)).toEqual(['a', 'b']);
    expect(prediction.value).toBeCloseTo(intercept + 3 * a + 9 * a2 + r / 8, 9);
    expect((await runQuery('inspectModel', workspace)).notices[0].message).toContain('rows where a > 2.2');
    const [fit, design] = await Promise.all(
      [getBestFit, getDesign].map((get) => get(session, workspace, noopContext)),
    );
    expect(listTiedPredictors(fit, design)).toEqual(['a2']);
  });
});

test('validation uses only the filtered rows', async () => {
  const filtered = await openWorkspace([filter('g != "p"')]);
  const deleted = await openWorkspace(
    Array.from({ length: 14 }, (_, index) => ({ kind: 'delete', record: 2 + 3 * index })),
  );
  const [actual, expected] = await Promise.all(
    [filtered, deleted].map(({ runQuery, workspace }) => runQuery('getValidation', workspace)),
  );
  expect(actual.scores[0].heldOut).toBeCloseTo(expected.scores[0].heldOut, 9);
});

test('a workbook, a hand-out and the report keep the definitions, and a hand-out no unused source', async () => {
  const edits = [compute('hint', 'secret / 2'), compute('z', 'a * b'), filter('g != "p"')];
  const { workspace, runQuery, writeFile, readTable, fitTheta } = await openWorkspace(edits, 'y ~ z');
  const saved = await writeFile('saveWorkbook', { workspace });
  expect(await fitTheta(await runQuery('loadWorkbook', saved))).toEqual(await fitTheta());
  expect(await runQuery('generateReport', workspace)).toMatch(
    /14 left out by the filter g != [^]*z = a \* b/,
  );

  const handOut = await writeFile('exportForStudents', { workspace, extraColumns: [] });
  const opened = await runQuery('loadWorkbook', handOut);
  expect(handOut.text).not.toMatch(/secret|98765/);
  expect((await readTable(opened)).columns.map(({ name }) => name)).toEqual(['a', 'b', 'g', 'y', 'z']);
  expect(await fitTheta(opened)).toEqual(await fitTheta());
});

test('a computed column and a filter belong to one step of a lesson', async () => {
  const { session, workspace, readTable } = await openWorkspace([]);
  const edits = [compute('z', 'a'), { kind: 'rename', column: 'z', name: 'w' }, filter('w > 3')];
  const edited = edits.reduce(appendEdit, captureLessonStep(workspace));
  expect(await correctSetups(session, edited, noopContext)).toBeNull();
  const lesson = captureLessonStep(edited);
  expect((await readTable(selectLessonStep(lesson, 0))).filter).toBeUndefined();
  expect((await readTable(selectLessonStep(lesson, 1))).filter.expression).toBe('w > 3');
});

test('a formula keeps the family for the same response, and one that cannot be built is rejected', async () => {
  const { workspace, runQuery } = await openWorkspace([compute('n', 'round(y)')], 'n ~ a');
  const poisson = applyModelChange(workspace, { family: 'poisson' });
  const applyFormula = async (formula) =>
    applyModelChange(poisson, await runQuery('checkFormula', { ...poisson, formula })).model;
  expect((await applyFormula('n ~ a * g')).family).toBe('poisson');
  expect((await applyFormula('y ~ a')).family).toBe('linear');
  await expect(applyFormula('n ~ I(1 / (a - a))')).rejects.toThrow('has no value in row 1');
});
