import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createSampler, fitTable } from '../../../support/test-table';
import { noopContext } from '#shared/base/task-context';
import { summariseRun } from '#shared/analysis/run/summary';
import { createObjective } from '#shared/objective/create-objective';
import { runSolver } from '#shared/solvers/driver';

const sigmoid = (z) => 1 / (1 + Math.exp(-z));
const sum = (values) => values.reduce((a, b) => a + b, 0);
const drawCount = (mean, { column, uniform }) =>
  sum(column(60, () => Number(uniform() < mean / (20 + mean))));
const drawPositive = (eta, { normal }) => Math.exp(Math.tanh(eta) + 0.3 * normal());
const drawClass = (eta, { normal }) => 'abc'[Number(eta + normal() > -0.5) + Number(eta + normal() > 0.5)];

/** For each model, how to simulate y, and the derivative of a row's loss by each η, written without the engine. */
const models = [
  [{ family: 'linear' }, (eta, { normal }) => 5 + eta + normal(), ([eta], y) => [eta - y]],
  [{ family: 'linear' }, (eta) => eta, ([eta], y) => [eta - y]],
  [{ family: 'logistic' }, (eta, { outcome }) => outcome(eta), ([eta], y) => [sigmoid(eta) - y]],
  [{ family: 'logistic' }, (eta) => Number(eta > 0), ([eta], y) => [sigmoid(eta) - y]],
  [
    { family: 'logistic', link: 'cloglog' },
    (eta, { outcome }) => outcome(eta),
    ([eta], y) => [y ? -Math.exp(eta) / Math.expm1(Math.exp(eta)) || 0 : Math.exp(eta)],
  ],
  [
    { family: 'poisson' },
    (eta, random) => drawCount(Math.exp(eta), random),
    ([eta], y) => [Math.exp(eta) - y],
  ],
  [{ family: 'gamma', link: 'log' }, drawPositive, ([eta], y) => [1 - y * Math.exp(-eta)]],
  [{ family: 'gamma' }, drawPositive, ([eta], y) => [y - 1 / eta]],
  [
    { family: 'inverse-gaussian', link: 'log' },
    drawPositive,
    ([eta], y) => [Math.exp(-eta) - y * Math.exp(-2 * eta)],
  ],
  [{ family: 'linear', link: 'log' }, drawPositive, ([eta], y) => [(Math.exp(eta) - y) * Math.exp(eta)]],
  [
    { family: 'negative-binomial' },
    (eta, random) => drawCount(Math.exp(eta + random.normal()), random),
    ([eta], y, shape) => [(Math.exp(eta) - y) / (1 + Math.exp(eta) / shape)],
  ],
  [
    { family: 'huber' },
    (eta, { normal }) => eta + normal() ** 3,
    ([eta], y, scale) => [Math.max(-1.345 * scale, Math.min(1.345 * scale, eta - y))],
  ],
  [
    { family: 'one-vs-all' },
    drawClass,
    (etas, y) => etas.map((eta, k) => sigmoid(eta) - Number(y === 'abc'[k])),
  ],
  [
    { family: 'multinomial' },
    drawClass,
    (etas, y) =>
      etas.map(
        (eta, k) => 1 / sum([0, ...etas].map((other) => Math.exp(other - eta))) - Number(y === 'bc'[k]),
      ),
  ],
  [
    { family: 'ordinal' },
    drawClass,
    (etas, y) => {
      const index = 'abc'.indexOf(y);
      const [lower, upper] = [etas[index - 1] ?? -Infinity, etas[index] ?? Infinity];
      const gap = 1 / Math.expm1(upper - lower);
      return etas.map((eta, k) =>
        k === index ? -sigmoid(-eta) - gap : k === index - 1 ? sigmoid(eta) + gap : 0,
      );
    },
  ],
];

/** Copies, near copies, rare indicators, outliers and extreme units, with as few as 14 rows for 30 terms. */
function simulateAwkwardProblem(seed, drawResponse, isWeighted) {
  const random = createSampler(seed);
  const { uniform, normal, column } = random;
  const pickRandom = (options) => options[Math.floor(uniform() * options.length)];
  const rowCount = pickRandom([14, 40, 120]);
  const predictors = [column(rowCount), column(rowCount)];
  const y = column(rowCount, (row) => drawResponse(predictors[0][row] - predictors[1][row], random));
  for (let count = pickRandom([1, 5, 28]); count > 0; count--) {
    const earlier = pickRandom(predictors);
    const unit = 10 ** pickRandom([-8, 0, 0, 8]);
    const createValue = pickRandom([
      () => normal(),
      () => unit * (100 + normal()),
      (row) => 3 * earlier[row],
      (row) => earlier[row] * (1 + 1e-3 * normal()),
      (row) => Number(row === count % rowCount),
      (row) => (row === 0 ? 200 : normal()),
    ]);
    predictors.push(column(rowCount, createValue));
  }
  const w = column(rowCount, () => (isWeighted ? 0.2 + 3 * uniform() : 1));
  return { predictors, y, w, lasso: pickRandom([0.02, 0.3, 2, 10, 1e4]), ridge: pickRandom([0, 0, 0.5]) };
}

/** The largest violation of the KKT conditions on the scaled θ, relative to λ. */
function measureViolation({ predictors, y, w, lasso, ridge }, { theta, recipe }, computeSlopes) {
  const size = predictors.length;
  const isOrdinal = recipe.spec.family === 'ordinal';
  const vectors = isOrdinal
    ? theta.slice(size).map((threshold) => [threshold, ...theta.slice(0, size).map((value) => -value)])
    : Array.from({ length: theta.length / (size + 1) }, (_, k) =>
        theta.slice(k * (size + 1), (k + 1) * (size + 1)),
      );
  const slopes = y.map((response, row) => {
    const etas = vectors.map((vector) => vector[0] + sum(predictors.map((x, j) => vector[j + 1] * x[row])));
    return computeSlopes(etas, response, recipe.spec.shape).map((slope) => w[row] * slope);
  });
  const violations = vectors.flatMap((vector, k) => [
    Math.abs(sum(slopes.map((row) => row[k]))),
    ...predictors.map((x, j) => {
      const mean = sum(x) / x.length;
      const deviation = Math.sqrt(sum(x.map((value) => (value - mean) ** 2)) / (x.length - 1));
      const scaled = vector[j + 1] * deviation;
      const gradient =
        sum(slopes.map((row, i) => ((isOrdinal ? sum(row) : row[k]) * (x[i] - mean)) / deviation)) +
        ridge * scaled;
      return scaled === 0 ? Math.abs(gradient) - lasso : Math.abs(gradient + lasso * Math.sign(scaled));
    }),
  ]);
  return Math.max(...violations) / Math.min(lasso, 10);
}

test.each(models)(
  'a converged lasso meets the KKT conditions for %o',
  async (model, drawResponse, computeSlopes) => {
    const numRuns = 10;
    let convergedCount = 0;
    await fc.assert(
      fc.asyncProperty(fc.noShrink(fc.nat()), async (seed) => {
        const isWeighted = model.family !== 'huber' && seed % 2 === 0;
        const problem = simulateAwkwardProblem(seed, drawResponse, isWeighted);
        const { predictors, y, w, lasso, ridge } = problem;
        fc.pre(new Set(y).size >= (typeof y[0] === 'string' ? 3 : 2));
        const columns = Object.fromEntries(predictors.map((x, j) => [`x${j}`, x]));
        const choices = {
          ...model,
          response: 'y',
          predictors: Object.keys(columns),
          weights: isWeighted ? 'w' : undefined,
          lasso,
          ridge,
        };
        const { fit } = await fitTable({ ...columns, w, y }, choices);
        if (fit.status !== 'converged') return;
        convergedCount++;
        expect(measureViolation(problem, fit, computeSlopes)).toBeLessThan(1e-7);
      }),
      { numRuns },
    );
    expect(convergedCount).toBeGreaterThanOrEqual(0.75 * numRuns);
  },
);

test('of two copies the lasso keeps one and says so, while the elastic net shares the effect', async () => {
  const { column, normal } = createSampler(2);
  const a = column(30);
  const columns = { a, b: a.map((value) => 2 * value), y: a.map((value) => 3 * value + normal()) };
  const { fit } = await fitTable(columns, { lasso: 5 });
  expect(fit.theta.slice(1).filter(Boolean)).toHaveLength(1);
  expect(fit.notices.map(({ code }) => code)).toEqual(['lasso-not-unique']);
  const shared = (await fitTable(columns, { lasso: 5, ridge: 1 })).fit;
  expect(shared.theta[1] / shared.theta[2]).toBeCloseTo(2, 10);
  expect(shared.notices).toEqual([]);
});

test('a vanishing λ gives least squares on an ill-conditioned polynomial', async () => {
  const { column, uniform, normal } = createSampler(4);
  const x = column(60, () => 1 + uniform());
  const columns = { x, y: x.map((value) => 1e6 + Math.sin(6 * value) + 0.01 * normal()) };
  const expected = (await fitTable(columns, { degree: 5 })).fit;
  const { fit } = await fitTable(columns, { degree: 5, lasso: 1e-20 });
  expect(fit.status).toBe('converged');
  fit.theta.forEach((value, j) => expect(value / expected.theta[j]).toBeCloseTo(1, 7));
});

test('a run that has converged is at the optimum, and its advice offers only solvers that apply', async () => {
  const solvers = fc.constantFrom('proximal', 'coordinate', 'newton');
  await fc.assert(
    fc.asyncProperty(
      fc.noShrink(fc.nat()),
      fc.constantFrom(0, 2, 5),
      solvers,
      fc.boolean(),
      async (seed, index, solver, scale) => {
        const [model, drawResponse] = models[index];
        const { predictors, y, lasso, ridge } = simulateAwkwardProblem(seed, drawResponse, false);
        fc.pre(new Set(y).size >= 2);
        const columns = Object.fromEntries(predictors.map((x, j) => [`x${j}`, x]));
        const choices = {
          ...model,
          response: 'y',
          predictors: Object.keys(columns),
          lasso,
          ridge,
          ridgeOnScaled: scale,
        };
        const { design, fit } = await fitTable({ ...columns, y }, choices);
        const objective = await createObjective(design, scale, noopContext);
        const run = await runSolver(
          objective,
          { solver, scale, iterations: solver === 'newton' ? 50 : 1500 },
          noopContext,
        );
        if (fit.status === 'converged') expect(run.cost / fit.cost).toBeGreaterThan(1 - 1e-9);
        if (run.status === 'converged') expect(run.cost / fit.cost).toBeLessThan(1 + 1e-9);
        const { notices } = await summariseRun(run, objective, design, fit, noopContext);
        for (const { change } of notices.flatMap(({ fixes = [] }) => fixes))
          expect([undefined, 'newton']).toContain(change.run.solver);
      },
    ),
    { numRuns: 25 },
  );
});
