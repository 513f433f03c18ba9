import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { getClassification, getDiagnostics, getInference } from '#shared/engine/queries/statistics';
import { getPredictions } from '#shared/engine/results/prediction';
import { getRowDiagnostics } from '#shared/engine/results/statistics';
import {
  computeChiSquaredTail,
  computeCriticalValue,
  computeFTail,
  computeTwoSidedTail,
} from '#shared/numeric/distributions';
import { computeNormalScore } from '#shared/plots/statistics/residual-plots';
import { openCsvRequest } from '../support/engine/csv-request';
import { expectedByR as expected, resolveRDataPath } from '../support/r-fits';

const TOLERANCE = 1e-9;

/** Relative, down to `floor`. */
function expectClose(actual, reference, label, floor = 0) {
  const [actualValues, referenceValues] = [actual, reference].map((values) =>
    typeof values === 'number' ? [values] : [...values].flat(),
  );
  expect(actualValues, label).toHaveLength(referenceValues.length);
  referenceValues.forEach((value, index) => {
    expect(
      Math.abs(actualValues[index] - value),
      `${label}[${index}]: ${actualValues[index]}, R ${value}`,
    ).toBeLessThanOrEqual(TOLERANCE * Math.max(Math.abs(value), floor));
  });
}

const createHeightModel = (predictors, rest = {}) => ({
  family: 'linear',
  response: 'height',
  predictors,
  ...rest,
});
const createCuredModel = (predictors, rest = {}) => ({
  family: 'logistic',
  response: 'cured',
  predictors,
  ...rest,
});

/** The same models as in r/expected.R. */
const models = {
  line: createHeightModel(['age']),
  categories: createHeightModel(['age', 'dose', 'site', 'mass']),
  reference: createHeightModel(['age', { column: 'site', reference: 'west' }]),
  weights: createHeightModel(['age', 'site'], { weights: 'share' }),
  zeroWeights: createHeightModel(['age', 'dose'], { weights: 'sparse' }),
  noIntercept: createHeightModel(['age', 'dose'], { intercept: false }),
  categoriesWithoutIntercept: createHeightModel(['age', 'site'], { intercept: false }),
  interceptOnly: createHeightModel([]),
  polynomial: createHeightModel(['age', 'dose'], { degree: 2 }),
  logarithms: createHeightModel(
    [
      { column: 'age', transform: 'sqrt' },
      { column: 'dose', transform: 'log' },
    ],
    { responseTransform: 'log' },
  ),
  redundant: createHeightModel(['age', 'mass', 'months']),
  gaps: createHeightModel(['age', 'gappy']),
  farTail: createHeightModel(['age', 'dose'], { response: 'precise' }),
  logistic: createCuredModel(['age', 'dose', 'site']),
  logisticWeights: createCuredModel(['age', 'dose'], { weights: 'copies' }),
  logisticNoIntercept: createCuredModel(['age', 'dose'], { intercept: false }),
  trials: createCuredModel(['age', 'dose', 'site'], { response: 'survived', trials: 'tried' }),
  weightedTrials: createCuredModel(['age', 'dose'], {
    response: 'survived',
    trials: 'tried',
    weights: 'copies',
  }),
  shares: createCuredModel(['age', 'dose'], { response: 'rate', weights: 'tried' }),
};

function openModel(name) {
  const predictors = models[name].predictors.map((entry) => (entry.column ? entry : { column: entry }));
  return openCsvRequest(readFileSync(resolveRDataPath('training.csv')), { ...models[name], predictors });
}

function expectTerms(terms, reference) {
  const fitted = terms.filter(({ estimate }) => estimate !== null);
  for (const field of ['estimate', 'standardError', 'statistic', 'pValue']) {
    expectClose(
      fitted.map((term) => term[field]),
      reference.map((term) => term[field]),
      field,
    );
  }
  expectClose(
    fitted.map((term) => term.confidenceInterval),
    reference.map(({ lower, upper }) => [lower, upper]),
    'interval',
  );
}

describe.each(Object.keys(expected.fits))('the model "%s" agrees with R', (name) => {
  const reference = expected.fits[name];

  test('in its coefficients and statistics', async () => {
    const { session, request } = await openModel(name);
    const { terms, statistics } = await getInference(session, request, noopContext);
    expectTerms(terms, reference.terms);
    for (const [field, value] of Object.entries(reference.statistics)) {
      expectClose(statistics[field], value, field, /squared/i.test(field) ? 1e-3 : 0);
    }
    if (request.model.family === 'linear') return;
    expectClose(
      terms.map((term) => [term.ratio, ...term.ratioInterval]),
      reference.terms.map(({ estimate, lower, upper }) => [estimate, lower, upper].map(Math.exp)),
      'odds ratio',
    );
  });

  test('in its HC3 errors', async () => {
    const { session, request } = await openModel(name);
    expectTerms(
      (await getInference(session, { ...request, robust: true }, noopContext)).terms,
      reference.robustTerms,
    );
  });

  test('in its residuals, leverage, Cook’s distance and VIF', async () => {
    const { session, request } = await openModel(name);
    const rows = await getRowDiagnostics(session, request, noopContext);
    const actualValues = { ...rows, ...rows.influence };
    for (const field of ['fitted', 'residuals', 'standardised', 'leverage', 'cooksDistance']) {
      expectClose(actualValues[field], reference[field], field, field === 'standardised' ? 0.1 : 1e-3);
    }
    const { inflation } = await getDiagnostics(session, request, noopContext);
    expectClose(
      inflation.map(({ factor }) => factor),
      reference.inflation ?? [],
      'VIF',
    );
  });

  test('in its predictions and their intervals', async () => {
    const { files, session, request } = await openModel(name);
    const cases = [{ file: files.add('new.csv', readFileSync(resolveRDataPath('new.csv'))), options: {} }];
    const { table, getPrediction: at } = await getPredictions(
      session,
      { source: request, cases },
      noopContext,
    );
    const rows = Array.from({ length: table.rowCount }, (_, row) => at(row));
    expectClose(
      rows.map((row) => row.value),
      reference.predictions.value,
      'value',
    );
    expectClose(
      rows.map((row) => row.confidenceInterval),
      reference.predictions.confidence,
      'confidence',
    );
    expectClose(
      rows.flatMap((row) => row.predictionInterval ?? []),
      reference.predictions.prediction ?? [],
      'prediction',
    );
  });
});

test.each(Object.entries(expected.classification))(
  'the AUC and confusion matrix of "%s" agree with R',
  async (name, reference) => {
    const { area, threshold, ...counts } = reference;
    const { session, request } = await openModel(name);
    const { areaUnderCurve, confusion } = await getClassification(
      session,
      { ...request, threshold },
      noopContext,
    );
    expectClose(areaUnderCurve, area, 'area');
    for (const [cell, count] of Object.entries(counts)) expectClose(confusion[cell], count, cell);
  },
);

test('tails agree with R down to 1e-300', () => {
  const { t, normal, f, chiSquared, critical } = expected.distributions;
  for (const { x, df, tail } of t) expectClose(computeTwoSidedTail(x, df), tail, `t ${x}, ${df}`);
  for (const { x, tail } of normal) expectClose(computeTwoSidedTail(x, Infinity), tail, `z ${x}`);
  for (const { x, df1, df2, tail } of f)
    expectClose(computeFTail(x, df1, df2), tail, `F ${x}, ${df1}, ${df2}`);
  for (const { x, df, tail } of chiSquared) expectClose(computeChiSquaredTail(x, df), tail, `χ² ${x}, ${df}`);
  for (const { df, value } of critical) expectClose(computeCriticalValue(df), value, `critical ${df}`);
});

test('the Q-Q plot’s quantiles agree with R', () => {
  for (const quantiles of Object.values(expected.normalQuantiles)) {
    expectClose(
      quantiles.map((_, rank) => computeNormalScore(rank, quantiles.length)),
      quantiles,
      'quantile',
      1e-3,
    );
  }
});
