import type { TaskContext } from '../../base/task-context';
import type { Design } from '../../model/design';
import { addScaled, computeMaxNorm, dot } from '../../numeric/vectors';
import { createLikelihood, evaluateLikelihood } from '../likelihood';
import { ClassPreconditioner } from './class-preconditioner';

const MAX_ITERATIONS = 200;
/** Of the residual, relative to the gradient, in the preconditioner's norm. */
const TOLERANCE = 1e-3;
/** The maximum change in a basis coefficient, for a difference of gradients. */
const DIFFERENCE_STEP = 1e-7;

/**
 * The Newton step H⁻¹∇ in the basis, by preconditioned conjugate gradients. Differences of gradients stand in for the
 * products with H, which is never formed. Null where H is singular, or so nearly that the iteration fails.
 */
export async function computeConjugateGradientStep(
  design: Design,
  coefficients: Float64Array,
  context: TaskContext,
): Promise<Float64Array | null> {
  const likelihood = createLikelihood(design);
  const computeGradient = async (position: Float64Array): Promise<Float64Array> =>
    (await evaluateLikelihood(likelihood, position, 'gradient', context)).gradient;
  const preconditioner = new ClassPreconditioner(design);
  await preconditioner.update(coefficients, context);
  const gradient = await computeGradient(coefficients);
  let [step, residual, direction] = [
    gradient.map(() => 0) as Float64Array,
    gradient,
    preconditioner.solve(gradient),
  ];
  const initialSquares = dot(residual, direction);
  for (let iteration = 0, squares = initialSquares; iteration < MAX_ITERATIONS; iteration++) {
    if (squares <= TOLERANCE ** 2 * initialSquares) return step;
    const length = DIFFERENCE_STEP / computeMaxNorm(direction);
    const moved = await computeGradient(addScaled(coefficients, length, direction));
    const product = moved.map((slope, j) => (slope - gradient[j]) / length);
    const rate = squares / dot(direction, product);
    if (!(rate > 0 && rate < Infinity)) break;
    [step, residual] = [addScaled(step, rate, direction), addScaled(residual, -rate, product)];
    const preconditioned = preconditioner.solve(residual);
    const nextSquares = dot(residual, preconditioned);
    [direction, squares] = [addScaled(preconditioned, nextSquares / squares, direction), nextSquares];
  }
  return null;
}
