import type { TaskContext } from '../base/task-context';
import type { Cholesky } from '../numeric/cholesky';
import { addScaled, dot } from '../numeric/vectors';
import { cacheRows } from '../objective/gradient-pass';
import { evaluateLikelihood, type LossEvaluation, type Likelihood } from '../objective/likelihood';
import { takeDampedStep } from '../solvers/damped-step';
import { getDiagonal, multiplyMatrixVector } from '../numeric/square-matrix';

interface NewtonStep {
  /** H⁻¹∇, which is to be subtracted. */
  step: Float64Array;
  /** The Newton decrement ∇ᵀH⁻¹∇: twice the predicted decrease in loss. */
  decrement: number;
  /** The Euclidean norm of the step's change in η over all rows, which bounds the change in any one row. */
  stepNorm: number;
}

export interface NewtonIterate extends LossEvaluation, NewtonStep {
  iteration: number;
  previousStepNorm: number;
}

export interface NewtonOptions {
  /** UᵀU. */
  products: Float64Array;
  /** The `stepNorm` at which the caller stops. */
  tolerance: number;
  /** The factor of some matrix that is roughly proportional to the Hessian. */
  approximateFactor?: Cholesky;
  /** Where the start is a fit to a sample: the factor of the sample's Hessian, and its fraction of the rows. */
  sampled?: { factor: Cholesky; fraction: number };
}

/** From this many terms, a Hessian costs so many gradients that reusing it converges sooner. */
const MIN_TERMS_FOR_REUSE = 64;
/** After a step whose root-mean-square change in η is below this, the Hessian is reused. */
const SHORT_STEP = 0.02;
const STEPS_WITH_BOUNDED_HESSIAN = 5;
const MAX_REUSES = 30;
/** 1, 1/2!, 1/3!, …: each trial costs a pass, and a step can overshoot by many orders of magnitude. */
const STEP_LENGTHS = [1];
while (STEP_LENGTHS.length <= 20) STEP_LENGTHS.push(STEP_LENGTHS.at(-1)! / (STEP_LENGTHS.length + 1));

const hasManyTerms = ({ penalties }: Likelihood): boolean => penalties.length >= MIN_TERMS_FOR_REUSE;

/** |Uβ|, from UᵀU. */
export function computePredictorNorm(coefficients: Float64Array, products: Float64Array): number {
  const squares = dot(coefficients, multiplyMatrixVector(products, coefficients));
  return Math.sqrt(Math.abs(squares));
}

const measureStep = (
  step: Float64Array,
  { gradient }: LossEvaluation,
  products: Float64Array,
): NewtonStep => ({
  step,
  decrement: dot(gradient, step),
  stepNorm: computePredictorNorm(step, products),
});

/** With many terms, the information stands in for the Hessian of an information part, which would cost a further pass. */
async function evaluateWithHessian(
  likelihood: Likelihood,
  coefficients: Float64Array,
  context: TaskContext,
): Promise<LossEvaluation> {
  const order = likelihood.informationPart && hasManyTerms(likelihood) ? 'gradient' : 'hessian';
  const point = await evaluateLikelihood(likelihood, coefficients, order, context);
  return { ...point, hessian: point.hessian ?? point.information };
}

/**
 * Backtracks along the step until the loss decreases. Null where no length is accepted.
 * @param order of the full step. A shortened one is likely to be rejected too, so it gets no Hessian.
 */
const reduceLoss = (
  likelihood: Likelihood,
  from: LossEvaluation,
  { step, stepNorm }: NewtonStep,
  order: 'gradient' | 'hessian',
  context: TaskContext,
): Promise<{ point: LossEvaluation; passes: number } | null> =>
  takeDampedStep(
    from.coefficients,
    step,
    (coefficients, length) =>
      evaluateLikelihood(likelihood, coefficients, length === 1 ? order : 'gradient', context),
    // The curvature hardly changes over a short step, so the loss falls even where rounding hides that.
    (trial, length) =>
      trial.loss <= from.loss * (1 + 1e-14) || (length * stepNorm < 0.01 && Number.isFinite(trial.loss)),
    STEP_LENGTHS,
  );

/**
 * Iterates with gradients only, correcting a stale `factor` by the two-loop recursion of limited-memory BFGS.
 * @param previous the point whose step led to `start`, if the same factor produced that step.
 */
export async function refineWithFixedHessian(
  likelihood: Likelihood,
  start: LossEvaluation,
  factor: Pick<Cholesky, 'solve'>,
  { products, tolerance }: NewtonOptions,
  context: TaskContext,
  previous?: LossEvaluation & NewtonStep,
): Promise<{ coefficients: Float64Array; isConverged: boolean }> {
  const history: { move: Float64Array; gradientChange: Float64Array; curvature: number }[] = [];
  const applyInverseHessian = (vector: Float64Array, depth: number): Float64Array => {
    if (depth < 0) {
      const latest = history.at(-1);
      const scale = latest
        ? latest.curvature / dot(latest.gradientChange, factor.solve(latest.gradientChange))
        : 1;
      return factor.solve(vector).map((entry) => scale * entry);
    }
    const { move, gradientChange, curvature } = history[depth];
    const projection = dot(move, vector) / curvature;
    const inner = applyInverseHessian(addScaled(vector, -projection, gradientChange), depth - 1);
    return addScaled(inner, projection - dot(gradientChange, inner) / curvature, move);
  };

  /** Returns false where the loss is not convex between the points. */
  function addToHistory(from: LossEvaluation, to: LossEvaluation): boolean {
    const move = addScaled(to.coefficients, -1, from.coefficients);
    const gradientChange = addScaled(to.gradient, -1, from.gradient);
    const curvature = dot(move, gradientChange);
    if (curvature > 0) history.push({ move, gradientChange, curvature });
    return curvature > 0;
  }

  if (previous) addToHistory(previous, start);
  let previousStepNorm = previous?.stepNorm ?? 0;
  for (let point = start, firstStepCurvature = 0; ;) {
    // The gradient of an information part brings a fresh factor with it.
    factor = (hasManyTerms(likelihood) && point.information?.factor) || factor;
    const step = measureStep(applyInverseHessian(point.gradient, history.length - 1), point, products);
    const stepCurvature = step.decrement / step.stepNorm ** 2;
    firstStepCurvature ||= stepCurvature;
    // Convergence is linear, so the next step's norm can be extrapolated without evaluating it.
    const shrinkage = Math.min(1, (2 * step.stepNorm) / previousStepNorm) || 1;
    if (Number.isFinite(point.loss) && shrinkage * step.stepNorm < tolerance / 2)
      return { coefficients: addScaled(point.coefficients, -1, step.step), isConverged: true };
    // Where the loss has flattened, as under separation, only a fresh Hessian can be trusted.
    const next =
      history.length < MAX_REUSES &&
      stepCurvature > 1e-3 * firstStepCurvature &&
      (await reduceLoss(likelihood, point, step, 'gradient', context));
    if (!next || !addToHistory(point, next.point))
      return { coefficients: (next ? next.point : point).coefficients, isConverged: false };
    point = next.point;
    previousStepNorm = step.stepNorm;
  }
}

/**
 * A start for Firth's method, by a ridge penalty whose gradient needs no Hessian. With mean leverage h, the gradient of
 * Firth's penalty is about h·UᵀUβ / (4 + 2·mean η²), so the ridge weights are revised as η becomes known.
 */
async function approximateByRidge(
  likelihood: Likelihood,
  start: Float64Array,
  factor: Pick<Cholesky, 'solve'>,
  products: Float64Array,
  context: TaskContext,
): Promise<Float64Array> {
  const { rowCount } = likelihood.source;
  for (const tolerance of [10, 1, 0.1]) {
    const weight = start.length / (4 * rowCount + 2 * computePredictorNorm(start, products) ** 2);
    const penalties = getDiagonal(products, start.length).map((squares) => weight * squares);
    const ridge = { ...likelihood, penalties, informationPart: undefined };
    const point = await evaluateLikelihood(ridge, start, 'gradient', context);
    start = (await refineWithFixedHessian(ridge, point, factor, { products, tolerance }, context))
      .coefficients;
  }
  return start;
}

/** Improves `start` with an approximate Hessian before computing the first exact one. */
async function findFirstIterate(
  likelihood: Likelihood,
  start: Float64Array,
  options: NewtonOptions,
  context: TaskContext,
): Promise<LossEvaluation> {
  const { sampled, products } = options;
  const sampledFactor = sampled && {
    solve: (gradient: Float64Array) =>
      sampled.factor.solve(gradient).map((entry) => sampled.fraction * entry),
  };
  const approximateFactor = options.approximateFactor ?? sampledFactor;
  if (hasManyTerms(likelihood) && approximateFactor && likelihood.informationPart) {
    start = await approximateByRidge(likelihood, start, approximateFactor, products, context);
  } else if (hasManyTerms(likelihood) && approximateFactor) {
    const point = await evaluateLikelihood(likelihood, start, 'gradient', context);
    start = (await refineWithFixedHessian(likelihood, point, approximateFactor, options, context))
      .coefficients;
  } else if (sampledFactor && !likelihood.informationPart) {
    const point = await evaluateLikelihood(likelihood, start, 'gradient', context);
    const step = sampledFactor.solve(point.gradient);
    const next = await reduceLoss(likelihood, point, measureStep(step, point, products), 'hessian', context);
    if (next?.point.hessian) return next.point;
    start = next?.point.coefficients ?? start;
  }
  return evaluateWithHessian(likelihood, start, context);
}

/**
 * Newton's method for the best fit. Unlike the solver that students watch, it works in the basis, takes the
 * Hessian in the same pass as the gradient, keeps no trace, and leaves stopping to the caller.
 */
export async function* runNewtonIterations(
  likelihood: Likelihood,
  start: Float64Array,
  options: NewtonOptions,
  context: TaskContext,
): AsyncGenerator<NewtonIterate, void> {
  const { products, tolerance, sampled } = options;
  const rootRows = Math.sqrt(likelihood.source.rowCount);
  let point = await findFirstIterate(likelihood, start, options, context);

  for (let iteration = 0, previousStepNorm = Infinity; ; iteration++) {
    const { factor } = point.hessian!;
    const step = measureStep(factor.solve(point.gradient), point, products);
    yield { ...point, ...step, iteration, previousStepNorm };

    // Convergence is quadratic. Where the next error is just above `tolerance`, gradient steps remove it.
    const change = step.stepNorm / rootRows;
    const isNearTolerance = sampled && change < SHORT_STEP && change * step.stepNorm > tolerance;
    // The Hessian of an information part is only a bound, so Newton steps alone converge linearly.
    const reusesHessian =
      hasManyTerms(likelihood) ||
      (likelihood.informationPart ? iteration >= STEPS_WITH_BOUNDED_HESSIAN : isNearTolerance);
    const next = await reduceLoss(likelihood, point, step, reusesHessian ? 'gradient' : 'hessian', context);
    if (!next) return;
    likelihood.budget?.recordStep(next.passes > 1);
    // A damped step foretells many gradients, which justify the memory.
    if (next.passes > 1 && hasManyTerms(likelihood) && !likelihood.sumGradient)
      likelihood = cacheRows(likelihood);
    const { coefficients } = reusesHessian
      ? await refineWithFixedHessian(likelihood, next.point, factor, options, context, { ...point, ...step })
      : next.point;
    point = next.point.hessian ? next.point : await evaluateWithHessian(likelihood, coefficients, context);
    previousStepNorm = step.stepNorm;
  }
}
