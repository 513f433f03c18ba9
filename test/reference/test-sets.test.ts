/** Leave-one-out, test sets and the Hosmer–Lemeshow test against R, on the simulated data of r/comparison.R. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { appendEdit, createWorkspace } from '#shared/documents/workspace/changes';
import { pinModel } from '#shared/documents/workspace/pinned-models';
import * as queries from '#shared/engine/queries';
import { getTable } from '#shared/engine/results/table';
import { createFormulaModel } from '#shared/model/default-model';
import { comparisonDataPath, expectClose, expected } from '../support/comparison-data';
import { openContents } from '../support/engine/memory-files';

const [header, ...lines] = readFileSync(comparisonDataPath, 'utf8').trim().split('\n');
const selectLines = (isSelected) =>
  [header, ...lines.filter((line) => isSelected(Number(line.split(',')[2])))].join('\n');
const {
  session,
  files,
  data: opened,
} = openContents({
  'all.csv': selectLines(() => true),
  'training.csv': selectLines((year) => year < 2018),
  'test.csv': selectLines((year) => year >= 2018),
});
const [all, training, testSource] = opened.sources;
const data = { sources: [all], edits: [] };
const table = await getTable(session, data, noopContext);
const runQuery = (name, formula, request = {}, choices = {}) =>
  queries[name](
    session,
    { data, model: createFormulaModel(table, formula, choices), ...request },
    noopContext,
  );
const holdOut = (expression, ...edits) => ({
  data: { ...data, edits: [...edits, { kind: 'hold-out', expression }] },
});
const byFile = { data: { sources: [training], edits: [] }, testSources: [testSource] };
const onTestSet = { validation: { method: 'test-set' } };

test.each([
  ['weighted', 'y ~ x * z + group', { weights: 'w' }],
  ['spline', 'y ~ ns(x, df = 3)', {}],
])('leave-one-out agrees with refitting in R: %s', async (name, formula, choices) => {
  const { scores } = await runQuery(
    'getValidation',
    formula,
    { validation: { method: 'leave-one-out' } },
    choices,
  );
  expectClose(scores[1].heldOut, expected.leaveOneOut[name]);
});

test('leave-one-out by leverages gives the training cost of the refits too', async () => {
  const request = { validation: { folds: 500 } };
  const [closed, refitted] = [
    await runQuery('getValidation', 'y ~ x', request),
    await runQuery('getValidation', 'y ~ I(x + 0)', request),
  ];
  expectClose(closed.scores[0].training, refitted.scores[0].training);
});

test('the Hosmer–Lemeshow test agrees with its definition in R', async () => {
  const { hosmerLemeshow } = await runQuery('getClassification', 'cured ~ x * z + group + treated');
  expectClose([hosmerLemeshow.statistic, hosmerLemeshow.df], [expected.hosmerLemeshow.training, 8]);
  expect((await runQuery('getClassification', 'cured ~ treated')).hosmerLemeshow).toBeNull();
});

describe.each([
  ['a condition', holdOut('year >= 2018')],
  ['a file', byFile],
])('a test set by %s', (_, request) => {
  test('is scored by a fit to the other rows, alone and in a comparison', async () => {
    const formula = 'y ~ ns(x, df = 3) + group';
    const { scores } = await runQuery('getValidation', formula, { ...request, ...onTestSet });
    expectClose(scores[1].heldOut, expected.testSet.rootMeanSquare);
    const models = ['y ~ x', formula].map((name) => ({ name, model: createFormulaModel(table, name) }));
    const compared = await runQuery('getComparedValidation', formula, { ...request, ...onTestSet, models });
    expectClose(compared.scores[1].measure.value, expected.testSet.rootMeanSquare);
  });

  test('has the computed predictors too', async () => {
    const edits = [
      { kind: 'compute', column: 'centred', expression: 'x - mean(x)' },
      {
        kind: 'compute',
        column: 'arm',
        expression: 'ifelse(group == "a", "r", ifelse(group == "b", "q", "p"))',
      },
    ];
    const computed = { ...request.data, edits: [...request.data.edits, ...edits] };
    const computedTable = await getTable(session, computed, noopContext);
    const runComputed = (name, formula) =>
      queries[name](
        session,
        { ...request, ...onTestSet, data: computed, model: createFormulaModel(computedTable, formula) },
        noopContext,
      );
    const { scores } = await runComputed('getValidation', 'y ~ ns(centred, df = 3) + arm');
    expectClose(scores[1].heldOut, expected.testSet.rootMeanSquare);
    const { hosmerLemeshow } = await runComputed('getClassification', 'cured ~ centred * z');
    expectClose(hosmerLemeshow.statistic, expected.hosmerLemeshow.test);
  });

  test('gives the confusion matrix and the Hosmer–Lemeshow test', async () => {
    const { confusion, hosmerLemeshow } = await runQuery('getClassification', 'cured ~ x * z', request);
    const { trueNegatives, falsePositives, falseNegatives, truePositives } = confusion;
    expect([trueNegatives, falsePositives, falseNegatives, truePositives]).toEqual(
      expected.testSet.confusion,
    );
    expectClose([hosmerLemeshow.statistic, hosmerLemeshow.df], [expected.hosmerLemeshow.test, 10]);
  });
});

test('a test set lies within the filter, and a row where its condition is missing stays in training', async () => {
  const request = holdOut('gappy > -100', { kind: 'filter', expression: 'x > 0' });
  const { rowsUsed, testSet, filter } = await runQuery('getFitSummary', 'y ~ x', request);
  expect([rowsUsed, testSet.rowCount, filter]).toEqual([4, 116, { expression: 'x > 0', rowsFiltered: 0 }]);
});

test('test rows of a level that training lacks are counted, and not scored', async () => {
  const { method } = await runQuery('getValidation', 'y ~ group', {
    ...holdOut('group == "c" | x > 8'),
    ...onTestSet,
  });
  expect(method).toMatch(/scored on 7 rows.* 40 test rows have no prediction/);
});

test('a test set that cannot be scored is an error that says why', async () => {
  await expect(runQuery('getValidation', 'y ~ x', onTestSet)).rejects.toThrow('no test set yet');
  await expect(runQuery('getValidation', 'y ~ x', { ...holdOut('x > 99'), ...onTestSet })).rejects.toThrow(
    'has no row',
  );
  await expect(runQuery('getFitSummary', 'y ~ x', holdOut('absent > 1'))).rejects.toThrow(
    'test set’s condition',
  );
  await expect(runQuery('getClassification', 'cured ~ x', holdOut('cured == 1 & x > 8'))).rejects.toThrow(
    'only one class',
  );
});

test('pins, contrasts and a test file survive a rename and a workbook', async () => {
  const formula = 'y ~ ns(x, df = 3) + group';
  let workspace = pinModel({
    ...createWorkspace(byFile.data, createFormulaModel(table, formula)),
    testSources: [testSource],
  });
  workspace.comparison.contrasts = ['`group=b` - `group=c`'];
  workspace = appendEdit(workspace, { kind: 'rename', column: 'group', name: 'arm' });
  const target = files.add('saved.slopewise');
  await queries.saveWorkbook(session, { workspace, target }, noopContext);
  const { data, comparison, testSources } = await queries.loadWorkbook(
    session,
    { file: files.add(target.name, files.contents.get(target.id)) },
    noopContext,
  );
  expect(comparison.contrasts).toEqual(['`arm=b` - `arm=c`']);
  const request = { data, model: comparison.pinned[0].model, testSources, ...onTestSet };
  expectClose(
    (await queries.getValidation(session, request, noopContext)).scores[1].heldOut,
    expected.testSet.rootMeanSquare,
  );
});
