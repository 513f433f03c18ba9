import type { TaskContext } from '../../base/task-context';
import type { Objective, CostPoint } from '../../objective/objective';
import { dot, computeMaxNorm } from '../../numeric/vectors';
import { computeSubgradient } from '../../numeric/l1-norm';
import { getNewtonStep } from '../newton-step';

/** The tolerance on each θⱼ, relative to the larger of its magnitude and its natural scale. */
export const CONVERGENCE_TOLERANCE = 1e-10;

/** Where rounding allows no further progress, this is accepted instead. */
const STALLED_TOLERANCE = 1e-6;

/**
 * Tests convergence by the Newton step H⁻¹g, which estimates the distance to the optimum. The gradient norm and the
 * change in cost are unsuitable: both depend on the data's units, are small along a direction of low curvature, and
 * vanish on separated data, where the Newton step does not.
 */
export class ConvergenceTest {
  /** The θⱼ that would move the predictions by the response's own spread. */
  private readonly naturalScales: Float64Array;
  /** The Newton step can cost a pass, so it is computed only once the squared gradient norm is below this. */
  private gradientThreshold = 1e-12;
  private readonly subgradient: Float64Array;

  constructor(private readonly objective: Objective) {
    this.subgradient = new Float64Array(objective.size);
    const spread = Math.sqrt(2 * objective.nullCost) || 1;
    const curvatures = objective.curvatureBound.getDiagonal();
    this.naturalScales = curvatures.map((curvature) => spread / Math.sqrt(curvature));
  }

  /** With the lasso, the least subgradient, which is 0 exactly where the KKT conditions hold. */
  private getGradient({ theta, gradient }: CostPoint): Float64Array {
    const { l1Weights } = this.objective;
    if (!l1Weights) return gradient;
    for (let j = 0; j < theta.length; j++)
      this.subgradient[j] = computeSubgradient(theta[j], gradient[j], l1Weights[j]);
    return this.subgradient;
  }

  /** The squared norm of the gradient, made dimensionless. */
  computeGradientNorm(point: CostPoint): number {
    const gradient = this.getGradient(point);
    const unit = this.objective.nullCost || 1;
    let sum = 0;
    for (let j = 0; j < gradient.length; j++) sum += ((gradient[j] * this.naturalScales[j]) / unit) ** 2;
    return sum;
  }

  isGradientSmall(point: CostPoint): boolean {
    return this.computeGradientNorm(point) <= this.gradientThreshold;
  }

  /** The maximum relative error of a θⱼ, given the Newton step from `theta`. */
  computeRelativeError(newtonStep: Float64Array, theta: Float64Array): number {
    return computeMaxNorm(
      newtonStep.map((part, j) => part / Math.max(Math.abs(theta[j]), this.naturalScales[j])),
    );
  }

  /**
   * Extrapolates the remaining steps from the convergence rate over the last `steps`, which began at `earlier`. Both
   * distances are measured to the current estimate of the optimum, since far from a logistic optimum the Newton step
   * hardly shrinks.
   */
  async estimateRemainingSteps(
    point: CostPoint,
    earlier: Float64Array,
    steps: number,
    context: TaskContext,
  ): Promise<number> {
    const newtonStep = await getNewtonStep(this.objective, point, context);
    if (!newtonStep) return Infinity;
    const computeNorm = (vector: Float64Array): number =>
      Math.hypot(...vector.map((part, j) => part / this.naturalScales[j]));
    const earlierOffset = newtonStep.map((part, j) => earlier[j] - point.theta[j] + part);
    const rate = Math.log(computeNorm(earlierOffset) / computeNorm(newtonStep)) / steps;
    return rate > 0
      ? Math.log(Math.min(this.computeRelativeError(newtonStep, point.theta), 1) / CONVERGENCE_TOLERANCE) /
          rate
      : Infinity;
  }

  async isReached(point: CostPoint, context: TaskContext, hasStalled = false): Promise<boolean> {
    const newtonStep = await getNewtonStep(this.objective, point, context);
    const error = newtonStep ? this.computeRelativeError(newtonStep, point.theta) : Infinity;
    const excess = newtonStep ? Math.abs(dot(newtonStep, this.getGradient(point))) / 2 : Infinity;
    // Large terms that cancel, such as a timestamp and the intercept, need more than ten digits each.
    const isCostAccurate = excess <= 1e-14 * (this.objective.nullCost || 1) || error <= 4 * Number.EPSILON;
    if (hasStalled ? error <= STALLED_TOLERANCE : error <= CONVERGENCE_TOLERANCE && isCostAccurate)
      return true;
    const shortfall = Math.min(0.9, Math.max((CONVERGENCE_TOLERANCE / error) ** 2, 1e-12));
    if (this.isGradientSmall(point)) this.gradientThreshold = this.computeGradientNorm(point) * shortfall;
    return false;
  }
}
