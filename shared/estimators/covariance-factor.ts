import type { TaskContext } from '../base/task-context';
import type { Design } from '../model/design';
import { appendRows } from '../numeric/triangular-factor';
import { createLikelihood, evaluateLikelihood } from '../objective/likelihood';
import type { FittedModel } from './best-fit';
import { createParameterConverter } from './multiclass/class-units';

/** Vectors v in the basis whose Σ vvᵀ is the covariance of the coefficients. Trailing zeros may be omitted. */
export type CovarianceFactor = ArrayLike<number>[];

/** The model must have standard errors. They are HC3 where it `isRobust`. */
export async function computeClassicalCovariance(
  design: Design,
  { basis, dispersion }: FittedModel,
  context: TaskContext,
): Promise<CovarianceFactor> {
  if (basis.whitening)
    return basis.whitening.map((row) => row.map((entry) => entry * Math.sqrt(dispersion!)));
  const coefficients = Float64Array.from(basis.coefficients);
  const { information } = await evaluateLikelihood(
    createLikelihood(design),
    coefficients,
    'hessian',
    context,
  );
  return information!.factor.getInverseRows().map(({ high }) => high);
}

const VECTORS_PER_BLOCK = 32;

/** The upper triangular R, row by row, whose RᵀR is the covariance of the coefficients at `indices`. */
export async function triangulateCovariance(
  factor: CovarianceFactor,
  indices: number[],
  context: TaskContext,
): Promise<Float64Array> {
  const triangle = new Float64Array(indices.length ** 2);
  for (let start = 0; start < factor.length; start += VECTORS_PER_BLOCK) {
    await context.checkpoint('Factorising the covariance', start / factor.length);
    const vectors = factor.slice(start, start + VECTORS_PER_BLOCK);
    const columns = indices.map((index) => Float64Array.from(vectors, (vector) => vector[index] ?? 0));
    appendRows(triangle, columns, vectors.length);
  }
  return triangle;
}

/** The factor of the covariance of θ, in the data's units. */
export const convertCovariance = ({ recipe, basis }: FittedModel, factor: CovarianceFactor): Float64Array[] =>
  factor.map(createParameterConverter({ recipe, frame: basis }));

/** The standard error of a linear combination with these `weights`, in the coordinates of `factor`. */
export const computeCombinationError = (factor: CovarianceFactor, weights: ArrayLike<number>): number =>
  Math.hypot(
    ...factor.map((vector) => {
      let sum = 0;
      for (let index = 0; index < vector.length; index++) sum += vector[index] * weights[index];
      return sum;
    }),
  );
