/** Every view of a model, for each family with one linear predictor. */
import { expect, test } from 'vitest';
import { findNaNPaths, simulateCsv } from '../../support/engine/csv-request';
import { openCsvText } from '../../support/statistics-fixtures';

const csv = simulateCsv('x,n,c,y', 60, (drawNoise) => {
  const x = 5 + 4 * drawNoise();
  const count = Math.round(Math.exp(1 + x / 3 + 1.5 * drawNoise()));
  return [x, count, Number(x + 6 * drawNoise() > 5), 100 * Math.exp(x / 5 + drawNoise())];
});

async function openModel(formula, changes) {
  const { source, query } = await openCsvText(csv);
  Object.assign(source.model, await query('checkFormula', { formula }), changes);
  return query;
}

test.each([
  ['n ~ x', { family: 'poisson', estimatesDispersion: true }],
  ['n ~ x', { family: 'poisson', link: 'identity' }],
  ['n ~ x', { family: 'negative-binomial' }],
  ['y ~ x', { family: 'gamma' }],
  ['y ~ x', { family: 'inverse-gaussian', link: 'log' }],
  ['y ~ x', { family: 'linear', link: 'log' }],
  ['y ~ x', { family: 'huber' }],
  ['c ~ x', { family: 'logistic', link: 'cloglog' }],
])('%s, %o', async (formula, changes) => {
  const query = await openModel(formula, changes);
  const { theta } = await query('getFitSummary');
  const start = theta.map((value) => 1.1 * value);
  const run = { solver: 'gradient', scale: false, iterations: 5, start };
  const views = {
    getFitView: { bands: true },
    getInference: {},
    getValidation: {},
    getCrudeEstimates: {},
    getWorkedStep: { run, step: 2 },
    computeCostAtTheta: { scale: false, theta: start.join() },
    predictCase: { values: [] },
    generateReport: { run },
  };
  for (const [name, request] of Object.entries(views)) {
    // Plots use NaN to break a line.
    const paths = findNaNPaths(await query(name, request)).filter((path) => !/\.layers\./.test(path));
    expect(paths, name).toEqual([]);
  }
  const { learningRate } = (await query('getRunSummary', { run })).settings;
  const summary = await query('getRunSummary', { run: { ...run, learningRate } });
  const submission = {
    learningRate,
    iterations: 5,
    start: start.join(),
    features: 'raw',
    theta: summary.theta.join(),
  };
  const { correctTheta } = await query('checkTheta', submission);
  correctTheta.forEach((value, j) => expect(value / summary.theta[j]).toBeCloseTo(1, 9));
});

test('a θ outside the link’s domain is explained', async () => {
  const query = await openModel('y ~ x', { family: 'gamma' });
  const submission = { features: 'raw', learningRate: 0.001, iterations: 10, theta: '1, 2' };
  await expect(query('checkTheta', submission)).rejects.toThrow('type the start');
  await expect(query('computeCostAtTheta', { scale: false, theta: '0, 0' })).rejects.toThrow('inverse link');
  const queryInverseGaussian = await openModel('y ~ x', { family: 'inverse-gaussian' });
  await expect(queryInverseGaussian('getValidation')).rejects.toMatchObject({
    notice: {
      message: expect.stringContaining('inverse-square link'),
      fixes: [{ label: 'Use the log link' }],
    },
  });
});

test('validation scores a negative binomial fit by its likelihood, so a useful predictor lowers the cost', async () => {
  const [full, empty] = await Promise.all(
    ['n ~ x', 'n ~ 1'].map(async (formula) => {
      const query = await openModel(formula, { family: 'negative-binomial' });
      const { scores, verdict } = await query('getValidation');
      return { ...scores[0], verdict, ...(await query('getInference')).statistics };
    }),
  );
  expect(full.verdict).not.toContain('Ignoring the predictors');
  expect(empty.training - full.training).toBeCloseTo((full.logLikelihood - empty.logLikelihood) / 60, 1);
  expect(full.heldOut).toBeLessThan(empty.heldOut);
});
