import type { TaskContext } from '../base/task-context';
import { computeTermUnit } from '../design/basis';
import { isLeastSquares } from '../families/registry';
import type { Design } from '../model/design';
import { listParameters } from '../model/parameter-layout';
import { multiplyMatrixVector } from '../numeric/square-matrix';
import { addScaled, dot, dotSlices } from '../numeric/vectors';
import { cacheRows } from './gradient-pass';
import { addQuadraticPenalty, createLikelihood, evaluateLikelihood } from './likelihood';
import type { CurvatureKind } from './likelihood-pass';

/** The total loss without any penalty, and its derivatives by the basis coefficients β. */
export interface LossExpansion {
  coefficients: Float64Array;
  loss: number;
  gradient: Float64Array;
  hessian?: Float64Array;
}

/** A loss that is exactly its expansion. */
export type QuadraticLoss = Required<LossExpansion>;

/** The differentiable part of a lasso problem, less any ridge. */
export interface SmoothLoss {
  /** Present where the Hessian is constant. */
  hessian?: Float64Array;
  /** Includes the Hessian if `curvatureKind` is given. */
  expand(
    coefficients: Float64Array,
    context: TaskContext,
    curvatureKind?: CurvatureKind,
  ): Promise<LossExpansion>;
}

function expandQuadraticLoss(quadratic: QuadraticLoss, coefficients: Float64Array): QuadraticLoss {
  const { hessian } = quadratic;
  const offset = addScaled(coefficients, -1, quadratic.coefficients);
  const gradient = addScaled(quadratic.gradient, 1, multiplyMatrixVector(hessian, offset));
  const loss = quadratic.loss + (dot(offset, gradient) + dot(offset, quadratic.gradient)) / 2;
  return { coefficients, loss: Math.max(0, loss), gradient, hessian };
}

/** The loss alone, from the Hessian's lower triangle. */
export function computeQuadraticValue(quadratic: QuadraticLoss, coefficients: Float64Array): number {
  const { hessian, gradient } = quadratic;
  const offset = addScaled(coefficients, -1, quadratic.coefficients);
  return offset.reduce((sum, value, j) => {
    const row = j * offset.length;
    return (
      sum + value * (gradient[j] + dotSlices(hessian, row, offset, 0, j) + (hessian[row + j] * value) / 2)
    );
  }, quadratic.loss);
}

/** Least squares, expanded about the solution in `sums`, where the loss's gradient cancels that of the diagonal. */
export function createQuadraticLoss({ sums }: Design): QuadraticLoss {
  const coefficients = sums.leastSquares!.coefficients.high;
  const diagonal = addScaled(sums.penalties, 1, sums.stabilisers);
  return {
    coefficients,
    loss: sums.leastSquares!.sumOfSquares / 2 - addQuadraticPenalty(diagonal, coefficients),
    gradient: coefficients.map((value, term) => -diagonal[term] * value),
    hessian: sums.products,
  };
}

export const toSmoothLoss = (quadratic: QuadraticLoss): SmoothLoss => ({
  hessian: quadratic.hessian,
  expand: async (coefficients) => expandQuadraticLoss(quadratic, coefficients),
});

/** Reads the rows at each evaluation. */
export function createRowLoss(design: Design): SmoothLoss {
  const likelihood = cacheRows(createLikelihood(design));
  const unpenalised = { ...likelihood, slices: 1 as const, penalties: likelihood.penalties.map(() => 0) };
  return {
    hessian: isLeastSquares(design.recipe.spec) ? design.sums.products : undefined,
    async expand(coefficients, context, curvatureKind) {
      const order = curvatureKind ? 'matrix' : 'gradient';
      const { loss, gradient, matrix } = await evaluateLikelihood(
        unpenalised,
        coefficients,
        order,
        context,
        curvatureKind,
      );
      return { coefficients, loss, gradient, hessian: matrix };
    },
  };
}

/** Least squares needs only its cross-products. */
export const createSmoothLoss = (design: Design): SmoothLoss =>
  isLeastSquares(design.recipe.spec) ? toSmoothLoss(createQuadraticLoss(design)) : createRowLoss(design);

/** For each parameter, the factor from βⱼ to the θⱼ that is penalised; 0 for an intercept or a threshold. */
export const computePenaltyScales = ({
  recipe,
  frame,
  scaling,
}: Pick<Design, 'recipe' | 'frame' | 'scaling'>): Float64Array =>
  Float64Array.from(listParameters(recipe), ({ term, isPenalised }) =>
    isPenalised
      ? (recipe.spec.ridgeOnScaled ? scaling.scales[term] : 1) / computeTermUnit(recipe.terms[term], frame)
      : 0,
  );

/** The penalty ½·Σ quadraticⱼ·βⱼ² + Σ absoluteⱼ·|βⱼ|. */
export interface PenaltyWeights {
  quadratic: Float64Array;
  absolute: Float64Array;
}

export const createPenaltyWeights = (
  scales: Float64Array,
  { ridge, lasso = 0 }: { ridge: number; lasso?: number },
): PenaltyWeights => ({
  quadratic: scales.map((scale) => ridge * scale * scale),
  absolute: scales.map((scale) => lasso * scale),
});

/** `matrix` + diag(`diagonal`). */
export function addDiagonal(matrix: Float64Array, diagonal: Float64Array): Float64Array {
  if (!diagonal.some(Boolean)) return matrix;
  const sum = matrix.slice();
  diagonal.forEach((value, j) => (sum[j * (diagonal.length + 1)] += value));
  return sum;
}
