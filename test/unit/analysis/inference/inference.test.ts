import { describe, expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { formatOddsRatio } from '#shared/analysis/inference/format-statistics';
import { buildCoefficientColumns } from '#shared/documents/tables/coefficients';
import { predictCase } from '#shared/engine/queries/prediction';
import {
  getClassification,
  getDiagnostics,
  getInference,
  getRowDetails,
  getValidationCurve,
} from '#shared/engine/queries/statistics';
import { createCoefficientFigure } from '#shared/plots/statistics/coefficient-plot';
import { openCsvText, readFixture } from '../../../support/statistics-fixtures';
import { openCsvRequest, findNaNPaths, simulateCsv } from '../../../support/engine/csv-request';

const line = 'age,height\n1,1.1\n2,2.2\n3,2.7\n4,3.8\n';
const classes =
  'dose,cured\n0,no\n0.1,no\n0.7,yes\n1,no\n1.1,no\n1.3,no\n1.4,yes\n1.7,yes\n2.1,yes\n2.2,yes\n';
const separated = 'x,y\n1,0\n2,0\n3,0\n4,1\n5,1\n6,1\n';
const singletonLevel = 'x,kind,y\n1,a,1\n2,a,3\n3,b,2\n4,b,6\n5,a,4\n6,c,9\n7,b,7\n';

async function inferFromColumns(text, changes, robust) {
  const { session, request } = await openCsvRequest(text, changes);
  return getInference(session, { ...request, robust }, noopContext);
}
const getSentences = async (text, changes) =>
  (await inferFromColumns(text, changes)).terms.map(({ sentence }) => sentence);

describe('a coefficient’s sentence', () => {
  test('claims no mean where the intercept is outside the link’s range', async () => {
    const [intercept] = await getSentences('x,y\n4,9\n5,2.1\n6,1.4\n7,1.2\n8,1\n', {
      family: 'inverse-gaussian',
    });
    expect(intercept).toContain('When x is 0, the model gives no valid value for the mean of y.');
  });

  test('does not round a probability to certainty', async () => {
    const [intercept] = await getSentences('x,y\n101,1\n102,1\n103,0\n104,1\n105,0\n106,0\n', {
      family: 'logistic',
    });
    expect(intercept).toContain('the probability that y is 1 is almost 1.');
  });

  test('gives a slope in the columns’ names', async () => {
    expect(await getSentences(line)).toEqual([
      'When age is 0, the predicted height is 0.3. No row is like that, so this number only anchors the fit.',
      'For each extra unit of age, height is 0.86 higher on average.',
    ]);
  });

  test('gives a logistic slope as odds, and reports an interval that includes 1', async () => {
    expect((await getSentences(classes))[1]).toBe(
      'For each extra unit of dose, the odds that cured is yes are multiplied by 18.92. The odds ratio’s interval includes 1, so the direction is uncertain.',
    );
  });

  test('scales the increment to the range of the predictor', async () => {
    const wide = 'income,y\n20000,1.1\n40000,2.2\n60000,2.7\n80000,3.8\n';
    expect((await getSentences(wide))[1]).toBe(
      'For each extra 10,000 units of income, y is 0.43 higher on average.',
    );
  });

  test('reads logarithms as doublings and percentages', async () => {
    const logs = { predictors: [{ column: 'x', transform: 'log' }], responseTransform: 'log' };
    expect((await getSentences('x,y\n1,8\n2,12\n4,18\n8,27\n', logs))[1]).toBe(
      'For each doubling of x, y is typically 50% higher.',
    );
  });

  test('compares a level with the reference, and does not interpret a power alone', async () => {
    const sentences = await getSentences(singletonLevel, { degree: 2 });
    expect(sentences).toContainEqual(
      expect.stringMatching(/^Where kind is b rather than a, y is .* with x held fixed\./),
    );
    expect(sentences).toContainEqual(expect.stringMatching(/^Bends the fit/));
    expect(sentences).not.toContainEqual(expect.stringMatching(/For each extra unit of x,/));
  });
});

test('nested categories get only estimable comparisons', async () => {
  const sentences = await getSentences(readFixture('nested-categories'));
  // R: with cityYork aliased, cityLeeds is −104.6 and cityKent is −147.8.
  expect(sentences.slice(1, 4)).toEqual([
    expect.stringMatching(/^The data cannot tell this term from city=York/),
    expect.stringMatching(/^Where city is Kent rather than Bath, rent is 147.8 lower/),
    expect.stringMatching(/^Where city is Leeds rather than York, rent is 104.6 lower/),
  ]);
});

test('a redundant predictor is never held fixed', async () => {
  expect((await getSentences('a,b,y\n1,2,1.1\n2,4,2.2\n3,6,2.7\n4,8,3.8\n'))[1]).toBe(
    'For each extra unit of a, y is 0.86 higher on average. That includes the effect of b, which changes with it.',
  );
});

test('a predictor of two values is compared, and a logarithm has its origin at 1', async () => {
  const binary = 'smokes,y\n0,1\n0,1.2\n1,4\n1,4.2\n';
  for (const degree of [1, 2])
    expect((await getSentences(binary, { degree }))[1]).toBe(
      'Where smokes is 1 rather than 0, y is 3 higher on average.',
    );
  const logarithm = { predictors: [{ column: 'age', transform: 'log' }], degree: 2 };
  expect((await getSentences(line, logarithm))[1]).toMatch(/along log\(age\) where age is 1\./);
});

// R's AIC, and then AIC and BIC less twice the log-Jacobian.
test.each([
  [undefined, 1393.46200731, 1393.46200731, 1414.25070041],
  ['log', -191.588691928, 1441.982080373, 1462.77077347],
  ['sqrt', 396.942587769, 1413.35436192, 1434.143055017],
])(
  'AIC and BIC are shown on the response’s own scale with the transform %s',
  async (responseTransform, ...expected) => {
    const { statistics, measures } = await inferFromColumns(readFixture('houses'), { responseTransform });
    const [aic, bic] = measures.slice(-2).map(({ number }) => number);
    expect([statistics.aic, aic, bic]).toEqual(expected.map((value) => expect.closeTo(value, 6)));
  },
);

test('a square root of 0 leaves no AIC to show, and the table says why', async () => {
  const { measures, caveat } = await inferFromColumns('x,y\n1,0\n2,3\n3,2\n4,9\n', {
    responseTransform: 'sqrt',
  });
  expect(measures.map(({ label }) => label)).not.toContain('AIC');
  expect(caveat).toMatch(/no AIC or BIC on the scale of y/);
});

test('under partial separation, a term that does not diverge keeps its estimate and error', async () => {
  const result = await (await openCsvText(readFixture('partial-separation'))).query('getInference');
  const [, dose] = result.terms;
  // R's glm on the rows of clinics B and C.
  expect([dose.estimate, dose.standardError, dose.pValue]).toEqual(
    [0.317445965836, 0.117453586228, 0.00687714675398].map((value) => expect.closeTo(value, 8)),
  );
  expect(dose.sentence).toMatch(/^For each extra unit of dose, the odds .* 37.4% higher/);
  expect(buildCoefficientColumns(result)[0].cells).toEqual([
    'not finite',
    '0.31745',
    'not finite',
    'not finite',
  ]);
});

test.each([
  ['ridge', line, { ridge: 1 }],
  ['Firth’s method', classes, { firth: true }],
  ['separation', separated, {}],
  ['as many terms as rows', 'x,y\n1,3.5\n2,7\n', {}],
])('there is no p-value or AIC under %s, and the table says why', async (_, text, changes) => {
  const { terms, statistics, caveat } = await inferFromColumns(text, changes);
  const { fPValue, likelihoodRatioPValue, aic } = statistics;
  expect([...terms.map(({ pValue }) => pValue), fPValue, likelihoodRatioPValue, aic]).toEqual([
    null,
    null,
    null,
    null,
    null,
  ]);
  expect(caveat).toMatch(/p-values|errors/);
});

test('HC3 falls back to classical errors where a row has leverage 1', async () => {
  const { isRobust, caveat, terms } = await inferFromColumns(singletonLevel, {}, true);
  expect([isRobust, caveat]).toEqual([false, expect.stringMatching(/cannot be computed here/)]);
  expect(terms).toEqual((await inferFromColumns(singletonLevel)).terms);
});

test('HC3 errors and leverage are the same for timestamps as for small numbers', async () => {
  const [near, far] = await Promise.all(
    [0, 1.7e12].map(async (origin) => {
      const text = simulateCsv('t,y', 1500, (noise, i) => [origin + i, i * i * 1e-3 + i * noise()]);
      const { session, request } = await openCsvRequest(text, { degree: 2 });
      const { terms } = await getInference(session, { ...request, robust: true }, noopContext);
      return [
        terms[2].standardError,
        (await getDiagnostics(session, request, noopContext)).notableRows[0].leverage,
      ];
    }),
  );
  far.forEach((value, index) => expect(value / near[index]).toBeCloseTo(1, 10));
});

test.each([
  ['an exact fit', 'x,y\n1,2\n2,4\n3,6\n4,8\n', {}],
  ['a constant response', 'x,y\n1,5\n2,5\n3,5\n4,5\n', {}],
  ['as many terms as rows', 'x,y\n1,3.5\n2,7\n', {}],
  ['a row of leverage 1', singletonLevel, {}],
  ['a redundant term', 'a,b,y\n1,2,1.5\n2,4,3\n3,6,2\n4,8,7\n', {}],
  ['no predictor', line, { predictors: [] }],
  ['ridge', line, { ridge: 2, degree: 5 }],
  ['separation', separated, {}],
  ['Firth’s method', separated, { firth: true }],
])('%s puts no NaN in any text or table', async (_, text, changes) => {
  const { session, request } = await openCsvRequest(text, changes);
  const responses = [
    await getInference(session, { ...request, robust: true }, noopContext),
    await getDiagnostics(session, request, noopContext),
    await getRowDetails(session, { ...request, row: 1 }, noopContext),
    await predictCase(session, { source: request, values: [] }, noopContext),
    request.model.family === 'logistic' &&
      (await getClassification(session, { ...request, threshold: 1 }, noopContext)),
  ];
  for (const over of ['rows', 'degree', 'ridge'])
    responses.push((await getValidationCurve(session, { ...request, over }, noopContext)).figure);
  // A plot leaves out a point that is NaN.
  expect(findNaNPaths(responses).filter((path) => !/layers\.\d+\.(x|y)\.\d+$/.test(path))).toEqual([]);
});

test('plots of large data are downsampled, and keep an outlier with its row index', async () => {
  const text = simulateCsv('x,y', 30_000, (noise, i) => [
    i === 5 ? '' : noise(),
    i === 20_000 ? 40 : noise(),
  ]);
  const { session, request } = await openCsvRequest(text);
  const { figures, notableRows } = await getDiagnostics(session, request, noopContext);
  expect(notableRows[0].row).toBe(20_000);
  expect(figures).toHaveLength(4);
  for (const { plot } of figures) {
    const rows = plot.layers.flatMap((layer) => [...(layer.rows ?? [])]);
    expect(rows.length).toBeLessThanOrEqual(2000);
    expect(rows).toContain(20_000);
    expect(plot.note).toBeDefined();
  }
});

test.each(['logit', 'probit'])('calibration and thresholds use the %s link', async (link) => {
  // The model is saturated, so under any link the fitted probabilities are 0.25 and 0.75, each for 200 tied rows.
  const text = simulateCsv('x,y', 400, (_, i) => [i % 2, Number(i % 2 ? i % 8 !== 1 : i % 8 === 0)]);
  const { query } = await openCsvText(text, { link });
  const { x, y } = (await query('getClassification')).calibration.plot.layers[1];
  expect(y).toEqual([0.25, 0.75]);
  expect(x).toEqual([expect.closeTo(0.25, 10), expect.closeTo(0.75, 10)]);
  const truePositives = [];
  for (const threshold of [0, 0.24, 0.26, 0.74, 0.76, 1])
    truePositives.push((await query('getClassification', { threshold })).confusion.truePositives);
  expect(truePositives).toEqual([200, 200, 150, 150, 0, 0]);
});

test('the plot of effects gives a slope for one standard deviation of its term', async () => {
  const { layers } = createCoefficientFigure(await inferFromColumns(line), 'height').plot;
  expect(layers.at(-1).x).toEqual([expect.closeTo(0.86 * Math.sqrt(5 / 3), 12)]);
  expect(createCoefficientFigure(await inferFromColumns(separated), 'y')).toBeNull();
});

test('an odds ratio near 1 is not shown as 1', () => {
  expect([1.000000414, 0.99528, 1.4345, 1].map(formatOddsRatio)).toEqual([
    '1.00000041',
    '0.99528',
    '1.435',
    '1',
  ]);
});
