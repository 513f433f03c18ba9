/**
 * Minimises a loss whose η has units, or that is not convex. Each step is Newton's where the observed Hessian is
 * positive definite, and otherwise uses the expected one. No tolerance depends on the units of the response.
 */
import type { TaskContext } from '../base/task-context';
import { multiplyMatrixVector } from '../numeric/square-matrix';
import { addScaled, dot } from '../numeric/vectors';
import { takeDampedStep } from '../solvers/damped-step';
import { evaluateLikelihood, type Likelihood, type LossEvaluation } from '../objective/likelihood';

const MAX_ITERATIONS = 200;
const STEP_LENGTHS = Array.from({ length: 60 }, (_, halvings) => 0.5 ** halvings);
/** Of the step's change in η, relative to η. The error after a Newton step is its square. */
const STEP_TOLERANCE = 1e-11;
/** A step below this that no longer shrinks is rounding error. */
const ROUNDING_TOLERANCE = 1e-8;

export interface ScoringResult {
  isConverged: boolean;
  iterations: number;
  /** Its `information` is the expected one. */
  point: LossEvaluation;
}

/** @param products UᵀU, which measures a change in η. */
export async function runFisherScoring(
  likelihood: Likelihood,
  start: Float64Array,
  products: Float64Array,
  context: TaskContext,
): Promise<ScoringResult> {
  const measure = (vector: Float64Array): number =>
    Math.sqrt(Math.abs(dot(vector, multiplyMatrixVector(products, vector))));
  const hasFullRank = ({ hessian }: LossEvaluation): boolean => hessian!.factor.kept.length === start.length;
  const evaluateExpected = (coefficients: Float64Array): Promise<LossEvaluation> =>
    evaluateLikelihood(likelihood, coefficients, 'hessian', context, 'expected');
  async function finish(
    coefficients: Float64Array,
    isConverged: boolean,
    iterations: number,
  ): Promise<ScoringResult> {
    const point = await evaluateExpected(coefficients);
    return {
      isConverged: isConverged && hasFullRank(point) && Number.isFinite(point.loss),
      iterations,
      point,
    };
  }

  let point = await evaluateLikelihood(likelihood, start, 'hessian', context);
  for (let iteration = 0, previousSize = Infinity; ; iteration++) {
    const { coefficients, gradient, loss } = point;
    const isNewton = hasFullRank(point);
    const curvature = isNewton ? point : await evaluateExpected(coefficients);
    const step = curvature.hessian!.factor.solve(gradient);
    // Where η is about 0, its scale is the change that would double the loss.
    const flexibility = Math.sqrt(loss / dot(step, gradient)) * measure(step);
    const size =
      measure(step) /
        (measure(coefficients) + Math.min(flexibility || 0, 1e3 * measure(start) || Infinity)) || 0;
    if (!Number.isFinite(loss) || iteration === MAX_ITERATIONS || likelihood.budget?.isExhausted)
      return finish(coefficients, false, iteration);
    if (size <= STEP_TOLERANCE || (size <= ROUNDING_TOLERANCE && isNewton && size >= previousSize)) {
      const result = await finish(addScaled(coefficients, -1, step), true, iteration);
      // Where the optimum is on the edge of the link's domain, even this step can cross it.
      return Number.isFinite(result.point.loss) ? result : finish(coefficients, false, iteration);
    }

    // A shortened step is likely to be rejected too, so it is tried without its Hessian.
    const move = await takeDampedStep(
      coefficients,
      step,
      (position, length) =>
        evaluateLikelihood(likelihood, position, length === 1 ? 'hessian' : 'loss', context),
      (trial) => trial.loss <= loss * (1 + (size < 1e-5 ? 1e-9 : 0)),
      STEP_LENGTHS,
    );
    if (!move) return finish(coefficients, false, iteration);
    likelihood.budget?.recordStep(move.passes > 1);
    point = move.point.hessian
      ? move.point
      : await evaluateLikelihood(likelihood, move.point.coefficients, 'hessian', context);
    previousSize = size;
  }
}
