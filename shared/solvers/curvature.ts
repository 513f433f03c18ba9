import type { TaskContext } from '../base/task-context';
import { type Objective, MAX_DENSE_PARAMETERS } from '../objective/objective';
import { addScaled, dot } from '../numeric/vectors';
import { createDenseOperator, type SymmetricOperator } from '../numeric/symmetric-operator';

/** λmax and λmin, the extreme eigenvalues of the Hessian. */
export interface CurvatureRange {
  largest: number;
  /** At least ε·λmax, the resolution of double precision. */
  smallest: number;
}

/** Up to this many terms the result is exact. Beyond, λmax still is, and λmin errs upwards. */
const LANCZOS_STEPS = 64;
/** For a matrix above `MAX_DENSE_PARAMETERS`. That is the curvature bound, of which λmax matters most. */
const LARGE_MATRIX_LANCZOS_STEPS = 24;

/**
 * The extreme eigenvalues of a symmetric matrix, by Lanczos's method with full reorthogonalisation (Golub and Van Loan,
 * Matrix Computations, chapter 10). Each step costs p², whereas a full decomposition of 500 terms would block the
 * engine for seconds.
 */
async function runLanczosIterations(
  multiply: (direction: Float64Array) => Float64Array | Promise<Float64Array>,
  size: number,
  unit: number,
  context: TaskContext,
  maxSteps = LANCZOS_STEPS,
): Promise<CurvatureRange> {
  const { decomposeSymmetric: symmetricEigen } = await import('../numeric/eigen');
  const basis: Float64Array[] = [];
  const images: Float64Array[] = [];
  let next: Float64Array = new Float64Array(size).map((_, j) => Math.sin(1 + j * j));
  while (basis.length < Math.min(size, maxSteps)) {
    for (const earlier of [...basis, ...basis]) next = addScaled(next, -dot(next, earlier), earlier);
    const length = Math.sqrt(dot(next, next));
    if (!(length > Number.EPSILON)) break;
    const direction = next.map((value) => value / length);
    next = (await multiply(direction)).map((value) => value / unit);
    basis.push(direction);
    images.push(next);
    await context.checkpoint('Measuring the curvature', null);
  }
  const projected = basis.flatMap((direction, i) =>
    images.map((image, j) => (dot(direction, image) + dot(basis[j], images[i])) / 2),
  );
  const { values } = symmetricEigen(projected, basis.length);
  return { largest: unit * values[0], smallest: unit * Math.max(values.at(-1)!, Number.EPSILON * values[0]) };
}

const TRIAL_STEP_COUNT = 6;
const MAX_DOUBLINGS = 100;

/** Doubles an estimate of λmax until each of the first steps of descent at α = 1/λmax gives the decrease that a bound would. */
async function backtrackCurvature(
  objective: Objective,
  estimate: number,
  context: TaskContext,
): Promise<number> {
  let point = await objective.evaluate(objective.defaultStart ?? new Float64Array(objective.size), context);
  let largest = estimate;
  for (let stepCount = 0, doublings = 0; stepCount < TRIAL_STEP_COUNT && doublings < MAX_DOUBLINGS;) {
    const next = await objective.evaluate(addScaled(point.theta, -1 / largest, point.gradient), context);
    const requiredDecrease = dot(point.gradient, point.gradient) / (4 * largest);
    if (!(requiredDecrease > 1e-12 * point.cost) || objective.l1Weights) break;
    if (next.cost <= point.cost - requiredDecrease) [point, stepCount] = [next, stepCount + 1];
    else [largest, doublings] = [2 * largest, doublings + 1];
  }
  return largest;
}

function computeEigenvalueRange(
  { multiply, getDiagonal }: SymmetricOperator,
  context: TaskContext,
): Promise<CurvatureRange> {
  const diagonal = getDiagonal();
  const maxSteps = diagonal.length > MAX_DENSE_PARAMETERS ? LARGE_MATRIX_LANCZOS_STEPS : LANCZOS_STEPS;
  // Huber’s loss has no curvature where every residual is large.
  return runLanczosIterations(multiply, diagonal.length, Math.max(...diagonal) || 1, context, maxSteps);
}

export const computeCurvatureRange = (
  matrix: Float64Array,
  size: number,
  context: TaskContext,
): Promise<CurvatureRange> =>
  computeEigenvalueRange(
    createDenseOperator(() => matrix, size),
    context,
  );

/** The eigenvalue range of the Hessian at `theta`. For many parameters, differences of gradients replace the matrix. */
export async function computeCurvatureAt(
  objective: Objective,
  theta: Float64Array,
  context: TaskContext,
): Promise<CurvatureRange> {
  const { size } = objective;
  if (size <= MAX_DENSE_PARAMETERS)
    return computeCurvatureRange(await objective.computeHessian(theta, context), size, context);
  const { largest } = await computeCurvature(objective, context);
  const { gradient } = await objective.evaluate(theta, context);
  const length = 1e-5 / Math.sqrt(largest);
  async function multiply(direction: Float64Array): Promise<Float64Array> {
    const moved = await objective.evaluate(addScaled(theta, length, direction), context);
    return moved.gradient.map((slope, j) => (slope - gradient[j]) / length);
  }
  return runLanczosIterations(multiply, size, largest, context);
}

const cache = new WeakMap<Objective, CurvatureRange>();

/** The eigenvalue range of `objective.curvatureBound`, cached. For least squares it is exact. */
export async function computeCurvature(objective: Objective, context: TaskContext): Promise<CurvatureRange> {
  if (!cache.has(objective)) {
    const range = await computeEigenvalueRange(objective.curvatureBound, context);
    if (objective.isCurvatureEstimated)
      range.largest = await backtrackCurvature(objective, range.largest, context);
    cache.set(objective, range);
  }
  return cache.get(objective)!;
}
