import type { TaskContext } from '../../base/task-context';
import { evaluateGap } from '../../families/multiclass/ordinal';
import { getFamily } from '../../families/registry';
import type { Design } from '../../model/design';
import { createParameterLayout, type ParameterLayout } from '../../model/parameter-layout';
import { multiplyMatrixVector } from '../../numeric/square-matrix';
import type { SymmetricOperator } from '../../numeric/symmetric-operator';
import type { Coordinates } from '../coordinates';
import { createLikelihood, evaluateLikelihood } from '../likelihood';
import { fitClassNullModel } from './class-null-model';

/** The quadratic form Σ βₖᵀ·products·βₖ over the linear predictors, as a matrix of the parameters. */
export function expandProducts({ predictors, size }: ParameterLayout, products: Float64Array): Float64Array {
  const matrix = new Float64Array(size * size);
  for (const { indices, signs } of predictors)
    for (let i = 0; i < indices.length; i++)
      for (let j = 0; j < indices.length; j++)
        matrix[indices[i] * size + indices[j]] += signs[i] * signs[j] * products[i * indices.length + j];
  return matrix;
}

/**
 * The bound on the Hessian of J, for a loss with `getCurvatureBound`. It is a Kronecker product plus the penalty, so a
 * product with it costs one multiplication by the terms' cross-products for each class, and no matrix of the parameters.
 */
export function createClassCurvatureBound(design: Design, coordinates: Coordinates): SymmetricOperator {
  const { recipe, rowCount } = design;
  const { products, penalties } = design.sums;
  const { termColumns, size } = coordinates;
  const termCount = termColumns.length;
  const classCount = size / termCount;
  const getWeight = (first: number, second: number): number =>
    getFamily(recipe.spec).classLoss!.getCurvatureBound!(first, second, classCount);
  return {
    multiply(theta) {
      const beta = coordinates.toBasis(theta);
      const result = beta.map((value, j) => penalties[j % termCount] * value);
      for (let second = 0; second < classCount; second++) {
        const image = multiplyMatrixVector(
          products,
          beta.subarray(second * termCount, (second + 1) * termCount),
        );
        for (let first = 0; first < classCount; first++) {
          const weight = getWeight(first, second);
          for (let term = 0; term < termCount; term++)
            result[first * termCount + term] += weight * image[term];
        }
      }
      return coordinates.pullBack(result, 1 / rowCount);
    },
    getDiagonal: () =>
      new Float64Array(size).map((_, j) => {
        const [column, classIndex] = [termColumns[j % termCount], Math.floor(j / termCount)];
        let [squares, penalty] = [0, 0];
        for (const { row, value } of column) {
          penalty += penalties[row] * value * value;
          for (const other of column) squares += value * other.value * products[row * termCount + other.row];
        }
        return (getWeight(classIndex, classIndex) * squares + penalty) / rowCount;
      }),
  };
}

/**
 * A bound on the loss's Hessian in the basis, and `maxPerRow` on one row's curvature by η. The gaps between thresholds
 * have no bound, so theirs is twice their curvature in the null model, where they are narrower than in most fits.
 * There is no matrix where `createClassCurvatureBound` applies.
 */
export async function boundClassCurvatures(
  design: Design,
  context: TaskContext,
): Promise<{ createMatrix?(): Float64Array; maxPerRow: number }> {
  const layout = createParameterLayout(design.recipe);
  const { getCurvatureBound } = getFamily(design.recipe.spec).classLoss!;
  if (getCurvatureBound) return { maxPerRow: 0.5 };
  const { coefficients } = fitClassNullModel(design);
  const likelihood = { ...createLikelihood(design), penalties: new Float64Array(layout.size) };
  const { hessian } = await evaluateLikelihood(likelihood, coefficients, 'hessian', context, 'saturated');
  const thresholds = [...coefficients.slice(-layout.predictors.length)];
  const minGap = Math.min(...thresholds.slice(1).map((threshold, k) => threshold - thresholds[k]));
  return {
    createMatrix: () => hessian!.matrix.high.map((entry) => 2 * entry),
    maxPerRow: 0.5 + 4 * evaluateGap(minGap).curvature,
  };
}
