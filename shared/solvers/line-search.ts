import type { TaskContext } from '../base/task-context';
import type { Objective, CostPoint } from '../objective/objective';
import { addScaled, dot } from '../numeric/vectors';
import type { StepResult } from './solver';

const SUFFICIENT_DECREASE = 1e-4;
const CURVATURE_CONDITION = 0.9;
const MAX_TRIALS = 60;

/** A relative difference in cost below this may be rounding error. */
const COST_ROUNDING = 1e-12;

/**
 * Armijo's sufficient-decrease condition. Near the optimum the decrease is lost in rounding, so it is estimated from
 * the directional derivatives at both ends (Hager and Zhang, 2005).
 */
export function hasSufficientDecrease(from: CostPoint, to: CostPoint, l1Weights?: Float64Array): boolean {
  const step = addScaled(to.theta, -1, from.theta);
  const l1Change =
    l1Weights?.reduce(
      (sum, weight, j) => sum + weight * (Math.abs(to.theta[j]) - Math.abs(from.theta[j])),
      0,
    ) ?? 0;
  const predictedChange = dot(from.gradient, step) + l1Change;
  const costChange = to.cost - from.cost;
  const isRounding = Math.abs(costChange) <= COST_ROUNDING * Math.abs(from.cost);
  return (
    (isRounding ? (predictedChange + dot(to.gradient, step) + l1Change) / 2 : costChange) <=
    SUFFICIENT_DECREASE * predictedChange
  );
}

/**
 * A point along a descent direction that meets the strong Wolfe conditions (Nocedal and Wright, Numerical Optimization,
 * chapter 3). The step grows until it brackets the minimum, then secant steps narrow the bracket.
 */
export async function runWolfeSearch(
  objective: Objective,
  from: CostPoint,
  direction: Float64Array,
  context: TaskContext,
): Promise<StepResult | null> {
  const firstSlope = dot(from.gradient, direction);
  if (!(firstSlope < 0)) return null;
  let short = { length: 0, slope: firstSlope };
  let long: typeof short | undefined;
  let length = 1;
  for (let trials = 1; trials <= MAX_TRIALS; trials++) {
    const point = await objective.evaluate(addScaled(from.theta, length, direction), context);
    const slope = dot(point.gradient, direction);
    const isLower = hasSufficientDecrease(from, point);
    if (isLower && Math.abs(slope) <= -CURVATURE_CONDITION * firstSlope) return { point, passes: trials };
    if (isLower && slope < 0) short = { length, slope };
    else long = { length, slope };

    if (long) {
      const secant = short.slope / (short.slope - long.slope);
      length = short.length + (long.length - short.length) * Math.min(Math.max(secant || 0, 0.1), 0.9);
    } else length *= 4;
  }
  return null;
}
