import { describe, expect, test } from 'vitest';
import { formatEquation } from '#shared/estimators/fitted-model/equation';
import { countCorrectDigits, fitTable, createSampler } from '../../support/test-table';

const data = {
  x: [0, 0.1, 0.7, 1, 1.1, 1.3, 1.4, 1.7, 2.1, 2.2],
  g: [...'bacabcabca'],
  z: [1.2, 0.7, 3.1, 1.9, 2.8, 3.9, 2.2, 3.3, 5.1, 2.9],
  w: [1, 2, 0, 0.5, 1, 3, 1, 2, 1, 4],
  n: [4, 5, 3, 6, 2, 5, 4, 0, 7, 3],
  k: [0, 1, 1, 2, 1, 2, 3, 0, 6, 3],
  y: [0, 0, 1, 0, 0, 0, 1, 1, 1, 1],
};

function expectDigits(actual, expected, digits = 10) {
  expect(actual).toHaveLength(expected.length);
  expected.forEach((value, index) =>
    expect(countCorrectDigits(actual[index], value)).toBeGreaterThan(digits),
  );
}

/** Each title is the call that gave the figures, in R. */
describe('as R', () => {
  test('lm(z ~ x + g, weights = w), where a row of weight 0 has no degree of freedom', async () => {
    const { fit, design } = await fitTable(data, { response: 'z', predictors: ['g', 'x'], weights: 'w' });
    expect(fit.recipe.terms.map(({ name }) => name)).toEqual(['intercept', 'x', 'g=b', 'g=c']);
    expectDigits(fit.theta, [0.5431032773559, 1.1079564605349, 0.8604457045423, 1.9949620318417]);
    expectDigits(fit.standardErrors, [0.12994671584237, 0.07227073236118, 0.13188501115496, 0.1297766180259]);
    expectDigits([fit.deviance], [0.219529512064556]);
    expect([fit.residualDegreesOfFreedom, design.rowsDropped]).toEqual([5, 1]);
  });

  test('lm(z ~ x + g - 1)', async () => {
    const { fit } = await fitTable(data, { response: 'z', predictors: ['x', 'g'], intercept: false });
    expectDigits(fit.theta, [1.1914930859443, 0.5249956240154, 1.3212731197853, 2.4049594492094]);
    expectDigits(fit.standardErrors, [0.0841112354176, 0.1348624276313, 0.1318711699, 0.15633656975]);
  });

  test('lm(log(z) ~ sqrt(x) + relevel(factor(g), "c"))', async () => {
    const predictors = [
      { column: 'x', transform: 'sqrt' },
      { column: 'g', reference: 'c' },
    ];
    const { fit } = await fitTable(data, { response: 'z', responseTransform: 'log', predictors });
    expectDigits(fit.theta, [0.2700253526185, 0.9665992768963, -0.6978533212041, -0.2260939186045]);
    expect(formatEquation(fit.recipe, fit.theta)).toBe(
      'log(z) = 0.27 + 0.9666·sqrt(x) − 0.6979·[g=a] − 0.2261·[g=b]',
    );
  });

  test.for([
    ['counts and trials', { response: 'k', trials: 'n' }, 1],
    ['swapped', { response: 'k', trials: 'n', swapClasses: true }, -1],
    ['proportions and weights', { response: 'share', weights: 'n', family: 'logistic' }, 1],
  ])('glm(cbind(k, n - k) ~ x, binomial), from %s', async ([, choices, sign]) => {
    const share = data.k.map((count, row) => count / data.n[row]);
    const { fit } = await fitTable({ ...data, share }, { predictors: ['x'], ...choices });
    expectDigits(fit.theta, [-2.483158546312 * sign, 2.103988397217 * sign]);
    expectDigits(fit.standardErrors, [0.9048104762604, 0.6925949520433]);
    expectDigits([fit.deviance, fit.nullDeviance], [2.9249861836778, 17.835541977619]);
  });

  test('glm(y ~ x - 1, binomial)', async () => {
    const { fit } = await fitTable(data, { predictors: ['x'], intercept: false });
    expectDigits(
      [...fit.theta, ...fit.standardErrors, fit.deviance, fit.nullDeviance],
      [0.5349072952554, 0.5188996019746, 12.6775516684305, 13.8629436111989],
    );
  });
});

test.for([
  [1, 2],
  [-1, 1],
  ['no', 'yes'],
  ['False', 'True'],
  ['failure', 'success'],
])('of the labels %s and %s the later is modelled, unless they are swapped', async (labels) => {
  const columns = { x: data.x, y: data.y.map((y) => labels[y]) };
  const { fit } = await fitTable(columns);
  expectDigits(fit.theta, [-3.4931826, 2.9402209], 7);
  const [{ message, fixes }] = fit.notices;
  expect(message).toContain(`y is ${labels[1]} rather than ${labels[0]}`);
  expectDigits((await fitTable(columns, fixes[0].change.model)).fit.theta, [3.4931826, -2.9402209], 7);
});

test('Firth’s method on a two-by-two table adds a half to each cell', async () => {
  const { fit } = await fitTable(
    { treated: [0, 1], k: [2, 9], n: [10, 9] },
    { response: 'k', trials: 'n', firth: true },
  );
  expectDigits(fit.theta, [Math.log(2.5 / 8.5), Math.log(9.5 / 0.5) - Math.log(2.5 / 8.5)]);
  expect(fit.status).toBe('converged');
});

test('ridge splits a coefficient between equal columns, and needs no more rows than terms', async () => {
  // Centred, x is ±1 and y is ±2, so each raw coefficient is Σxy / (2Σx² + λ).
  const { fit } = await fitTable({ a: [1, 3], b: [1, 3], y: [3, 7] }, { ridge: 1, ridgeOnScaled: false });
  expectDigits(fit.theta, [5 - 2 * 1.6, 0.8, 0.8], 14);
  expect(fit.standardErrors).toBeNull();
});

test('a logistic fit is the same in timestamps as in small numbers', async () => {
  const small = await fitTable({ x: data.x.map((x) => 10 * x), y: data.y }, { degree: 2 });
  const timed = await fitTable({ x: data.x.map((x) => 1.7e12 + 10_000 * x), y: data.y }, { degree: 2 });
  expectDigits(
    [timed.fit.theta[2] * 1e6, timed.fit.standardErrors[2] * 1e6],
    [small.fit.theta[2], small.fit.standardErrors[2]],
    12,
  );
});

test.for([
  ['many rows, started from a sample', 140_000, 3],
  ['many terms, on a reused Hessian', 2_000, 70],
])('with %s the score is zero', async ([, rows, count]) => {
  const { column, outcome } = createSampler(1);
  const xs = Array.from({ length: count }, () => column(rows));
  const y = column(rows, (row) => outcome(xs[0][row] - 2 * xs[1][row]));
  const { fit } = await fitTable({ ...Object.fromEntries(xs.map((x, j) => [`x${j}`, x])), y });
  const errors = y.map(
    (value, row) =>
      value - 1 / (1 + Math.exp(-xs.reduce((eta, x, j) => eta + fit.theta[j + 1] * x[row], fit.theta[0]))),
  );
  expect(fit.status).toBe('converged');
  for (const x of xs)
    expect(Math.abs(errors.reduce((sum, error, row) => sum + error * x[row], 0)) / rows).toBeLessThan(1e-14);
});
