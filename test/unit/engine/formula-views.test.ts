/** Every view of a model, for each kind of term. */
import { expect, test } from 'vitest';
import { createLinearSpace } from '#shared/analysis/landscape/grid';
import { getThetaOnPlane } from '#shared/analysis/landscape/plane';
import { findNaNPaths, simulateCsv } from '../../support/engine/csv-request';
import { openCsvText } from '../../support/statistics-fixtures';

const csv = simulateCsv('x,z,g,t,n,y', 80, (drawNoise, row) => {
  const [x, z, t] = [5 + 4 * drawNoise(), drawNoise(), 1 + (row % 9)];
  return [
    x,
    z,
    'abc'[row % 3],
    t,
    Math.round(t * Math.exp(z + drawNoise() / 2)),
    4 + Math.sin(x) + z + drawNoise(),
  ];
});
const run = { solver: 'gradient', scale: true, iterations: 20 };
const landscapeSettings = { scaled: true, decibels: false };

test.each([
  ['y ~ ns(x, df = 4)'],
  ['1/y ~ poly(x, 2) * g'],
  ['y ~ cut(x, c(2, 5, 9), c("low", "high")) + I(z > 0)'],
  ['y ~ z + offset(sin(x))'],
  ['I(y > 4) ~ bs(x, df = 3) + offset(z)'],
  ['I(y > 4) ~ x * z'],
  ['n ~ z + offset(log(t))', { family: 'poisson' }],
  ['n ~ offset(log(t))', { family: 'poisson' }],
  ['y ~ ns(x, 2) + offset(z / 4)', { family: 'gamma', link: 'log' }],
  ['y ~ z * g + offset(sin(x))', { family: 'huber' }],
  ['cbind(n, t) ~ z + x:g'],
])('%s', async (formula, changes) => {
  const { source, query, predictRows, saveModel } = await openCsvText(csv);
  Object.assign(source.model, await query('checkFormula', { formula }), changes);
  const { theta } = await query('getFitSummary');
  const views = {
    getFitView: { bands: true },
    getInference: {},
    getValidation: {},
    getRowDetails: { row: 3 },
    getWorkedStep: { run, step: 2 },
    predictCase: { values: [] },
    generateReport: { run },
  };
  for (const [name, request] of Object.entries(views)) {
    // Plots use NaN to break a line.
    const paths = findNaNPaths(await query(name, request)).filter((path) => !/\.layers\./.test(path));
    expect(paths, name).toEqual([]);
  }
  const descent = { ...run, scale: false, learningRate: 0.001, start: theta.map(() => 0) };
  const summary = await query('getRunSummary', { run: descent });
  const submission = { ...descent, start: '', features: 'raw', theta: summary.theta.join(', ') };
  expect((await query('checkTheta', submission)).correctTheta).toEqual(
    summary.theta.map((value) => expect.closeTo(value, 10)),
  );

  const { landscape } = await query('getLandscapeView', { run, ...landscapeSettings });
  if (theta.length > 1) {
    const { mesh } = await query('getRefinedCostSurface', {
      ...landscapeSettings,
      plan: landscape.plan,
      detail: 1,
    });
    const [xs, ys] = [mesh.x, mesh.y].map((range) => createLinearSpace(range, mesh.size));
    const point = getThetaOnPlane(landscape.dataPlane, xs[17], ys[44]);
    const { cost } = await query('computeCostAtTheta', { scale: false, theta: point.join(', ') });
    expect(mesh.values[44 * mesh.size + 17] / cost).toBeCloseTo(1, 5);
  }
  const saved = await saveModel();
  expect(await predictRows(csv, { source: saved })).toEqual(await predictRows(csv));
  // With trials the score is per trial, and the cost per row.
  if (source.model.trials) return;
  expect(
    (await query('scoreFile', { source: saved, cases: source.data.sources })).measures[0].number,
  ).toBeCloseTo((await query('getFitSummary')).cost, 9);
});
