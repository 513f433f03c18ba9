import type { TaskContext } from '../../base/task-context';
import { Cholesky } from '../../numeric/cholesky';
import { addScaled, dot } from '../../numeric/vectors';

export type NumberPair = [number, number];

/** An affine plane in parameter space: the point (x, y) is `anchor` + (x − centre₀)·u + (y − centre₁)·v. */
export interface Plane {
  /** The optimum. */
  anchor: number[];
  centre: NumberPair;
  u: number[];
  v: number[];
}

/** A plane and the projection of θ onto it: x = centre₀ + dualBasis₀·(θ − anchor), and y likewise. */
export interface PlaneProjection {
  plane: Plane;
  dualBasis: [Float64Array, Float64Array];
}

const PATH_SAMPLES = 40;

const createUnitVector = (size: number, index: number): Float64Array =>
  new Float64Array(size).map((_, j) => +(j === index));

export const getThetaOnPlane = ({ anchor, centre, u, v }: Plane, x: number, y: number): number[] =>
  anchor.map((value, j) => value + (x - centre[0]) * u[j] + (y - centre[1]) * v[j]);

export function projectOntoPlane(
  { plane, dualBasis }: PlaneProjection,
  theta: ArrayLike<number>,
): NumberPair {
  const offset = Float64Array.from(plane.anchor, (value, j) => theta[j] - value);
  return [plane.centre[0] + dot(dualBasis[0], offset), plane.centre[1] + dot(dualBasis[1], offset)];
}

/** Two elements of θ vary, and the others stay at the optimum. */
export function createSlicePlane(optimum: Float64Array, pair: NumberPair): PlaneProjection {
  const [u, v] = pair.map((index) => createUnitVector(optimum.length, index));
  const centre: NumberPair = [optimum[pair[0]], optimum[pair[1]] ?? 0];
  return { plane: { anchor: [...optimum], centre, u: [...u], v: [...v] }, dualBasis: [u, v] };
}

/** Factors the Hessian block of the parameters not in `pair`. Its `solve` changes only those. */
export async function factorOtherParameters(
  hessian: Float64Array,
  size: number,
  pair: NumberPair,
  context: TaskContext,
): Promise<Cholesky> {
  const factor = new Cholesky({ high: hessian, low: new Float64Array(hessian.length) }, size, false);
  for (let j = 0; j < size; j++) {
    if (j % 32 === 31) await context.checkpoint('Re-optimising the other terms', j / size);
    if (pair.includes(j)) continue;
    const projection = factor.project(j);
    if (projection.residual.high > 1e-14 * hessian[j * size + j]) factor.keep(projection);
  }
  return factor;
}

/** The plane on which the other parameters change with `pair` by −H⁻¹ₒₒHₒₚ, which profiles a quadratic cost exactly. */
export async function createProfilePlane(
  optimum: Float64Array,
  pair: NumberPair,
  hessian: Float64Array,
  context: TaskContext,
): Promise<PlaneProjection & { isIllConditioned: boolean }> {
  const size = optimum.length;
  const { plane, dualBasis } = createSlicePlane(optimum, pair);
  const factor = await factorOtherParameters(hessian, size, pair, context);
  const [u, v] = pair.map((index, axisIndex) => [
    ...addScaled(dualBasis[axisIndex], -1, factor.solve(hessian.slice(index * size, (index + 1) * size))),
  ]);
  // The curvature along each axis is a Schur complement, which cancellation can reduce to rounding error.
  const isBelowRoundingError = (index: number, axisIndex: number): boolean =>
    !(
      dot(hessian.subarray(index * size, (index + 1) * size), Float64Array.from(axisIndex ? v : u)) >
      1e-11 * hessian[index * size + index]
    );
  return {
    plane: { ...plane, u, v },
    dualBasis,
    isIllConditioned: factor.kept.length < size - 2 || pair.some(isBelowRoundingError),
  };
}

/** Resamples a path uniformly by arc length, so that its many short final steps have little weight. */
function resampleByArcLength(path: Float64Array[]): Float64Array[] {
  const segments = path.slice(1).map((point, i) => addScaled(point, -1, path[i]));
  const lengths = segments.map((stride) => Math.sqrt(dot(stride, stride)));
  const spacing = lengths.reduce((sum, length) => sum + length, 0) / PATH_SAMPLES;
  const points = [path[0]];
  let nextDistance = spacing;
  lengths.forEach((length, i) => {
    for (; nextDistance < length && spacing > 0; nextDistance += spacing)
      points.push(addScaled(path[i], nextDistance / length, segments[i]));
    nextDistance -= length;
  });
  return points;
}

/** The plane through the optimum that is nearest to a path: its first two principal components. */
export async function createPrincipalPlane(
  optimum: Float64Array,
  path: Float64Array[],
): Promise<PlaneProjection & { explainedFraction: number }> {
  const { decomposeSymmetric: symmetricEigen } = await import('../../numeric/eigen');
  const size = optimum.length;
  const offsets = resampleByArcLength(path.map((theta) => addScaled(theta, -1, optimum)));
  const { values, vectors } = symmetricEigen(
    offsets.flatMap((a) => offsets.map((b) => dot(a, b))),
    offsets.length,
  );
  const components = vectors
    .filter((_, k) => k < 2 && values[k] > 1e-12 * values[0])
    .map((weights) =>
      offsets.reduce((sum, offset, i) => addScaled(sum, weights[i], offset), new Float64Array(size)),
    );

  // A path of rank below 2 is completed to a basis with coordinate axes, by Gram–Schmidt.
  const basis: Float64Array[] = [];
  for (const candidate of [
    ...components,
    createUnitVector(size, 0),
    createUnitVector(size, 1),
    createUnitVector(size, 2),
  ]) {
    const orthogonalPart = basis.reduce(
      (remainder, unit) => addScaled(remainder, -dot(remainder, unit), unit),
      candidate,
    );
    const length = Math.sqrt(dot(orthogonalPart, orthogonalPart));
    const sign = dot(orthogonalPart, offsets[0]) > 0 ? -1 : 1;
    if (length > 0.1 * Math.sqrt(dot(candidate, candidate)))
      basis.push(orthogonalPart.map((value) => (sign * value) / length));
  }
  const [u, v] = basis;
  const total = values.reduce((sum, value) => sum + value, 0);
  return {
    plane: { anchor: [...optimum], centre: [0, 0], u: [...u], v: [...v] },
    dualBasis: [u, v],
    explainedFraction: total > 0 ? Math.min(1, (values[0] + (values[1] ?? 0)) / total) : 1,
  };
}
