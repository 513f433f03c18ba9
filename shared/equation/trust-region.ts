/** Levenberg-Marquardt as a trust-region method (Moré, 1978), with steps projected onto the bounds. */
import {
  appendDamping,
  computeColumnNorm,
  computeReduction,
  solveTransposed,
  solveTriangle,
} from '../numeric/triangular-factor';
import { addScaled, dot } from '../numeric/vectors';

export interface Linearisation {
  theta: Float64Array;
  /** The triangular factor of [J r]: the Jacobian of the curve, and the residuals, each times √weight. */
  triangle: Float64Array;
  /** |r|². Infinite where the equation or a derivative is undefined in any row. */
  squares: number;
}

export interface ResidualProblem {
  lower: Float64Array;
  upper: Float64Array;
  /** The approximate number of multiplications in one linearisation. */
  flopCount: number;
  linearise(theta: Float64Array): Promise<Linearisation>;
}

/** A damping that makes an element of the step 0. */
const PINNING_DAMPING = 1e140;
/** A step is accepted if it achieves this fraction of the reduction that the linearisation predicts. */
const MIN_GAIN_RATIO = 1e-4;
const MAX_REJECTIONS = 40;

const computeScaledNorm = (vector: Float64Array, scales: Float64Array): number =>
  Math.sqrt(vector.reduce((sum, value, j) => sum + (value * scales[j]) ** 2, 0));

export const clampToBounds = (
  { lower, upper }: Pick<ResidualProblem, 'lower' | 'upper'>,
  theta: Float64Array,
): Float64Array => theta.map((value, j) => Math.min(upper[j], Math.max(lower[j], value)));

/** Jᵀr, which is −m∇J. */
function computeDescentDirection({ theta, triangle }: Linearisation): Float64Array {
  const order = theta.length + 1;
  return theta.map((_, j) => {
    let sum = 0;
    for (let i = 0; i <= j; i++) sum += triangle[i * order + j] * triangle[i * order + order - 1];
    return sum;
  });
}

/** Whether each parameter lies on a bound that descent would cross. */
export function listActiveBounds({ lower, upper }: ResidualProblem, point: Linearisation): boolean[] {
  return Array.from(computeDescentDirection(point), (slope, j) =>
    slope > 0 ? point.theta[j] >= upper[j] : point.theta[j] <= lower[j],
  );
}

/** The triangle of the problem in which the parameters on active bounds cannot move. */
function pinActiveBounds(problem: ResidualProblem, point: Linearisation): Float64Array {
  const isActive = listActiveBounds(problem, point);
  if (!isActive.includes(true)) return point.triangle;
  return appendDamping(
    point.triangle,
    Float64Array.from(isActive, (active) => (active ? PINNING_DAMPING : 0)),
  );
}

/** (JᵀJ)⁻¹Jᵀr, by QR. */
export const computeGaussNewtonStep = (problem: ResidualProblem, point: Linearisation): Float64Array =>
  solveTriangle(pinActiveBounds(problem, point));

export class TrustRegion {
  /** λ in the last step. It is 0 where the Gauss-Newton step lay within the region. */
  damping = 0;
  /** The trial points evaluated so far. */
  evaluationCount = 0;
  private radius = NaN;
  private readonly columnNorms: Float64Array;

  /** @param fixedScales D in the region |D·step| ≤ radius; by default the largest norms of J's columns so far. */
  constructor(
    private readonly problem: ResidualProblem,
    private readonly fixedScales?: Float64Array,
  ) {
    this.columnNorms = new Float64Array(problem.lower.length);
  }

  /** The next point, or null where the predicted reduction is below `tolerance` times the sum of squares. */
  async advance(point: Linearisation, tolerance: number): Promise<Linearisation | null> {
    const { problem, columnNorms } = this;
    columnNorms.forEach((norm, j) => (columnNorms[j] = Math.max(norm, computeColumnNorm(point.triangle, j))));
    const scales = this.fixedScales ?? columnNorms.map((norm) => norm || 1);
    this.radius ||= computeScaledNorm(point.theta, scales) || 1;
    const triangle = pinActiveBounds(problem, point);
    for (let rejectionCount = 0; rejectionCount < MAX_REJECTIONS; rejectionCount++) {
      const step = this.solveSubproblem(triangle, scales);
      if (!(computeReduction(point.triangle, step) > tolerance * point.squares)) return null;
      const theta = clampToBounds(problem, addScaled(point.theta, 1, step));
      const predicted = computeReduction(point.triangle, addScaled(theta, -1, point.theta));
      const trial = await problem.linearise(theta);
      this.evaluationCount++;
      const gainRatio = predicted > 0 ? (point.squares - trial.squares) / predicted : 0;
      const length = computeScaledNorm(step, scales);
      if (gainRatio < 0.25) this.radius = (gainRatio < 0 ? 0.25 : 0.5) * length;
      else if (gainRatio > 0.75) this.radius = Math.max(this.radius, 2 * length);
      if (gainRatio > MIN_GAIN_RATIO) return trial;
    }
    return null;
  }

  /** Finds λ by Newton's method on 1 / |D·step(λ)|, within a bracket, until the step has about the radius's length. */
  private solveSubproblem(triangle: Float64Array, scales: Float64Array): Float64Array {
    let [low, high, damping] = [0, Infinity, 0];
    for (let iteration = 0; ; iteration++) {
      const root = Math.sqrt(damping);
      const damped = damping
        ? appendDamping(
            triangle,
            scales.map((scale) => root * scale),
          )
        : triangle;
      const step = solveTriangle(damped);
      const length = computeScaledNorm(step, scales);
      const excess = length / this.radius - 1;
      this.damping = damping;
      if ((excess < 0.1 && (damping === 0 || excess > -0.1)) || iteration === 30) return step;
      if (excess < 0) high = damping;
      else low = damping;
      const slope = solveTransposed(
        damped,
        step.map((value, j) => (value / length) * scales[j] ** 2),
      );
      damping += excess / dot(slope, slope);
      if (!(damping > low && damping < high))
        damping = high < Infinity ? Math.max(1e-3 * high, Math.sqrt(low * high)) : 1e3 * low || 1e-12;
    }
  }
}

export interface MinimisationOptions {
  scales?: Float64Array;
  tolerance: number;
  maxIterations: number;
}

export interface LocalMinimum extends Linearisation {
  iterations: number;
}

export async function minimiseSquares(
  problem: ResidualProblem,
  start: Linearisation,
  { scales, tolerance, maxIterations }: MinimisationOptions,
): Promise<LocalMinimum> {
  const region = new TrustRegion(problem, scales);
  let [point, iterations] = [start, 0];
  for (; iterations < maxIterations && point.squares < Infinity; iterations++) {
    const next = await region.advance(point, tolerance);
    if (!next) break;
    point = next;
  }
  return { ...point, iterations };
}

const MAX_REFINEMENTS = 200;
/** Where a linearisation costs more than this, a relative step below `FINAL_STEP_TOLERANCE` is taken without another. */
const COSTLY_FLOP_COUNT = 1e8;
const FINAL_STEP_TOLERANCE = 1e-9;

/**
 * Takes Gauss-Newton steps until θ stops moving. Near a minimum the sum of squares is flat to rounding while θ has
 * only half its digits, so progress is measured by the step's image |J·step|, which shrinks linearly.
 */
export async function refineMinimum(problem: ResidualProblem, start: LocalMinimum): Promise<LocalMinimum> {
  let [point, step] = [start, computeGaussNewtonStep(problem, start)];
  for (let count = 0; count < MAX_REFINEMENTS; count++) {
    const theta = clampToBounds(problem, addScaled(point.theta, 1, step));
    const isWithin = (tolerance: number): boolean =>
      step.every((value, j) => Math.abs(value) <= tolerance * Math.abs(theta[j]));
    if (isWithin(1e-13)) break;
    const isCostSettled = computeReduction(point.triangle, step) <= Number.EPSILON * point.squares;
    if (problem.flopCount > COSTLY_FLOP_COUNT && isCostSettled && isWithin(FINAL_STEP_TOLERANCE))
      return { ...point, theta };
    const next = await problem.linearise(theta);
    if (next.squares === Infinity) break;
    const nextStep = computeGaussNewtonStep(problem, next);
    if (!(computeReduction(next.triangle, nextStep) < computeReduction(point.triangle, step))) break;
    if (next.squares > 1.01 * point.squares) break;
    [point, step] = [{ ...next, iterations: point.iterations + 1 }, nextStep];
  }
  return point;
}
