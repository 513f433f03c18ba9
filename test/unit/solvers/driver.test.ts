import { expect, test } from 'vitest';
import { CancelledError, noopContext } from '#shared/base/task-context';
import { BatchSampler } from '#shared/solvers/methods/batch-sampler';
import { computeCurvatureRange } from '#shared/solvers/curvature';
import { listApplicableSolvers } from '#shared/solvers/solvers';
import { findStepIndex, getTracePoint } from '#shared/solvers/trace';
import { TraceRecorder } from '#shared/solvers/trace-recorder';
import { prepareProblem, solverProblems, simulateColumns } from './problems';

const descent = { solver: 'gradient', scale: false };

test('the resolved settings repeat a run exactly', async () => {
  const { solve } = await prepareProblem(...solverProblems['a plane']);
  for (const settings of [
    ...listApplicableSolvers({ isQuadratic: true }).map((solver) => ({ solver })),
    { solver: 'sgd', batchSize: 7 },
  ]) {
    const run = await solve({ ...settings, scale: true });
    expect((await solve(run.settings)).theta).toEqual(run.theta);
  }
});

test('a start is in the data’s units, even when the solver scales', async () => {
  const { solve } = await prepareProblem(...solverProblems['two classes']);
  const run = await solve({ ...descent, scale: true, start: [1, -0.02, 3], iterations: 0 });
  expect([...run.theta]).toEqual([1, -0.02, 3].map((value) => expect.closeTo(value, 13)));
  expect(run.trace.costs).toHaveLength(1);
});

test.each([
  [{ start: [1] }, 'The start has 1 value, but the model has 3 terms.'],
  [{ start: [1e200, 0, 0] }, 'The cost at the start is too large to compute.'],
  [{ iterations: 10_000_001 }, 'A run is limited to 10,000,000 iterations.'],
])('%j is rejected', async (settings, message) => {
  const { solve } = await prepareProblem(...solverProblems['a plane']);
  await expect(solve({ ...descent, ...settings })).rejects.toThrow(message);
});

test.each([5, 1e100, 1e308])(
  'a run that diverges at α = %d keeps its last finite point',
  async (learningRate) => {
    const { solve } = await prepareProblem(...solverProblems['a plane']);
    const { status, theta, cost, trace } = await solve({ ...descent, learningRate });
    expect(status).toBe('diverged');
    expect([cost, ...theta, ...trace.thetas, ...trace.gradients].every(Number.isFinite)).toBe(true);
    expect(getTracePoint(trace, findStepIndex(trace)).theta).toEqual(theta);
  },
);

test('a tiny α is not mistaken for convergence', async () => {
  const { solve } = await prepareProblem(...solverProblems['a plane']);
  expect((await solve({ ...descent, learningRate: 1e-30, start: [1, 1, 1] })).status).toBe('iteration-limit');
});

test('a slow logistic run is not stopped early while it is converging', async () => {
  const row = (a, b, random) => ({
    a: Math.exp(1.5 * a),
    b: b + (5 / 3) * a,
    y: random.outcome(5 * a - b / 2 - 2),
  });
  const run = await (await prepareProblem(simulateColumns(row, 15, 89))).solve({ ...descent, scale: true });
  expect(run.status).toBe('converged');
  expect(run.iterations).toBeGreaterThan(100_000);
});

test('a run with no step count stops early if it converges too slowly', async () => {
  const { solve } = await prepareProblem(...solverProblems['timestamps beside tiny values']);
  expect(await solve(descent)).toMatchObject({
    status: 'iteration-limit',
    stopReason: 'too-slow',
    iterations: 10_000,
  });
});

test.each(['gradient', 'sgd'])('a long %s run reports progress and can be cancelled', async (solver) => {
  const { solve } = await prepareProblem(...solverProblems['a plane']);
  const pause = async (_, fraction) => {
    if (fraction > 0.001) throw new CancelledError();
  };
  const settings = { solver, scale: false, learningRate: 1e-9, batchSize: 1, iterations: 10_000_000 };
  await expect(solve(settings, { ...noopContext, checkpoint: pause })).rejects.toThrow(CancelledError);
});

test.each([2, 500])(
  '10 million steps of %d terms fit in a trace of 8 MB, with the first and the last',
  (size) => {
    const recorder = new TraceRecorder(size, 1e7);
    const point = { theta: new Float64Array(size), cost: 0, gradient: new Float64Array(size) };
    for (let step = 0; step <= 1e7; step++) {
      point.cost = point.theta[size - 1] = step;
      recorder.record(step, point);
    }
    const trace = recorder.finish(1e7, point);
    const { iterations, costs, thetas, gradients } = trace;
    expect(
      [iterations, costs, thetas, gradients].reduce((sum, array) => sum + array.buffer.byteLength, 0),
    ).toBeLessThan(8.1e6);
    expect([iterations[0], iterations[200], iterations.at(-1)]).toEqual([0, 200, 1e7]);
    expect(costs).toEqual(iterations);
    const middle = findStepIndex(trace, 5e6);
    expect(getTracePoint(trace, middle).theta.at(-1)).toBe(iterations[middle]);
    expect(5e6 - iterations[middle]).toBeLessThan(40_000);
  },
);

test('each epoch draws every row once, in a new order', () => {
  const batches = new BatchSampler(10, { batchSize: 4 });
  const drawEpoch = () => [1, 2, 3].flatMap(() => [...batches.drawRows(batches.nextSize)]);
  const [first, second] = [drawEpoch(), drawEpoch()];
  expect(second).not.toEqual(first);
  for (const rows of [first, second]) expect(rows.toSorted()).toEqual([...Array(10).keys()]);
});

test.each([1, 2, 40])(
  'the extreme eigenvalues of a second-difference matrix of size %d are 2 ± 2cos(π/(n+1))',
  async (size) => {
    const matrix = new Float64Array(size * size).map(
      (_, index) => [2, -1][Math.abs((index % size) - Math.floor(index / size))] ?? 0,
    );
    const amplitude = 2 * Math.cos(Math.PI / (size + 1));
    expect(await computeCurvatureRange(matrix, size, noopContext)).toEqual({
      largest: expect.closeTo(2 + amplitude, 12),
      smallest: expect.closeTo(2 - amplitude, 12),
    });
  },
);
