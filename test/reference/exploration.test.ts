/** Effect plots, added variables, smoothers and summaries against R, on the simulated data of r/comparison.R. */
import { expect, test } from 'vitest';
import { computeBoxStatistics } from '#shared/analysis/exploration/box-statistics';
import { createGrouping } from '#shared/analysis/exploration/grouping';
import { noopContext } from '#shared/base/task-context';
import { findColumn } from '#shared/design/columns';
import * as queries from '#shared/engine/queries';
import { getTable } from '#shared/engine/results/table';
import { createFormulaModel } from '#shared/model/default-model';
import { comparisonDataPath, expectClose } from '../support/comparison-data';
import { openPaths } from '../support/engine/memory-files';
import expected from './exploration-expected.json';

const { session, data } = openPaths([comparisonDataPath]);
const table = await getTable(session, data, noopContext);
const runQuery = (name, formula, request = {}, choices = {}) =>
  queries[name](
    session,
    { data, model: createFormulaModel(table, formula, choices), ...request },
    noopContext,
  );
const listLayers = (plot, ...kinds) => plot.layers.filter(({ kind }) => kinds.includes(kind));
const getSmoother = (plot) => [...plot.layers.find(({ label }) => label?.startsWith('Smoother')).y];

test.each([
  ['spline', 'y ~ ns(x, df = 3) * group + z + site', 'x', {}, 1e-8],
  ['levels', 'y ~ ns(x, df = 3) * group + z + site', 'site', {}, 1e-8],
  ['quartiles', 'cured ~ x * z + treated', 'x', {}, 1e-8],
  ['logged', 'log(y) ~ log(x) + z', 'x', {}, 1e-8],
  // multinom's optimiser reaches no more digits.
  ['classes', 'grade ~ x + z', 'x', { family: 'multinomial' }, 1e-5],
])('effect plots agree with emmeans: %s', async (name, formula, column, choices, tolerance) => {
  const { plots } = await runQuery('getEffectPlots', formula, {}, choices);
  const plot = plots.find(({ x }) => x.label === column);
  const samplePositions = (values) => (values.length > 100 ? [values[0], values[50], values[100]] : values);
  const bands = listLayers(plot, 'band', 'segments');
  const actual = [
    listLayers(plot, 'line', 'points').flatMap(({ y }) => samplePositions(y)),
    bands.flatMap((band) => samplePositions(band.low ?? band.y)),
    bands.flatMap((band) => samplePositions(band.high ?? band.toY)),
  ];
  expectClose(actual, expected.effects[name], tolerance);
});

test.each([
  ['linear', 'y ~ x * z + group', {}],
  ['weighted', 'y ~ year + x', { weights: 'w' }],
  ['poisson', 'count ~ x + group + offset(log(w))', { family: 'poisson' }],
])('added-variable plots agree with car: %s', async (name, formula, choices) => {
  const { plots } = await runQuery('getEffectPlots', formula, { effects: 'added-variables' }, choices);
  const points = plots.map(({ layers: [{ x, y }] }) => [[...x.slice(0, 5)], [...y.slice(0, 5)]]);
  expectClose(points.flat(), expected.added[name].flat());
});

test.each([
  ['wide', 'y ~ x', undefined],
  ['narrow', 'y ~ x', 0.2],
  ['tied', 'y ~ year', 0.5],
  ['logged', 'log(y) ~ log(x)', undefined],
])('the smoother agrees with loess: %s', async (name, formula, span) => {
  const { plot } = await runQuery('getFitView', formula, { smoother: true, span });
  expectClose(getSmoother(plot), expected.smoothers[name]);
});

test('residuals against a predictor have the smoother', async () => {
  const { plots } = await runQuery('getEffectPlots', 'y ~ x + z', { effects: 'residuals', span: 0.4 });
  expectClose(getSmoother(plots[1]), expected.smoothers.residuals);
});

test.each(['pearson', 'spearman'])('pairwise correlations agree with cor: %s', async (correlation) => {
  const request = { section: 'correlations', correlation, columns: ['x', 'year', 'gappy', 'y'] };
  const { correlations } = await runQuery('getExploration', 'y ~ x', request);
  expectClose(
    correlations.map((row) => row.map(({ value }) => value)),
    expected.correlations[correlation],
  );
  expect(correlations[0].map(({ rowCount }) => rowCount)).toEqual([120, 120, 116, 120]);
});

test.each([
  ['group', 'grade'],
  ['site', 'cured'],
])('a cross-tabulation agrees with chisq.test: %s by %s', async (group, crossColumn) => {
  const { crossTabulation } = await runQuery('getExploration', 'y ~ x', {
    section: 'cross-tabulation',
    group,
    crossColumn,
  });
  const { statistic, df, pValue } = crossTabulation.test;
  expect(crossTabulation.counts).toEqual(expected.crossed[group].counts);
  expectClose([statistic, df, pValue], expected.crossed[group].test);
});

test('box plots agree with boxplot', async () => {
  const { getGroup } = createGrouping(findColumn(table, 'group'), null);
  const { values } = findColumn(table, 'gappy');
  const points = { count: 120, groupCount: 3, getGroup, getValue: (row) => values[row] };
  const boxes = await computeBoxStatistics(points, Number, noopContext);
  expectClose(
    boxes.map(({ levels }) => levels),
    expected.boxes.levels,
  );
  expect(boxes.map(({ count }) => count)).toEqual(expected.boxes.counts);

  const { plots } = await runQuery('getExploration', 'y ~ x', {
    section: 'box-plots',
    group: 'site',
    columns: ['y'],
  });
  expect(
    listLayers(plots[0], 'points')
      .flatMap(({ y }) => y)
      .sort((a, b) => a - b),
  ).toEqual(expected.boxes.outliers);
});
