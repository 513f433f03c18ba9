/**
 * Refits a likelihood under linear constraints, as term tests, selection and profiles do hundreds of times. The Hessian
 * at the best fit, restricted to the constraints, preconditions every refit, which then costs a few gradients.
 */
import type { TaskContext } from '../base/task-context';
import { getFamily, getLoss, isLeastSquares } from '../families/registry';
import type { Design } from '../model/design';
import { multiplyMatrixVector } from '../numeric/square-matrix';
import { UpdatableCholesky } from '../numeric/updatable-cholesky';
import { addScaled, dot } from '../numeric/vectors';
import { Coordinates } from '../objective/coordinates';
import { cacheRows } from '../objective/gradient-pass';
import { createLikelihood, evaluateLikelihood, type Likelihood } from '../objective/likelihood';
import { MAX_DENSE_PARAMETERS } from '../objective/objective';
import { getPenalty, hasL1Penalty } from '../penalties/registry';
import type { BestFit } from './best-fit';
import { refineWithFixedHessian } from './newton-iterations';

/** Of the last step, in the Hessian's norm. The loss is then within half its square of the minimum. */
const TOLERANCE = 1e-6;
/** Beyond this, the scaled θ keeps too few digits of the linear predictor. */
const MAX_CONDITION = 1e8;

/** Whether the loss is smooth and convex, with a minimum that is known, and θ is all that is fitted. */
export function canRefitByGradients({ recipe: { spec }, equation }: Design, fit: BestFit): boolean {
  const isConvex = !equation && !getLoss(spec).hasUnits && !getPenalty(spec)?.informationPart;
  const isSmall = fit.theta.length <= MAX_DENSE_PARAMETERS;
  const isApplicable = !isLeastSquares(spec) && !hasL1Penalty(spec) && !getFamily(spec).shape;
  return isConvex && isSmall && isApplicable && fit.status === 'converged';
}

/** θ belongs to the scaled terms, and `loss` is the total over the rows. */
export interface ConstrainedFit {
  theta: Float64Array;
  loss: number;
}

export class ConstrainedFitter {
  private readonly hessian: Float64Array;
  /** Of the submatrix of `hessian` for the parameters that were last free. */
  private readonly factor: UpdatableCholesky;

  private constructor(
    private readonly likelihood: Likelihood,
    private readonly coordinates: Coordinates,
    private readonly basisHessian: Float64Array,
    readonly optimum: ConstrainedFit,
  ) {
    this.hessian = coordinates.pullBackMatrix(basisHessian, 1);
    this.factor = new UpdatableCholesky(this.hessian, coordinates.size);
  }

  /** Null where the method does not apply. */
  static async create(design: Design, fit: BestFit, context: TaskContext): Promise<ConstrainedFitter | null> {
    if (!canRefitByGradients(design, fit) || getPenalty(design.recipe.spec)) return null;
    const [likelihood, coordinates] = [createLikelihood(design), new Coordinates(design, true)];
    const coefficients = Float64Array.from(fit.basis.coefficients);
    const { matrix, loss } = await evaluateLikelihood(likelihood, coefficients, 'matrix', context);
    const optimum = { theta: coordinates.fromBasis(coefficients), loss };
    const fitter = new ConstrainedFitter(cacheRows(likelihood), coordinates, matrix!, optimum);
    fitter.setFreeParameters(() => true);
    return fitter.factor.estimateCondition() < MAX_CONDITION ? fitter : null;
  }

  /** The minimum with every parameter that is not `isFree` at 0. Null where it is not reached from `nearby`. */
  fitSubset(
    isFree: (index: number) => boolean,
    nearby: Float64Array,
    context: TaskContext,
  ): Promise<ConstrainedFit | null> {
    this.setFreeParameters(isFree);
    const dropped = nearby.map((value, index) => (isFree(index) ? 0 : value));
    const compensation = this.solve(multiplyMatrixVector(this.hessian, dropped));
    const start = addScaled(addScaled(nearby, -1, dropped), 1, compensation);
    return this.minimise(start, (gradient) => this.solve(gradient), context);
  }

  /** The derivative of the constrained minimum by normalᵀθ, at the best fit. */
  computeTangent(normal: Float64Array): Float64Array {
    this.setFreeParameters(() => true);
    const direction = this.solve(normal);
    const scale = 1 / dot(direction, normal);
    return direction.map((entry) => scale * entry);
  }

  /** The minimum with normalᵀθ fixed at its value at `start`. Null where it is not reached. */
  fitOnPlane(
    normal: Float64Array,
    start: Float64Array,
    context: TaskContext,
  ): Promise<ConstrainedFit | null> {
    const tangent = this.computeTangent(normal);
    const solveOnPlane = (gradient: Float64Array): Float64Array => {
      const step = this.solve(addScaled(gradient, -dot(tangent, gradient), normal));
      return addScaled(step, -dot(normal, step), tangent);
    };
    return this.minimise(start, solveOnPlane, context);
  }

  private setFreeParameters(isFree: (index: number) => boolean): void {
    const { factor } = this;
    for (const index of factor.indices.filter((index) => !isFree(index))) factor.remove(index);
    const factored = new Set(factor.indices);
    for (let index = 0; index < this.coordinates.size; index++)
      if (isFree(index) && !factored.has(index)) factor.append(index, factor.project(index));
  }

  /** H⁻¹·vector over the free parameters, and 0 at the others. */
  private solve(vector: Float64Array): Float64Array {
    const { factor } = this;
    const [free, solution] = [new Float64Array(factor.indices.length), new Float64Array(vector.length)];
    factor.indices.forEach((index, position) => (free[position] = vector[index]));
    factor.solveUpper(factor.solveLower(free));
    factor.indices.forEach((index, position) => (solution[index] = free[position]));
    return solution;
  }

  private async minimise(
    start: Float64Array,
    solve: (gradient: Float64Array) => Float64Array,
    context: TaskContext,
  ): Promise<ConstrainedFit | null> {
    const { likelihood, coordinates } = this;
    const { coefficients, isConverged } = await refineWithFixedHessian(
      likelihood,
      await evaluateLikelihood(likelihood, coordinates.toBasis(start), 'gradient', context),
      { solve: (gradient) => coordinates.toBasis(solve(coordinates.pullBack(gradient, 1))) },
      { products: this.basisHessian, tolerance: TOLERANCE },
      context,
    );
    if (!isConverged) return null;
    const { loss } = await evaluateLikelihood(likelihood, coefficients, 'loss', context);
    return { theta: coordinates.fromBasis(coefficients), loss };
  }
}
