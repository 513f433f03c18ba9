import type { Job, Threads } from '../../base/threads';
import type { TaskContext } from '../../base/task-context';
import { computeSumError } from '../../numeric/double-double';
import { getBlockRowCount } from './block';
import type { RowSource } from './row-source';

type Rows = { source: Pick<RowSource, 'rowCount' | 'termCount'> };

/**
 * A reduction over a design's rows. The rows are partitioned into tasks whose size depends only on the problem, and the
 * results are merged in task order, so the sum is bit-identical on any number of threads.
 */
export interface RowPass<BlockInput extends Rows> {
  name: string;
  /** Doubles in a result. */
  getResultLength(input: BlockInput): number;
  /** The approximate number of multiplications per row. */
  estimateFlops(input: BlockInput): number;
  /** Returns the function that runs one task. Its result is scratch memory, valid until the next call or `await`. */
  prepare(input: BlockInput): (start: number, end: number) => Float64Array;
  merge(total: Float64Array, part: Float64Array, input: BlockInput): void;
}

/** A batch of a pass's tasks, which threads claim from an atomic counter. */
interface TaskBatch<BlockInput> {
  input: BlockInput;
  taskRows: number;
  firstTask: number;
  taskCount: number;
  counter: Int32Array;
  results: Float64Array;
}

/** About two milliseconds. */
const TASK_FLOP_COUNT = 1.2e7;
const MIN_FLOPS_FOR_THREADS = 5 * TASK_FLOP_COUNT;
const BATCH_BYTES = 10e6;

/** Shared memory is garbage-collected slowly, so a finished pass keeps its result buffer for the next. */
const spareBuffers = new WeakMap<Threads, Float64Array>();

function acquireBuffer(threads: Threads, length: number): Float64Array {
  const spare = spareBuffers.get(threads);
  spareBuffers.delete(threads);
  return spare && spare.length >= length ? spare : new Float64Array(threads.allocate(8 * length));
}

/** The cost per row of loading a block, in multiplications. */
export const estimateLoadFlops = (source: RowSource): number => 8 * source.slotCount;

/** Adds compensated sums, each a pair of a sum and its accumulated rounding error. */
export function addTotals(total: Float64Array, part: Float64Array, from = 0, to = total.length): void {
  for (let index = from; index < to; index += 2) {
    const sum = total[index] + part[index];
    total[index + 1] += computeSumError(total[index], part[index], sum) + part[index + 1];
    total[index] = sum;
  }
}

function* claimTasks<BlockInput extends Rows>(
  pass: RowPass<BlockInput>,
  batch: TaskBatch<BlockInput>,
): Generator<number> {
  const { input, taskRows, firstTask, taskCount, counter, results } = batch;
  const runTask = pass.prepare(input);
  for (let task; (task = Atomics.add(counter, 0, 1)) < taskCount;) {
    const start = (firstTask + task) * taskRows;
    results.set(
      runTask(start, Math.min(start + taskRows, input.source.rowCount)),
      task * pass.getResultLength(input),
    );
    yield firstTask + task;
  }
}

export const createPassJob = <BlockInput extends Rows>(
  pass: RowPass<BlockInput>,
): Job<TaskBatch<BlockInput>, void> => ({
  name: pass.name,
  run: (batch) => void Array.from(claimTasks(pass, batch)),
});

async function runBatch<BlockInput extends Rows>(
  pass: RowPass<BlockInput>,
  batch: TaskBatch<BlockInput>,
  { threads }: TaskContext,
  checkpoint: (task: number) => Promise<void>,
): Promise<void> {
  const workerCount = Math.min(threads.count - 1, Math.floor(batch.taskCount / 2));
  const workersDone = Promise.all(
    Array.from({ length: workerCount }, (_, index) => threads.run(index + 1, createPassJob(pass), batch)),
  );
  workersDone.catch(() => {});
  let completedCount = 0;
  try {
    for (const task of claimTasks(pass, batch)) {
      completedCount++;
      await checkpoint(task);
    }
  } finally {
    Atomics.store(batch.counter, 0, batch.taskCount);
  }
  if (completedCount < batch.taskCount) await workersDone;
}

function countTaskRows<BlockInput extends Rows>(pass: RowPass<BlockInput>, input: BlockInput): number {
  const blockRows = getBlockRowCount(input.source);
  const flopCount = Math.max(TASK_FLOP_COUNT, 400 * pass.getResultLength(input));
  return blockRows * Math.ceil(flopCount / pass.estimateFlops(input) / blockRows);
}

/** Runs `pass` over all rows, on several threads if it has enough tasks. `input.source.rowCount` must be positive. */
export async function sumOverRows<BlockInput extends Rows>(
  pass: RowPass<BlockInput>,
  input: BlockInput,
  context: TaskContext,
  label: string,
): Promise<Float64Array> {
  const { rowCount } = input.source;
  const taskRows = countTaskRows(pass, input);
  const taskCount = Math.ceil(rowCount / taskRows);
  const checkpoint = (task: number): Promise<void> =>
    context.checkpoint(label, taskCount > 1 ? (task + 1) / taskCount : null);
  let total: Float64Array | undefined;
  const merge = (part: Float64Array): void =>
    void (total ? pass.merge(total, part, input) : (total = part.slice()));

  const isShort = taskCount === 1 || rowCount * pass.estimateFlops(input) < MIN_FLOPS_FOR_THREADS;
  if (context.threads.count === 1 || isShort) {
    const runTask = pass.prepare(input);
    for (let task = 0; task < taskCount; task++) {
      merge(runTask(task * taskRows, Math.min((task + 1) * taskRows, rowCount)));
      await checkpoint(task);
    }
    return total!;
  }

  const width = pass.getResultLength(input);
  const batchSize = Math.min(taskCount, Math.max(4, 2 * Math.floor(BATCH_BYTES / (16 * width + 1))));
  const results = acquireBuffer(context.threads, width * batchSize);
  for (let firstTask = 0; firstTask < taskCount; firstTask += batchSize) {
    const counter = new Int32Array(context.threads.allocate(4));
    const batch = {
      input,
      taskRows,
      firstTask,
      taskCount: Math.min(batchSize, taskCount - firstTask),
      counter,
      results,
    };
    await runBatch(pass, batch, context, checkpoint);
    for (let task = 0; task < batch.taskCount; task++)
      merge(results.subarray(task * width, (task + 1) * width));
  }
  spareBuffers.set(context.threads, results);
  return total!;
}
