/**
 * The pass that a solver repeats at every step. Each thread has the same rows every time and keeps them loaded, since
 * loading a block costs several times as much as its gradient. Tasks are merged in order, so the totals are
 * bit-identical on any number of threads.
 */
import type { TaskContext } from '../base/task-context';
import type { Job } from '../base/threads';
import { CachedBlock, getCachedRowCount } from '../design/blocks/cached-block';
import { addTotals, estimateLoadFlops } from '../design/blocks/row-pass';
import type { RowSource } from '../design/blocks/row-source';
import type { ModelSpec } from '../model/model-spec';
import { WasmRuntime } from '../numeric/kernels';
import { getLikelihoodPass, type Likelihood } from './likelihood';
import type { LikelihoodInput } from './likelihood-pass';

interface TaskRange {
  /** Identifies `input`. */
  passId: number;
  /** Cloning it can cost more than the gradient, so a worker gets it only where it has prepared another pass. */
  input?: LikelihoodInput & { spec: ModelSpec };
  coefficients: Float64Array;
  taskRows: number;
  firstTask: number;
  endTask: number;
}

interface PreparedPass {
  passId: number;
  rowCount: number;
  runtime: WasmRuntime;
  coefficients: Float64Array;
  sumRows(start: number, end: number): Float64Array;
}

/** About 0.1 ms. A thread is worth its messages from two tasks on. */
const TASK_FLOP_COUNT = 4e5;
const MIN_TASKS_PER_THREAD = 2;
/** A fit with fewer parameters than this does not copy more bytes of rows than this. */
const SMALL_FIT = { parameterCount: 64, maxBytes: 2 ** 26 };
const IDLE_MS = 2000;

/** Node's timers have `unref`, without which one would keep the command from exiting. */
declare function setTimeout(callback: () => void, delay: number): { unref?(): void };

let passCount = 0;
let latestPass: PreparedPass | undefined;
let hasRunSinceCheck = false;

/** An idle thread frees the rows and their table. A weak reference would lose them at any collection between steps. */
function scheduleRelease(): void {
  hasRunSinceCheck = false;
  setTimeout(() => (hasRunSinceCheck ? scheduleRelease() : (latestPass = undefined)), IDLE_MS).unref?.();
}

/** Undefined where the pass is not prepared and `range` has no `input`. */
function preparePass({ passId, input }: TaskRange): PreparedPass | undefined {
  hasRunSinceCheck = true;
  if (latestPass?.passId === passId) return latestPass;
  if (!input) return undefined;
  if (!latestPass) scheduleRelease();
  const runtime = latestPass?.runtime ?? new WasmRuntime();
  const coefficients = input.coefficients.slice();
  const block = new CachedBlock(input.source, runtime);
  const sumRows = getLikelihoodPass(input.spec).prepare({ ...input, coefficients }, block);
  return (latestPass = { passId, rowCount: input.source.rowCount, runtime, coefficients, sumRows });
}

function runTask(range: TaskRange, task: number): Float64Array {
  const { coefficients, sumRows, rowCount } = preparePass(range)!;
  coefficients.set(range.coefficients);
  return sumRows(task * range.taskRows, Math.min((task + 1) * range.taskRows, rowCount));
}

/** The totals of each task, concatenated. Null where the job needs `input`. */
export const gradientJob: Job<TaskRange, Float64Array | null> = {
  name: 'gradient',
  run(range) {
    if (!preparePass(range)) return null;
    const { firstTask, endTask } = range;
    let results: Float64Array | undefined;
    for (let task = firstTask; task < endTask; task++) {
      const totals = runTask(range, task);
      results ??= new Float64Array(totals.length * (endTask - firstTask));
      results.set(totals, totals.length * (task - firstTask));
    }
    return results!;
  },
};

/** Returns the function that gives the totals of the loss and its gradient at the basis coefficients β. */
export function prepareGradientPass(
  source: RowSource,
  spec: ModelSpec,
): (coefficients: Float64Array, context: TaskContext) => Promise<Float64Array> {
  const passId = ++passCount;
  const pass = getLikelihoodPass(spec);
  const blockRows = getCachedRowCount(source);
  let hasRun = false;
  return async (coefficients, context) => {
    const input: TaskRange['input'] = { source, spec, coefficients, slices: 0 };
    const rowFlops = pass.estimateFlops(input) - estimateLoadFlops(source) + 2 * source.termCount;
    const taskRows = blockRows * Math.ceil(TASK_FLOP_COUNT / rowFlops / blockRows);
    const taskCount = Math.ceil(source.rowCount / taskRows);
    const threadCount = Math.min(context.threads.count, Math.floor(taskCount / MIN_TASKS_PER_THREAD) || 1);
    const [ownRange, ...workerRanges] = Array.from({ length: threadCount }, (_, thread) => {
      const [firstTask, endTask] = [thread, thread + 1].map((k) => Math.ceil((k * taskCount) / threadCount));
      return { passId, input, coefficients, taskRows, firstTask, endTask };
    });
    const workerResults = Promise.all(
      workerRanges.map(async (range, index) => {
        const run = (message: TaskRange): Promise<Float64Array | null> =>
          context.threads.run(index + 1, gradientJob, message);
        return (hasRun && (await run({ ...range, input: undefined }))) || (await run(range))!;
      }),
    );
    hasRun = true;
    workerResults.catch(() => {});
    const totals = new Float64Array(pass.getResultLength(input));
    for (let task = 0; task < ownRange.endTask; task++) {
      addTotals(totals, runTask(ownRange, task));
      await context.checkpoint('Evaluating the cost', null);
    }
    for (const results of await workerResults)
      for (let start = 0; start < results.length; start += totals.length)
        addTotals(totals, results.subarray(start));
    return totals;
  };
}

/** For many gradients on the same rows. The result's `source` and `spec` must not be replaced. */
export function cacheRows(likelihood: Likelihood): Likelihood {
  const { source, spec, penalties } = likelihood;
  const byteLength = 8 * source.rowCount * source.slotCount;
  return penalties.length < SMALL_FIT.parameterCount && byteLength > SMALL_FIT.maxBytes
    ? likelihood
    : { ...likelihood, sumGradient: prepareGradientPass(source, spec) };
}
