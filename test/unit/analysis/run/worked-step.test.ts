import { expect, test } from 'vitest';
import { createExampleEngine } from '../../../support/engine/test-engine';

const toCloseMatchers = (values) => values.map((value) => expect.closeTo(value, 11));
const descent = { solver: 'gradient', scale: false, learningRate: 0.1, iterations: 50 };

test('the second step on x = 1 2 3 4 is the one worked by hand', async () => {
  const step = await (
    await createExampleEngine('small-linear.dat')
  ).runQuery('getWorkedStep', { run: descent, step: 2 });
  expect(step.before.theta).toEqual(toCloseMatchers([0.245, 0.72]));
  expect(step.rows.map((row) => row.prediction)).toEqual(toCloseMatchers([0.965, 1.685, 2.405, 3.125]));
  expect(step.rows[1].contributions).toEqual(toCloseMatchers([-0.515, -1.03]));
  expect(step.sums).toEqual(toCloseMatchers([-1.62, -4.75]));
  expect(step.after.theta).toEqual(toCloseMatchers([0.2855, 0.83875]));
});

test('a ridge penalty is shown apart from the sums', async () => {
  const engine = await createExampleEngine('small-linear.dat', { ridge: 2, ridgeOnScaled: false });
  const step = await engine.runQuery('getWorkedStep', { run: descent, step: 2 });
  expect(step.sums).toEqual(toCloseMatchers([-1.62, -4.75]));
  expect(step.penalty).toEqual(toCloseMatchers([0, (2 / 4) * 0.72]));
});

test.each([
  ['one that a long trace did not keep', { ...descent, learningRate: 1e-5, iterations: 100_000 }, 77_777],
  ['a scaled one', { ...descent, scale: true }, 3],
  ['a batch, with α decayed', { solver: 'sgd', scale: true, batchSize: 3, iterations: 40, seed: 5 }, 21],
  ['a growing batch that has grown', { solver: 'sgd', scale: false, iterations: 100 }, 90],
])('the rows of a step add up to its change in θ: %s', async (_, run, iteration) => {
  const step = await (
    await createExampleEngine('small-linear.dat')
  ).runQuery('getWorkedStep', { run, step: iteration });
  const sumContributions = (j) => step.rows.reduce((sum, row) => sum + row.contributions[j], 0);
  expect(step.iteration).toBe(iteration);
  expect(step.after.theta).toEqual(
    toCloseMatchers(
      step.before.theta.map((value, j) => value - (step.rate * sumContributions(j)) / step.rowCount),
    ),
  );
});

test('the trace has θ, the cost and the gradient from iteration 0', async () => {
  const { header, rows } = await (
    await createExampleEngine('small-linear.dat')
  ).runQuery('getTraceTable', { run: descent });
  expect(header).toEqual([
    'iteration',
    'cost',
    'theta intercept',
    'theta x1',
    'gradient intercept',
    'gradient x1',
  ]);
  expect(rows).toHaveLength(51);
  expect(rows[0]).toEqual(toCloseMatchers([0, 27.78 / 8, 0, 0, -2.45, -7.2]));
});

test('a zero penalty gradient is exactly 0', async () => {
  const engine = await createExampleEngine('curve.csv', { degree: 5, ridge: 1 });
  const getPenaltyAtStep = async (step) =>
    (await engine.runQuery('getWorkedStep', { run: { solver: 'gradient', scale: true }, step })).penalty;
  expect(await getPenaltyAtStep(1)).toEqual([0, 0, 0, 0, 0, 0]);
  expect((await getPenaltyAtStep(7))[0]).toBe(0);
});
