import { expect, test } from 'vitest';
import { CancelledError, noopContext } from '#shared/base/task-context';
import { evaluateModel } from '#shared/estimators/fitted-model/evaluate';
import { modelJobs } from '#shared/estimators/jobs';
import { fitTable, createTestTable, createSampler } from '../../../support/test-table';

/** Simulates several threads: workers get cloned inputs and start late, so that tasks finish out of order. */
function createInterleavedContext(count) {
  const allocate = (byteLength) => new SharedArrayBuffer(byteLength);
  const yieldToEventLoop = () => new Promise((resolve) => setImmediate(resolve));
  const context = { jobsRun: 0, checkpoint: yieldToEventLoop, threads: { count, allocate, run } };
  async function run(_thread, { name }, input) {
    context.jobsRun++;
    await yieldToEventLoop();
    return modelJobs.find((job) => job.name === name).run(structuredClone(input));
  }
  return context;
}

const ROWS = 300_000;
const { column, normal, outcome } = createSampler(4);
const predictors = Object.fromEntries(Array.from({ length: 16 }, (_, j) => [`x${j}`, column(ROWS)]));
const responses = { linear: predictors.x0.map((x) => x + normal()), logistic: predictors.x0.map(outcome) };
const createTable = (family) =>
  createTestTable({ ...predictors, y: responses[family] }, (byteLength) => new SharedArrayBuffer(byteLength));

test.for(['linear', 'logistic'])('a %s fit is bit-identical on any number of threads', async (family) => {
  const table = createTable(family);
  const context = createInterleavedContext(3);
  const { fit } = await fitTable(table, {}, context);
  expect(context.jobsRun).toBeGreaterThan(0);
  expect(fit).toEqual((await fitTable(table)).fit);
  const [shared, alone] = [
    await evaluateModel(fit, table, context, { variance: true }),
    await evaluateModel(fit, table, noopContext, { variance: true }),
  ];
  expect(shared.variance.every((value, row) => value === alone.variance[row])).toBe(true);
});

test('small data starts no thread', async () => {
  const context = createInterleavedContext(4);
  await fitTable({ x: predictors.x0.slice(0, 10_000), y: responses.logistic.slice(0, 10_000) }, {}, context);
  expect(context.jobsRun).toBe(0);
});

test('concurrent fits that share the kernels’ memory, one of them cancelled, are independent', async () => {
  const [large, small] = [
    createTable('logistic'),
    createTestTable({ x: [1, 2, 3, 4, 5], y: [0, 1, 0, 1, 1] }),
  ];
  let checkpointCount = 0;
  const cancellingContext = {
    ...createInterleavedContext(2),
    checkpoint: async () => (++checkpointCount > 20 ? Promise.reject(new CancelledError()) : undefined),
  };
  const results = await Promise.allSettled([
    fitTable(large, {}, createInterleavedContext(1)),
    fitTable(small, {}, createInterleavedContext(1)),
    fitTable(large, {}, cancellingContext),
  ]);
  expect(results[2].reason).toBeInstanceOf(CancelledError);
  expect(results[0].value.fit).toEqual((await fitTable(large)).fit);
  expect(results[1].value.fit).toEqual((await fitTable(small)).fit);
});
