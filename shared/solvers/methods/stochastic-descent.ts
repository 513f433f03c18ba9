import type { TaskContext } from '../../base/task-context';
import type { Objective, CostPoint } from '../../objective/objective';
import { addScaled } from '../../numeric/vectors';
import { BatchSampler, DEFAULT_SEED } from './batch-sampler';
import { gradientDescent } from './gradient-descent';
import type { Solver } from '../solver';
import { countFixedBatchSteps, countRowsPerEvaluation, computeSafeSchedule } from './stochastic-schedule';

/** Matrix cells read between checkpoints. */
const CELLS_PER_SLICE = 50_000;

/** Prefers `evaluateInto`, since on few rows preparing a pass costs more than running it. */
function evaluatePoint(
  objective: Objective,
  theta: Float64Array,
  context: TaskContext,
): CostPoint | Promise<CostPoint> {
  if (!objective.evaluateInto) return objective.evaluate(theta, context);
  const gradient = new Float64Array(theta.length);
  return { theta, cost: objective.evaluateInto(theta, gradient), gradient };
}

/**
 * Stochastic or mini-batch descent. An iteration is one batch B:
 *
 *     θ ← θ − α ∇J_B(θ)
 */
export const stochasticDescent: Solver = {
  label: 'Stochastic descent',
  shortLabel: 'Stochastic',
  uses: ['learningRate', 'iterations', 'start', 'batchSize', 'seed'],
  followsGradient: true,
  computeStabilityLimit: gradientDescent.computeStabilityLimit,
  computeConvergenceRate: gradientDescent.computeConvergenceRate,

  async createStepper(objective, settings, _start, context) {
    const { size, rowCount } = objective;
    const { batchSize, seed = DEFAULT_SEED } = settings;
    const batches = new BatchSampler(rowCount, settings);
    const { learningRate, decay } =
      settings.learningRate === undefined
        ? await computeSafeSchedule(objective, settings, batches.nextSize, context)
        : { learningRate: settings.learningRate, decay: settings.decay ?? 0 };
    const getCurrentRate = (): number => learningRate / (1 + decay * batches.epoch);
    const rowsPerSlice = Math.ceil(CELLS_PER_SLICE / size);
    const rowsPerEvaluation = countRowsPerEvaluation(objective);
    const hasFixedBatchSize = batchSize !== undefined && batchSize < rowCount;
    let rowsSinceCheckpoint = 0;

    return {
      settings: { learningRate, decay, batchSize, seed },
      automaticSteps: hasFixedBatchSize ? countFixedBatchSteps(objective, batchSize) : undefined,
      warmUpSteps: 200,
      step: {
        async search(point, context, remainingSteps) {
          if (batches.nextSize === rowCount) {
            const theta = addScaled(point.theta, -getCurrentRate(), point.gradient);
            batches.epoch++;
            return { point: await evaluatePoint(objective, theta, context), passes: 1 };
          }
          let { theta } = point;
          let [steps, rowsRead] = [0, 0];
          for (; steps < remainingSteps && rowsRead < rowsPerEvaluation; steps++) {
            const [before, rate, count] = [theta, getCurrentRate(), batches.nextSize];
            for (let left = count; left > 0; left -= rowsPerSlice) {
              const rows = batches.drawRows(Math.min(left, rowsPerSlice));
              theta = addScaled(
                theta,
                (-rate * rows.length) / count,
                objective.computeBatchGradient(before, rows),
              );
              rowsSinceCheckpoint += rows.length + 20;
              if (rowsSinceCheckpoint < rowsPerSlice) continue;
              rowsSinceCheckpoint = 0;
              await context.checkpoint('Running stochastic descent', null);
            }
            rowsRead += count;
          }
          return {
            point: await evaluatePoint(objective, theta, context),
            passes: rowsRead / rowCount,
            steps,
          };
        },
      },
    };
  },
};
