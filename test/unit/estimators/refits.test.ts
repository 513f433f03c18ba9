import { expect, test } from 'vitest';
import { selectModel } from '#shared/analysis/comparison/select-model';
import { computeTermTests } from '#shared/analysis/comparison/term-tests';
import { createFoldFitter } from '#shared/analysis/validation/likelihood-folds';
import { noopContext } from '#shared/base/task-context';
import { findBestFit } from '#shared/estimators/find-best-fit';
import { buildDesign } from '#shared/model/build-design';
import { evaluateLikelihood, createLikelihood } from '#shared/objective/likelihood';
import { createSampler, fitFormula, fitTable } from '../../support/test-table';

function simulateColumns(rowCount, predictorCount, seed) {
  const { column, outcome, normal } = createSampler(seed);
  const xs = Array.from({ length: predictorCount }, () => column(rowCount));
  const eta = column(rowCount, (row) => xs[0][row] - xs[1][row] + xs[2][row] / 4);
  return {
    predictors: Object.fromEntries(xs.map((values, index) => [`x${index}`, values])),
    binary: eta.map(outcome),
    classes: eta.map((value) => 'abc'[outcome(value) + outcome(value)]),
    counts: eta.map((value) => Math.floor(Math.exp(value / 2 + normal() / 2))),
  };
}

const splitRows = (rowCount) => {
  const rows = Int32Array.from({ length: rowCount }, (_, row) => row);
  return { training: rows.filter((row) => row % 5), heldOut: rows.filter((row) => row % 5 === 0) };
};

test.for([
  ['binary', {}],
  ['binary', { link: 'probit' }],
  ['binary', { ridge: 20 }],
  ['counts', { family: 'poisson' }],
  ['classes', { family: 'multinomial', ridge: 5 }],
  ['classes', { family: 'ordinal' }],
])(
  'a fold that starts from the full fit has the loss of a fit of its own: %s %o',
  async ([response, choices]) => {
    const data = simulateColumns(1500, response === 'binary' ? 70 : 6, 1);
    const { table, design, fit } = await fitTable({ ...data.predictors, y: data[response] }, choices);
    const split = splitRows(1500);
    const { basis } = await createFoldFitter(design, fit)(split, noopContext);
    const source = { ...design.source, rows: split.training, rowCount: split.training.length };
    const likelihood = { ...createLikelihood(design), source };
    const actual = await evaluateLikelihood(
      likelihood,
      Float64Array.from(basis.coefficients),
      'loss',
      noopContext,
    );
    const ownDesign = await buildDesign(table, fit.recipe.spec, noopContext, split.training);
    const ownFit = await findBestFit(ownDesign, noopContext);
    const expected = await evaluateLikelihood(
      createLikelihood(ownDesign),
      Float64Array.from(ownFit.basis.coefficients),
      'loss',
      noopContext,
    );
    expect(actual.unpenalisedLoss / expected.unpenalisedLoss).toBeCloseTo(1, 9);
  },
);

test.for([
  ['dependent', (row, x) => (row % 5 ? 2 * x : 1)],
  ['separated', (row, x, y) => (row < 40 && (y === 1 || row % 5 === 0) ? 1 : 0)],
])('training rows that are %s are left to a fit of their own', async ([, getValue]) => {
  const { predictors, binary } = simulateColumns(300, 3, 2);
  const extra = binary.map((y, row) => getValue(row, predictors.x0[row], y));
  const { design, fit } = await fitTable({ ...predictors, extra, y: binary });
  expect(fit.status).toBe('converged');
  expect(await createFoldFitter(design, fit)(splitRows(300), noopContext)).toBeNull();
});

test('a term test by gradients drops the term in the data’s units, where a power of it stays', async () => {
  const { predictors, binary } = simulateColumns(400, 3, 3);
  const columns = { ...predictors, x0: predictors.x0.map((x) => x + 3), y: binary };
  const { design, fit } = await fitFormula(columns, 'y ~ x0 + I(x0^2) + x1');
  const { tests } = await computeTermTests(design, fit, noopContext);
  const reduced = await fitFormula(columns, 'y ~ I(x0^2) + x1');
  expect(tests[0].statistic).toBeCloseTo(reduced.fit.deviance - fit.deviance, 9);
});

test.for([0, 0.8])(
  'best subsets of equal effects, with correlation %d, agree with fitting every subset',
  async (shared) => {
    const { column } = createSampler(4);
    const common = column(60);
    const xs = Array.from({ length: 7 }, () => column(60).map((x, row) => x + shared * common[row]));
    const y = column(60).map((noise, row) =>
      xs.reduce((sum, x, j) => sum + (j % 3 ? 1 : -1) * x[row], noise),
    );
    const columns = { ...Object.fromEntries(xs.map((x, j) => [`x${j}`, x])), y };
    const expected = Array(8).fill(Infinity);
    for (let mask = 0; mask < 128; mask++) {
      const names = [...xs.keys()].filter((j) => (mask >> j) & 1).map((j) => `x${j}`);
      const { fit } = await fitFormula(columns, `y ~ ${['1', ...names].join(' + ')}`);
      expected[names.length] = Math.min(expected[names.length], fit.deviance);
    }
    const { design, fit } = await fitTable(columns);
    const { steps } = await selectModel(design, fit, { method: 'best', criterion: 'aic' }, noopContext);
    expect(steps.map(({ deviance }) => deviance)).toEqual(expected.map((value) => expect.closeTo(value, 8)));
  },
);

test('Firth’s method with many terms solves its score equation, on separated rows too', async () => {
  for (const rowCount of [120, 1000]) {
    const { predictors, binary } = simulateColumns(rowCount, 70, 5);
    const { design, fit } = await fitTable({ ...predictors, y: binary }, { firth: true });
    const coefficients = Float64Array.from(fit.basis.coefficients);
    const { gradient } = await evaluateLikelihood(
      createLikelihood(design),
      coefficients,
      'gradient',
      noopContext,
    );
    expect(fit.status).toBe('converged');
    expect(Math.hypot(...gradient)).toBeLessThan(1e-9);
  }
});
