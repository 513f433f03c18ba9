import type { TaskContext } from '../base/task-context';
import type { ResidualProblem } from '../equation/trust-region';
import type { SymmetricOperator } from '../numeric/symmetric-operator';

/** With more parameters, which only several classes have, the Hessian is formed only where nothing else will do. */
export const MAX_DENSE_PARAMETERS = 600;

/** θ with J(θ) and ∇J(θ). */
export interface CostPoint {
  theta: Float64Array;
  cost: number;
  gradient: Float64Array;
}

/** The part of an `Objective` that least squares and the likelihood implement separately. */
export interface FamilyCost {
  /** Least squares has one Hessian everywhere, and evaluates in p² whatever the row count. */
  readonly isQuadratic: boolean;
  /** With the lasso, J includes Σ l1Weightsⱼ·|θⱼ|, while the gradient and Hessian are those of its smooth part. */
  readonly l1Weights?: Float64Array;
  readonly hasL1Penalty?: boolean;
  /** The approximate number of multiplications in one evaluation. */
  readonly evaluationFlopCount: number;
  evaluate(theta: Float64Array, context: TaskContext): Promise<CostPoint>;
  /** Writes ∇J and returns J. Present where an evaluation is too short to need a checkpoint. */
  readonly evaluateInto?: (theta: Float64Array, gradient: Float64Array) => number;
  /** J of the model with no predictors. */
  readonly nullCost: number;
  /** p × p, row by row. */
  computeHessian(theta: Float64Array, context: TaskContext): Promise<Float64Array>;
  /** H⁻¹∇J at the point, solved as accurately as the data's conditioning needs; null where H is singular. */
  computeNewtonStep(point: CostPoint, context: TaskContext): Promise<Float64Array | null>;
}

/** The cost function as a solver sees it: θ is scaled or raw, and the penalty is included. */
export interface Objective extends FamilyCost {
  readonly isEquation?: boolean;
  readonly hasBounds?: boolean;
  /** Whether `curvatureBound` is only an estimate. */
  readonly isCurvatureEstimated?: boolean;
  /** p, the length of θ. */
  readonly size: number;
  readonly rowCount: number;
  /** Where a run starts by default, if θ = 0 is outside the cost's domain. */
  readonly defaultStart?: Float64Array;
  /**
   * An upper bound on the Hessian: H itself for least squares, XᵀX/4m for logistic. It is an estimate where the loss
   * has no `curvatureBound`.
   */
  readonly curvatureBound: SymmetricOperator;
  /** An upper bound on the curvature of a single row's cost. */
  computeRowCurvatureBound(context: TaskContext): Promise<number>;
  /** The mean gradient of these rows of the design, with the penalty's quadratic part. An information part is not a sum over rows. */
  computeBatchGradient(theta: Float64Array, rows: Int32Array): Float64Array;
  /** Present for an equation: its residuals and their Jacobian, in the solver's coordinates. */
  readonly residuals?: { createProblem(context: TaskContext): ResidualProblem };
  toDataUnits(theta: ArrayLike<number>): Float64Array;
  fromDataUnits(theta: ArrayLike<number>): Float64Array;
}
