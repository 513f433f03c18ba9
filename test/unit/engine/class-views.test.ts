/** Every view of a model of several classes, on the simulated data of test/reference/r/classes.R. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createLinearSpace } from '#shared/analysis/landscape/grid';
import { getThetaOnPlane } from '#shared/analysis/landscape/plane';
import { findNaNPaths } from '../../support/engine/csv-request';
import { openCsvText } from '../../support/statistics-fixtures';

const expected = JSON.parse(
  readFileSync(new URL('../../reference/classes-expected.json', import.meta.url), 'utf8'),
);
const { data } = expected;
const csv = [
  Object.keys(data),
  ...data.x.map((_, row) => Object.values(data).map((values) => values[row])),
].join('\n');
const run = { solver: 'proximal', scale: true, iterations: 20 };
const landscapeSettings = { scaled: true, decibels: false };

async function openFormula(formula, changes) {
  const opened = await openCsvText(csv);
  Object.assign(opened.source.model, await opened.query('checkFormula', { formula }), changes);
  return opened;
}

test.each([
  ['kind ~ x', { family: 'multinomial' }],
  ['kind ~ x + year', { family: 'one-vs-all', weights: 'weight' }],
  ['kind ~ ns(x, 2) + group + I(2 * year) + year', { family: 'multinomial' }],
  ['kind ~ x * year', { family: 'multinomial', ridge: 2 }],
  ['kind ~ 1', { family: 'multinomial' }],
  ['grade ~ x + year', { family: 'ordinal', weights: 'weight' }],
  ['grade ~ x + group', { family: 'ordinal', lasso: 3 }],
  ['grade ~ 1', { family: 'ordinal' }],
])('%s, %j', async (formula, changes) => {
  const { source, query, predictRows, saveModel } = await openFormula(formula, changes);
  const views = {
    getFitView: { bands: true },
    getRunsAtStep: { run, step: 0, residuals: true },
    getInference: {},
    getDiagnostics: {},
    getClassAssessment: {},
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

  const { landscape } = await query('getLandscapeView', { run, ...landscapeSettings });
  const { mesh } = await query('getRefinedCostSurface', {
    ...landscapeSettings,
    plan: landscape.plan,
    detail: 1,
  });
  const [xs, ys] = [mesh.x, mesh.y].map((range) => createLinearSpace(range, mesh.size));
  const { cost } = await query('computeCostAtTheta', {
    scale: true,
    theta: getThetaOnPlane(landscape.plan.plane, xs[38], ys[44]).join(', '),
  });
  expect(mesh.values[44 * mesh.size + 38] / cost).toBeCloseTo(1, 5);

  const saved = await saveModel();
  expect(await predictRows(csv, { source: saved })).toEqual(await predictRows(csv));
  const { statistics } = await query('getInference');
  const { measures } = await query('scoreFile', { source: saved, cases: source.data.sources });
  const totalWeight = changes.weights ? data.weight.reduce((a, b) => a + b) : data.x.length;
  expect(measures[0].number).toBeCloseTo(statistics.deviance / 2 / totalWeight, 9);
  expect(measures[1].number).toBeCloseTo((await query('getClassAssessment')).confusion.accuracy, 12);
});

test('a redundant term has a row for each class, and an ordinal model ends with its thresholds', async () => {
  const listLabels = async (formula, family) =>
    (await (await openFormula(formula, { family })).query('getInference')).terms.map(({ label, estimate }) =>
      estimate === null ? `(${label})` : label,
    );
  expect((await listLabels('kind ~ x + I(2 * x) + year', 'multinomial')).slice(2, 8)).toEqual([
    '(birch: (2 * x))',
    'birch: year',
    'cedar: intercept',
    'cedar: x',
    '(cedar: (2 * x))',
    'cedar: year',
  ]);
  expect(await listLabels('grade ~ x + I(2 * x) + year', 'ordinal')).toEqual([
    'x',
    '((2 * x))',
    'year',
    '1|2',
    '2|3',
    '3|4',
  ]);
});

test('the sentences give the odds ratios of R’s estimates', async () => {
  const getSentence = async (formula, family, row) =>
    (await (await openFormula(formula, { family })).query('getInference')).terms[row].sentence;
  const formatRise = (name, j) => (100 * Math.expm1(expected.fits[name].estimates[j])).toPrecision(3);
  expect(await getSentence('kind ~ x + group', 'multinomial', 1)).toContain(
    `the odds that kind is birch rather than ash are ${formatRise('multinomial', 1)}% higher`,
  );
  expect(await getSentence('grade ~ x + group', 'ordinal', 0)).toContain(
    `the odds that grade is above any given class are ${formatRise('ordinal', 0)}% higher`,
  );
});

test('Brant’s test agrees with its formula in R', async () => {
  const { query } = await openFormula('grade ~ x + group', { family: 'ordinal' });
  const { tests } = await query('getProportionalOddsCheck');
  expect(tests.map(({ statistic }) => statistic)).toEqual(
    expected.brant.map((value) => expect.closeTo(value, 6)),
  );
  expect(tests.map(({ df }) => df)).toEqual([6, 2, 2, 2]);
});

test.each([
  ['kind', 'multinomial'],
  ['grade', 'ordinal'],
])('the rows of a worked step of %s add up to its gradient', async (response, family) => {
  // With a penalty the sums come from the rows, and the penalty's column is what they leave of the gradient.
  const { query } = await openFormula(`${response} ~ x + group`, { family, ridge: 3, weights: 'weight' });
  const { before, gradient, sums, parameters, rowCount } = await query('getWorkedStep', { run, step: 5 });
  parameters.forEach(({ isPenalised }, j) =>
    expect((sums[j] + 3 * isPenalised * before.theta[j]) / rowCount).toBeCloseTo(gradient[j], 12),
  );
});
