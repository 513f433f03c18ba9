/** Wald tests of several restrictions at once. Unlike a change in deviance, they can use a robust covariance. */
import type { TaskContext } from '../../base/task-context';
import type { BestFit } from '../../estimators/best-fit';
import {
  computeClassicalCovariance,
  type CovarianceFactor,
  triangulateCovariance,
} from '../../estimators/covariance-factor';
import { appendRows, computeColumnNorm, solveTransposed } from '../../numeric/triangular-factor';
import { addScaled, dot } from '../../numeric/vectors';
import { completeTest, type NestedTest } from './nested-test';
import { type FittedDesign, regressLinearPredictor } from './nesting';

/** A pivot below this fraction of its column's norm marks a singular covariance. */
const PIVOT_TOLERANCE = 1e-10;

/** Maps the coefficients at `indices` to coordinates of unit covariance, which are NaN if theirs is singular. */
async function createWhitener(
  factor: CovarianceFactor,
  indices: number[],
  context: TaskContext,
): Promise<(values: ArrayLike<number>) => Float64Array> {
  const triangle = await triangulateCovariance(factor, indices, context);
  const isRegular = indices.every(
    (_, j) => triangle[j * (indices.length + 1)] > PIVOT_TOLERANCE * computeColumnNorm(triangle, j),
  );
  return (values) =>
    solveTransposed(
      triangle,
      Float64Array.from(indices, (index) => (isRegular ? values[index] : NaN)),
    );
}

/**
 * Tests that θ is 0 at the indices `tested`, given that it is 0 at the indices `assumed`.
 * @param factor of the covariance of θ in the data's units.
 */
export async function testCoefficients(
  fit: BestFit,
  factor: CovarianceFactor,
  { tested, assumed }: Record<'tested' | 'assumed', number[]>,
  context: TaskContext,
): Promise<NestedTest> {
  const whiten = await createWhitener(factor, [...assumed, ...tested], context);
  const scores = whiten(fit.theta).subarray(assumed.length);
  return completeTest(dot(scores, scores), tested.length, fit);
}

/** Tests that the linear predictor of `larger` is one that `smaller`, which must be nested in it, can reproduce. */
export async function testRestriction(
  smaller: FittedDesign,
  { design, fit }: FittedDesign,
  context: TaskContext,
): Promise<NestedTest> {
  const { coefficients } = fit.basis;
  const factor = await computeClassicalCovariance(design, fit, context);
  const whiten = await createWhitener(factor, [...coefficients.keys()], context);
  const mapToLarger = async (point: number[]): Promise<Float64Array> =>
    whiten((await regressLinearPredictor(design, smaller, point, context)).coefficients.high);

  // The smaller model is an affine subspace, and χ² is the squared distance from the estimate to it.
  const origin = smaller.fit.basis.coefficients;
  const mappedOrigin = await mapToLarger(origin);
  const step = Math.hypot(...origin) || 1;
  const points = [];
  for (const [index, value] of origin.entries())
    points.push(await mapToLarger(origin.with(index, value + step)));
  const columns = [...points, whiten(coefficients)].map((point) => addScaled(point, -1, mappedOrigin));
  const distance = appendRows(new Float64Array(columns.length ** 2), columns, coefficients.length).at(-1)!;
  return completeTest(distance ** 2, coefficients.length - origin.length, fit);
}
