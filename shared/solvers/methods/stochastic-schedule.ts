import type { TaskContext } from '../../base/task-context';
import type { Objective } from '../../objective/objective';
import { computeCurvature } from '../curvature';
import type { RunSettings } from '../run-settings';
import { roundRateDown } from '../solver';

/**
 * The curvature of a batch of b rows is at most about λmax + L/b, where L bounds that of one row. With a fixed batch
 * size the gradient noise persists, so α must decay as 1/(λmin·steps) (Robbins and Monro, 1951).
 */
export async function computeSafeSchedule(
  objective: Objective,
  { batchSize }: RunSettings,
  firstSize: number,
  context: TaskContext,
): Promise<{ learningRate: number; decay: number }> {
  const { largest, smallest } = await computeCurvature(objective, context);
  const noise =
    ((await objective.computeRowCurvatureBound(context)) / firstSize) * (1 - firstSize / objective.rowCount);
  if (batchSize === undefined || batchSize >= objective.rowCount) {
    return { learningRate: roundRateDown(1 / (largest + Math.min(noise, 4 * largest))), decay: 0 };
  }
  const learningRate = roundRateDown(1 / (largest + noise));
  // At its optimum a logistic cost is much flatter than its bound.
  const minCurvature = objective.isQuadratic ? smallest : smallest / 20;
  return {
    learningRate,
    decay: roundRateDown((learningRate * minCurvature * objective.rowCount) / batchSize / 4),
  };
}

/** A fixed batch size never meets the tolerance, so it runs for 200 epochs: more on few rows, and down to one on many. */
export function countFixedBatchSteps({ rowCount, size }: Objective, batchSize: number): number {
  const rows = Math.min(Math.max(200 * rowCount, 20_000 * batchSize), 2e7 / (size + 20));
  return Math.ceil(Math.max(rowCount, rows) / batchSize);
}

/** The rows to read between evaluations of the full cost, which only the trace needs and which can cost many steps. */
export function countRowsPerEvaluation({ isQuadratic, size, rowCount }: Objective): number {
  if (isQuadratic) return size > 30 ? size : 1;
  return rowCount > 200 ? rowCount / 16 : 1;
}
