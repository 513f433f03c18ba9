import type { TaskContext } from '../../base/task-context';
import { computeL1Norm } from '../../numeric/l1-norm';
import { L1QuadraticSolver } from '../../numeric/l1-quadratic';
import { addScaled, dot } from '../../numeric/vectors';
import { addQuadraticPenalty } from '../../objective/likelihood';
import {
  addDiagonal,
  type LossExpansion,
  type PenaltyWeights,
  type SmoothLoss,
} from '../../objective/smooth-loss';
import { takeDampedStep } from '../../solvers/damped-step';

const MAX_ITERATIONS = 300;
/** The relative step at which the best fit has converged. */
const EXACT_TOLERANCE = 1e-12;
/** Below this, a step that has stopped shrinking is rounding error. */
const ROUNDING_TOLERANCE = 1e-8;
/** Above this many parameters a Hessian costs several gradients, so it is kept while the steps shrink fast enough. */
const MAX_SIZE_FOR_FRESH_HESSIAN = 16;
const MAX_CONTRACTION = 0.2;
/** Multiples of the mean curvature that are added in turn, where the Hessian gives no step that lowers the cost. */
const DAMPING_FACTORS = [0, 1e-8, 1e-4, 1, 1e4];

export interface PenalisedOptimum {
  isConverged: boolean;
  iterations: number;
  point: LossExpansion;
  /** The total loss with the penalty. */
  penalisedLoss: number;
}

/**
 * The proximal Newton method (Lee, Sun and Saunders, 2014): each step minimises the loss's quadratic expansion plus the
 * penalty exactly, and is halved until the cost falls. The step is 0 only where the KKT conditions hold. Each call starts
 * from the previous optimum and its Hessian, which makes a path of penalties cheap.
 */
export class ProximalNewton {
  solver?: L1QuadraticSolver;
  private hessian?: Float64Array;
  private quadraticWeights?: Float64Array;

  constructor(
    private readonly loss: SmoothLoss,
    private point: LossExpansion,
  ) {
    this.hessian = loss.hessian ?? point.hessian;
  }

  /** @param tolerance the relative size of the last step. The error after it is far smaller. */
  async minimise(
    weights: PenaltyWeights,
    context: TaskContext,
    tolerance = EXACT_TOLERANCE,
  ): Promise<PenalisedOptimum> {
    const size = weights.absolute.length;
    const computeCost = ({ loss, coefficients }: LossExpansion): number =>
      loss +
      addQuadraticPenalty(weights.quadratic, coefficients) +
      computeL1Norm(coefficients, weights.absolute);
    const finish = (isConverged: boolean, iterations: number): PenalisedOptimum => ({
      ...{ isConverged, iterations },
      point: this.point,
      penalisedLoss: computeCost(this.point),
    });
    const isConstant = this.loss.hessian !== undefined;
    let [previousSize, isStale, dampingIndex] = [Infinity, false, 0];
    for (let iteration = 1; iteration <= MAX_ITERATIONS; iteration++) {
      const { coefficients } = this.point;
      if (dampingIndex > 0) await this.useDampedHessian(DAMPING_FACTORS[dampingIndex], context);
      else if (!isConstant && (this.point.hessian || isStale || !this.hessian)) {
        if (!this.point.hessian) this.point = await this.loss.expand(coefficients, context, 'observed');
        [this.hessian, this.solver] = [this.point.hessian, undefined];
      }
      const isFresh = isConstant || this.hessian === this.point.hessian;
      const gradient = this.point.gradient.slice();
      addQuadraticPenalty(weights.quadratic, coefficients, gradient);
      const target = await this.getSolver(weights.quadratic).solve(
        coefficients,
        gradient,
        weights.absolute,
        context,
      );

      const cost = computeCost(this.point);
      const step = target && addScaled(coefficients, -1, target);
      const stepSize = step ? this.measureStep(step, weights.absolute, cost) : Infinity;
      const isReliable =
        isFresh || dampingIndex === 1 || (iteration > 1 && stepSize < MAX_CONTRACTION * previousSize);
      const isAtRoundingLimit = isFresh && stepSize <= ROUNDING_TOLERANCE && stepSize >= previousSize / 2;
      if (target && ((stepSize <= tolerance && isReliable && dampingIndex <= 1) || isAtRoundingLimit)) {
        this.point = await this.loss.expand(target, context);
        return finish(true, iteration);
      }

      const needsHessian = !isConstant && size <= MAX_SIZE_FOR_FRESH_HESSIAN;
      const predictedDecrease = step
        ? dot(step, gradient) +
          computeL1Norm(coefficients, weights.absolute) -
          computeL1Norm(target, weights.absolute)
        : 0;
      const move =
        step &&
        (await takeDampedStep(
          coefficients,
          step,
          (position) => this.loss.expand(position, context, needsHessian ? 'observed' : undefined),
          // A tiny step cannot be tested, since its decrease is lost in rounding.
          (trial, length) =>
            computeCost(trial) <=
            cost - 1e-4 * length * predictedDecrease + (stepSize < 1e-4 ? 1e-6 * cost : 0),
        ));
      isStale = !move || move.passes > 1 || stepSize > MAX_CONTRACTION * previousSize || dampingIndex > 0;
      if (move) [this.point, previousSize, dampingIndex] = [move.point, stepSize, 0];
      else if ((isFresh || dampingIndex > 0) && (isConstant || ++dampingIndex === DAMPING_FACTORS.length))
        return finish(false, iteration);
    }
    return finish(false, MAX_ITERATIONS);
  }

  private getSolver(quadraticWeights: Float64Array): L1QuadraticSolver {
    if (quadraticWeights.some((weight, j) => weight !== this.quadraticWeights?.[j])) this.solver = undefined;
    this.quadraticWeights = quadraticWeights;
    return (this.solver ??= new L1QuadraticSolver(
      addDiagonal(this.hessian!, quadraticWeights),
      quadraticWeights.length,
    ));
  }

  /** The expected Hessian is never indefinite, and damping makes it positive definite. */
  private async useDampedHessian(factor: number, context: TaskContext): Promise<void> {
    const { coefficients } = this.point;
    const { hessian } = await this.loss.expand(coefficients, context, 'expected');
    const diagonal = coefficients.map((_, j) => hessian![j * (coefficients.length + 1)]);
    const mean = diagonal.reduce((sum, value) => sum + value / diagonal.length, 0) || 1;
    this.hessian = addDiagonal(
      hessian!,
      diagonal.map((value) => factor * (value || mean)),
    );
    this.solver = undefined;
  }

  /** The largest part of a step, relative to the coefficients and the residuals, in the Hessian's units. */
  private measureStep(step: Float64Array, absoluteWeights: Float64Array, cost: number): number {
    const { coefficients } = this.point;
    let [largest, reference] = [0, Math.sqrt(2 * Math.abs(cost))];
    coefficients.forEach((value, j) => {
      const unit = Math.sqrt(Math.abs(this.solver!.hessian[j * (step.length + 1)]));
      largest = Math.max(largest, (Math.abs(step[j]) - 4 * Number.EPSILON * Math.abs(value)) * unit);
      if (absoluteWeights[j] > 0) reference = Math.max(reference, Math.abs(value) * unit);
    });
    return largest && largest / reference;
  }
}
