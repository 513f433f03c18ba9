import { describe, expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { createObjective } from '#shared/objective/create-objective';
import { runSolver } from '#shared/solvers/driver';
import { fitTable, createSampler } from '../../support/test-table';

const ROWS = 37;
const { column, normal, outcome, uniform } = createSampler(3);
const x = column(ROWS, () => 2 + normal());
const w = column(ROWS, () => 0.5 + uniform());
const responses = {
  linear: x.map((value) => value + normal()),
  logistic: x.map((value) => outcome(value - 2)),
};
const sum = (values) => values.reduce((total, value) => total + value, 0);
const approximate = (values, digits) => [...values].map((value) => expect.closeTo(value, digits));

/** J straight from its definition, for the terms 1, x and x². */
function computeTextbookCost(
  { family, intercept = true, ridge = 0, ridgeOnScaled = true, weights },
  scale,
  theta,
  rows = x.map((_, row) => row),
) {
  const terms = [x, x.map((value) => value ** 2)].map((values) => {
    const mean = sum(values) / ROWS;
    return {
      values,
      mean,
      deviation: Math.sqrt(sum(values.map((value) => (value - mean) ** 2)) / (ROWS - 1)),
    };
  });
  const slopes = [...theta].slice(-2);
  const losses = rows.map((row) => {
    const features = terms.map(({ values, mean, deviation }) =>
      scale ? (values[row] - (intercept ? mean : 0)) / deviation : values[row],
    );
    const eta = (intercept ? theta[0] : 0) + slopes[0] * features[0] + slopes[1] * features[1];
    const y = responses[family][row];
    return (
      (weights ? w[row] : 1) *
      (family === 'linear' ? (eta - y) ** 2 / 2 : Math.log(1 + Math.exp(eta)) - y * eta)
    );
  });
  const penalised = slopes.map(
    (slope, j) => slope * terms[j].deviation ** (Number(ridgeOnScaled) - Number(scale)),
  );
  return sum(losses) / rows.length + (ridge * sum(penalised.map((value) => value ** 2))) / (2 * ROWS);
}

const differentiate = (cost, theta) =>
  theta.map((_, j) => (cost(theta.with(j, theta[j] + 1e-6)) - cost(theta.with(j, theta[j] - 1e-6))) / 2e-6);

const variants = [
  {},
  { intercept: false },
  { weights: 'w' },
  { ridge: 3 },
  { ridge: 3, ridgeOnScaled: false, intercept: false },
];
const models = ['linear', 'logistic'].flatMap((family) =>
  variants.map((variant) => ({ family, ...variant })),
);
const fitModel = (model) =>
  fitTable({ x, w, y: responses[model.family] }, { predictors: ['x'], degree: 2, ...model });

describe.for(models)('%j', (model) => {
  test.for([true, false])(
    'the cost and its derivatives are the textbook’s, with scaling %s',
    async (scale) => {
      const objective = await createObjective((await fitModel(model)).design, scale, noopContext);
      const { size } = objective;
      const cost = (theta, rows) => computeTextbookCost(model, scale, theta, rows);
      const theta = Float64Array.of(0.3, -0.7, 0.2).slice(0, size);
      const point = await objective.evaluate(theta, noopContext);
      expect(point.cost).toBeCloseTo(cost(theta), 13);
      expect([...point.gradient]).toEqual(approximate(differentiate(cost, theta), 7));
      expect(objective.evaluateInto(theta, new Float64Array(size))).toBe(point.cost);
      for (const rows of [
        [4, 30, 9],
        [1, 2, 3],
      ]) {
        expect([...objective.computeBatchGradient(theta, Int32Array.from(rows))]).toEqual(
          approximate(
            differentiate((at) => cost(at, rows), theta),
            7,
          ),
        );
      }
      expect([...objective.fromDataUnits(objective.toDataUnits(theta))]).toEqual(approximate(theta, 14));

      const hessian = await objective.computeHessian(theta, noopContext);
      const step = await objective.computeNewtonStep(point, noopContext);
      const moved = await objective.evaluate(theta.with(size - 1, theta[size - 1] + 1e-8), noopContext);
      expect([...hessian.slice(-size)]).toEqual(
        approximate(
          moved.gradient.map((slope, j) => (slope - point.gradient[j]) / 1e-8),
          4,
        ),
      );
      expect([...theta.map((_, i) => sum(step.map((entry, j) => hessian[i * size + j] * entry)))]).toEqual(
        approximate(point.gradient, 11),
      );
    },
  );
});

test.for([...models, { family: 'logistic', firth: true }, { family: 'logistic', firth: true, weights: 'w' }])(
  'solvers reach the best fit of %j',
  async (model) => {
    const { design, fit } = await fitModel(model);
    const objective = await createObjective(design, true, noopContext);
    for (const solver of ['gradient', 'momentum', 'bfgs', 'newton']) {
      const run = await runSolver(objective, { solver, scale: true }, noopContext);
      expect([...run.theta, run.cost]).toEqual(approximate([...fit.theta, fit.cost], 7));
    }
  },
);

test('Firth’s cost is the loss less half the log determinant of the information, measured from θ = 0', async () => {
  const { design } = await fitTable({ x, y: responses.logistic }, { firth: true });
  const objective = await createObjective(design, false, noopContext);
  const computePenalisedLoss = ([a, b]) => {
    const means = x.map((value) => 1 / (1 + Math.exp(-a - b * value)));
    const [s0, s1, s2] = [0, 1, 2].map((power) => sum(means.map((h, row) => h * (1 - h) * x[row] ** power)));
    return (
      -sum(means.map((h, row) => Math.log(responses.logistic[row] ? h : 1 - h))) -
      Math.log(s0 * s2 - s1 ** 2) / 2
    );
  };
  const cost = (theta) => (computePenalisedLoss(theta) - computePenalisedLoss([0, 0])) / ROWS + Math.LN2;
  const theta = Float64Array.of(-1, 0.8);
  const point = await objective.evaluate(theta, noopContext);
  expect(point.cost).toBeCloseTo(cost(theta), 13);
  expect([...point.gradient]).toEqual(approximate(differentiate(cost, theta), 8));
});

test('the linear cost keeps its digits both at an exact fit and at 0, far from it', async () => {
  const { design } = await fitTable({ x: [1, 2, 3, 4].map((value) => 2 ** 40 + value), y: [3, 5, 7, 9] });
  const objective = await createObjective(design, false, noopContext);
  const evaluateCost = (...theta) => objective.evaluateInto(Float64Array.from(theta), new Float64Array(2));
  expect(evaluateCost(1 - 2 ** 41, 2)).toBeCloseTo(0, 25);
  expect(evaluateCost(1 - 2 ** 41 + 2 ** -10, 2)).toBeCloseTo(2 ** -21, 19);
  expect(evaluateCost(0, 0)).toBeCloseTo(20.5, 13);
});

test('the logistic cost is neither clipped nor rounded away, at any η', async () => {
  const objective = await createObjective(
    (await fitTable({ x: [-1, 1], y: [0, 1] })).design,
    false,
    noopContext,
  );
  for (const slope of [-1e6, -800, -40, -1, 1e-9, 0.3, 0.35, 1, 17, 40, 700]) {
    const { cost, gradient } = await objective.evaluate(Float64Array.of(0, slope), noopContext);
    expect(cost / (Math.max(0, -slope) + Math.log1p(Math.exp(-Math.abs(slope))))).toBeCloseTo(1, 14);
    expect(-gradient[1] * (1 + Math.exp(slope))).toBeCloseTo(1, 14);
  }
});

// At θ = 0 one-vs-all attains its bound, and Böhning's bound is K/2 times the Hessian of the softmax.
test.each([
  ['one-vs-all', 1],
  ['multinomial', 3 / 2],
])(
  'the %s curvature bound is a multiple of the Hessian at θ = 0, plus the penalty',
  async (family, factor) => {
    const y = x.map((_, row) => 'abc'[row % 3]);
    const [plain, penalised] = await Promise.all(
      [0, 3].map(async (ridge) => {
        const { design } = await fitTable(
          { x, w, y },
          { family, response: 'y', weights: 'w', degree: 2, ridge },
        );
        const objective = await createObjective(design, false, noopContext);
        return {
          ...objective,
          hessian: await objective.computeHessian(new Float64Array(objective.size), noopContext),
        };
      }),
    );
    const { size, curvatureBound, hessian } = penalised;
    const expected = hessian.map((entry, index) => entry + (factor - 1) * plain.hessian[index]);
    const diagonal = curvatureBound.getDiagonal();
    for (let j = 0; j < size; j++) {
      const image = curvatureBound.multiply(new Float64Array(size).fill(1, j, j + 1));
      expect([...image]).toEqual(approximate(expected.subarray(j * size, (j + 1) * size), 10));
      expect(diagonal[j]).toBeCloseTo(image[j], 10);
    }
  },
);
