/** Tests and bands with HC3 errors against car and sandwich. The expected values come from r/robust.R. */
import { expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { createComparedCoefficientTable, createModelTestTable } from '#shared/documents/tables/comparison';
import { createTermTestTable } from '#shared/documents/tables/hypotheses';
import * as queries from '#shared/engine/queries';
import { getTable } from '#shared/engine/results/table';
import { createFormulaModel } from '#shared/model/default-model';
import { createEquationChange } from '#shared/model/equation-model';
import { comparisonDataPath, expectClose } from '../support/comparison-data';
import { openPaths } from '../support/engine/memory-files';
import expected from './robust-expected.json';

const { session, data } = openPaths([comparisonDataPath]);
const table = await getTable(session, data, noopContext);
const createModel = (formula, choices) => createFormulaModel(table, formula, choices);
const runQuery = (name, request) => queries[name](session, { data, robust: true, ...request }, noopContext);
const compareModels = (...models) =>
  runQuery('getComparison', {
    models: models.map((model, index) => ({ name: `Model ${index + 1}`, model })),
  });
const listFigures = ({ df, statistic, pValue }) => [df, statistic, pValue];
const poisson = { family: 'poisson' };

test.each([
  ['interactions', 'y ~ x * z + group * site + x:group', {}],
  ['weighted', 'y ~ ns(x, df = 3) + group + z', { weights: 'w' }],
  ['poisson', 'count ~ group * z + offset(log(w))', poisson],
])('type II Wald tests agree with car: %s', async (name, formula, choices) => {
  const model = createModel(formula, choices);
  const result = await runQuery('getTermTests', { model });
  expectClose(result.tests.map(listFigures), expected.termTests[name]);
  const { header, notes } = createTermTestTable(result, model, true);
  expect(header).toHaveLength(4);
  expect(notes).toEqual([expect.stringContaining('Wald tests with robust (HC3) errors')]);
});

test.each(['y ~ x + twice + group', 'grade ~ x', 'y ~ x + I(x == max(x))'])(
  'the tests of %s stay classical, with a note',
  async (formula) => {
    const model = createModel(formula);
    const result = await runQuery('getTermTests', { model });
    expect(result).toEqual(await runQuery('getTermTests', { model, robust: false }));
    expect(createTermTestTable(result, model, true).notes.at(-1)).toContain('These tests are classical');
  },
);

test.each([
  ['linear', 'y ~ x + z', 'y ~ x + group * z', {}],
  ['polynomial', 'y ~ year', 'y ~ poly(year, 3)', {}],
  ['offset', 'count ~ z + offset(log(x))', 'count ~ z + log(x)', poisson],
])('the Wald test of nested models agrees with car: %s', async (name, smaller, larger, choices) => {
  const comparison = await compareModels(createModel(smaller, choices), createModel(larger, choices));
  expectClose(listFigures(comparison.tests[0]), expected.nested[name]);
  expect(createModelTestTable(comparison).rows[0][1].text).toMatch(/^Wald .+ \(HC3\)$/);
});

test('compared models have the errors of the coefficient table, and a note names any exception', async () => {
  const model = createModel('y ~ x + z');
  const comparison = await compareModels(model, createModel('y ~ x + I(x == max(x))'));
  expect(comparison.models[0].inference.terms).toEqual((await runQuery('getInference', { model })).terms);
  expect(createComparedCoefficientTable(comparison).notes).toEqual([
    'Robust (HC3) standard errors are in brackets. Those of Model 2 are classical.',
  ]);
});

test.each([
  ['linear', 'y ~ x + z'],
  ['logistic', 'cured ~ x + z'],
])('effect bands agree with sandwich: %s', async (name, formula) => {
  const { plots, guide } = await runQuery('getEffectPlots', {
    model: createModel(formula),
    confidenceLevel: 0.9,
  });
  const { low, high } = plots[0].layers.find(({ kind }) => kind === 'band');
  expectClose(
    [low, high].map((edge) => [edge[0], edge.at(-1)]),
    expected.bands[name],
  );
  expect(guide).toContain('90% confidence, from robust (HC3) errors');
});

test('the fit plot has a robust confidence band and no prediction band, until robust errors are off', async () => {
  const listBandLabels = async (robust) =>
    (await runQuery('getFitView', { model: createModel('y ~ x'), bands: true, robust })).plot.layers
      .filter(({ kind }) => kind === 'band')
      .map(({ label }) => label);
  expect(await listBandLabels(true)).toEqual(['95% confidence (HC3)']);
  expect(await listBandLabels(false)).toEqual(['95% prediction', '95% confidence']);
});

test('a derived quantity that is a parameter has that parameter’s robust error', async () => {
  const equation = { text: 'y = a * exp(b * x)', parameters: [] };
  const model = { ...createModel('y ~ x'), ...createEquationChange(equation, table.columns) };
  const { quantities } = await runQuery('getParameterAnalysis', { model, quantities: ['b'] });
  const { terms, isRobust } = await runQuery('getInference', { model });
  expect(isRobust).toBe(true);
  expectClose(quantities[0].standardError, terms[1].standardError);
});
