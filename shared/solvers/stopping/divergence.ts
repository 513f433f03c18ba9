import type { TaskContext } from '../../base/task-context';
import type { Objective } from '../../objective/objective';
import { computeCurvature } from '../curvature';
import type { Trace } from '../run';
import type { RunSettings } from '../run-settings';
import { solvers } from '../solvers';

/**
 * Whether a run that ended below the divergence threshold was nonetheless diverging, with α above the stability limit.
 */
export async function isDiverging(
  objective: Objective,
  settings: RunSettings,
  { costs }: Trace,
  referenceCost: number,
  context: TaskContext,
): Promise<boolean> {
  const { computeStabilityLimit, isMemoryless } = solvers[settings.solver];
  if (!computeStabilityLimit) return false;
  const cost = costs.at(-1)!;
  // Small batches can diverge at an α that is stable for the full cost.
  if (settings.batchSize !== undefined && cost > 100 * referenceCost) return true;
  const isRising = objective.isQuadratic && !objective.hasL1Penalty && isMemoryless && cost > costs.at(-2)!;
  if (!isRising && cost <= referenceCost) return false;
  return settings.learningRate! > computeStabilityLimit(await computeCurvature(objective, context), settings);
}
