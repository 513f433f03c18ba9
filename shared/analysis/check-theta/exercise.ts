import type { TaskContext } from '../../base/task-context';

/**
 * - `raw`: the student's code did not scale.
 * - `scaled`: it did, and θ is for the scaled features.
 * - `converted`: it did, and θ was converted back to the data's units.
 */
export type FeatureScaling = 'raw' | 'scaled' | 'converted';

/** The loss in the coordinates of a student's loop. */
export interface ExerciseProblem {
  /** The gradient of the mean loss, without the penalty. The next call overwrites it. */
  computeLossGradient(theta: Float64Array): Float64Array | Promise<Float64Array>;
  toDataUnits(theta: Float64Array): Float64Array;
}

/** The specification of the student's code: batch gradient descent with these settings. */
export interface Exercise {
  features: FeatureScaling;
  learningRate: number;
  iterations: number;
  /** The initial θ, in the loop's coordinates. */
  start: Float64Array;
  hasIntercept: boolean;
  rowCount: number;
  /** λ/m for each penalised θⱼ, and 0 for the intercept. */
  penalties: Float64Array;
  problem: ExerciseProblem;
  /** The problems that mistaken code solves instead, where the model allows the mistake. */
  otherScaling: ExerciseProblem;
  swapped: ExerciseProblem | null;
  withoutInverseLink: ExerciseProblem | null;
  /** The root mean square of each feature and of the errors at θ = 0, which scale the rounding errors. */
  magnitudes: { features: Float64Array; errors: number };
  /** The α above which descent diverges. Null unless the cost is quadratic. */
  stabilityLimit: number | null;
  /** An α at which the cost falls at every step. Null where the curvature is unbounded. */
  safeRate: number | null;
  /** The results of `memoise`, which do not depend on the θ being checked. */
  memo: Map<string, unknown>;
  context: TaskContext;
}

/** Computes the simulation `name` once for all the θ that are checked against `exercise`. */
export async function memoise<Result>(
  { memo, iterations }: Exercise,
  name: string,
  simulate: () => Result,
): Promise<Awaited<Result>> {
  const key = `${name} ${iterations}`;
  if (!memo.has(key)) memo.set(key, await simulate());
  return memo.get(key) as Awaited<Result>;
}

function isFiniteVector(vector: Float64Array): boolean {
  for (let j = 0; j < vector.length; j++) if (!Number.isFinite(vector[j])) return false;
  return true;
}

/** A student's loop. `update` changes θ in place by one iteration, until θ is no longer finite. */
export async function runLoop(
  exercise: Exercise,
  update: (theta: Float64Array) => Promise<void> | void,
): Promise<Float64Array> {
  const theta = exercise.start.slice();
  for (let step = 0; step < exercise.iterations && isFiniteVector(theta); step++) {
    const pending = update(theta);
    if (pending) await pending;
    if (step % (pending ? 16 : 128) === 0)
      await exercise.context.checkpoint('Replaying the usual mistakes', null);
  }
  return theta;
}

/** Combines the derivatives of the loss and of the penalty into ∂J/∂θⱼ. */
export type GradientRule = (loss: number, penalty: number, j: number, theta: Float64Array) => number;

/** One iteration on all of θ at once, in place. It is synchronous where the gradient is. */
export function takeStep(
  { problem, penalties, learningRate }: Exercise,
  theta: Float64Array,
  rule: GradientRule = (loss, penalty) => loss + penalty,
): Promise<void> | void {
  const descend = (gradient: Float64Array): void => {
    for (let j = 0; j < theta.length; j++)
      theta[j] -= learningRate * rule(gradient[j], penalties[j] * theta[j], j, theta);
  };
  const gradient = problem.computeLossGradient(theta);
  return gradient instanceof Promise ? gradient.then(descend) : descend(gradient);
}

/** The θ that the student would print, given the θ of their loop. */
export const getReportedTheta = ({ features, problem }: Exercise, theta: Float64Array): Float64Array =>
  features === 'converted' ? problem.toDataUnits(theta) : theta;

/** The reported θ after all the iterations. */
export const runDescent = async (exercise: Exercise, rule?: GradientRule): Promise<Float64Array> =>
  getReportedTheta(exercise, await runLoop(exercise, (theta) => takeStep(exercise, theta, rule)));
