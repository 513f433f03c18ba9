import type { TaskContext } from '../base/task-context';
import type { Objective, CostPoint } from '../objective/objective';

const cache = new WeakMap<CostPoint, Float64Array | null>();

/** The Newton step H⁻¹∇J, or null. It is cached, since Newton's method and the convergence test share it. */
export async function getNewtonStep(
  objective: Objective,
  point: CostPoint,
  context: TaskContext,
): Promise<Float64Array | null> {
  if (!cache.has(point)) {
    const step = await objective.computeNewtonStep(point, context);
    cache.set(point, step?.every(Number.isFinite) ? step : null);
  }
  return cache.get(point) ?? null;
}
