import type { TaskContext } from '../base/task-context';
import { readCrossProducts, ROUNDING_BY_SLICES, type SliceCount } from '../design/blocks/cross-products';
import { sumOverRows } from '../design/blocks/row-pass';
import type { RowSource } from '../design/blocks/row-source';
import { packLowerTriangle } from '../design/blocks/whitening';
import { createCholesky } from '../design/gram/factorise';
import { getLoss, getFamily } from '../families/registry';
import type { Design } from '../model/design';
import type { ModelSpec } from '../model/model-spec';
import { listParameters } from '../model/parameter-layout';
import { factoriseInBlocks } from '../numeric/blocked-cholesky';
import type { Cholesky } from '../numeric/cholesky';
import { DoubleDouble, type DoubleDoubleArray } from '../numeric/double-double';
import type { InformationPart } from '../penalties/penalty';
import { getPenalty } from '../penalties/registry';
import { likelihoodPass, type CurvatureKind, type LikelihoodInput } from './likelihood-pass';
import { classPass } from './multiclass/class-pass';
import type { SearchBudget } from './search-budget';

/** A model's penalised loss, as a function of the basis coefficients β. It is m times J. */
export interface Likelihood {
  source: RowSource;
  spec: ModelSpec;
  slices: SliceCount;
  /** The weights of the penalty's quadratic part. */
  penalties: Float64Array;
  /** Its information part, with ln det I(0). */
  informationPart?: InformationPart & { initialLogDeterminant: number };
  /** Each evaluation adds its cost to this. */
  budget?: SearchBudget;
  /** Replaces the pass that has no Hessian. See `cacheRows`. */
  sumGradient?(coefficients: Float64Array, context: TaskContext): Promise<Float64Array>;
}

export interface FactorisedHessian {
  matrix: DoubleDoubleArray;
  /** Omits any column whose pivot is within rounding error of 0. */
  factor: Cholesky;
  logDeterminant: number;
}

export interface LossEvaluation {
  coefficients: Float64Array;
  /** With the penalty. */
  loss: number;
  unpenalisedLoss: number;
  gradient: Float64Array;
  /** Present where `order` is 'hessian'. */
  hessian?: FactorisedHessian;
  /** Present where `order` is 'matrix': the Hessian of the loss alone, not factorised. */
  matrix?: Float64Array;
  /** The Hessian without the penalty's information part. */
  information?: FactorisedHessian;
}

export const getLikelihoodPass = (spec: ModelSpec): typeof likelihoodPass =>
  getFamily(spec).classLoss ? classPass : likelihoodPass;

export function createLikelihood({ source, sums, recipe }: Design): Likelihood {
  const { spec } = recipe;
  const penalties = Float64Array.from(listParameters(recipe), ({ term }) => sums.penalties[term]);
  const part = getPenalty(spec)?.informationPart;
  const informationPart = part && {
    ...part,
    initialLogDeterminant:
      sums.factor.computeLogDeterminant() + source.termCount * Math.log(getLoss(spec).computeInformation(0)),
  };
  return { source, spec, slices: sums.slices, penalties, informationPart };
}

/** Returns ½·Σ penaltyⱼ·βⱼ², and adds its derivatives to `gradient`. */
export function addQuadraticPenalty(
  penalties: Float64Array,
  coefficients: Float64Array,
  gradient?: Float64Array,
): number {
  let loss = 0;
  for (let term = 0; term < penalties.length; term++) {
    const slope = penalties[term] * coefficients[term];
    loss += (slope * coefficients[term]) / 2;
    if (gradient) gradient[term] += slope;
  }
  return loss;
}

/** Returns the loss in a pass's totals, and writes their gradient. */
export function readTotals(totals: Float64Array, gradient: Float64Array): number {
  for (let term = 0; term < gradient.length; term++)
    gradient[term] = totals[2 * term + 2] + totals[2 * term + 3];
  return totals[0] + totals[1];
}

/** From this size, SIMD repays the start of a runtime. */
const MIN_BLOCKED_SIZE = 256;

async function factoriseHessian(
  totals: Float64Array,
  { penalties, slices, budget }: Likelihood,
  context: TaskContext,
): Promise<FactorisedHessian> {
  const size = penalties.length;
  const matrix = readCrossProducts(totals, 2 * (1 + size), size);
  penalties.forEach((penalty, term) =>
    new DoubleDouble()
      .load(matrix, term * (size + 1))
      .add(penalty)
      .store(matrix, term * (size + 1)),
  );
  const getMinPivot = (term: number): number =>
    Math.max(1e-290, 16 * ROUNDING_BY_SLICES[slices] * matrix.high[term * (size + 1)]);
  budget?.addFlops((slices > 1 ? 12 : 2) * size ** 3);
  const blocked =
    slices === 1 && size >= MIN_BLOCKED_SIZE && (await factoriseInBlocks(matrix, size, getMinPivot, context));
  if (blocked) return { matrix, factor: blocked, logDeterminant: blocked.computeLogDeterminant() };

  const factor = createCholesky(matrix, size, slices);
  let omittedLogDeterminant = 0;
  for (let term = 0; term < size; term++) {
    if (term % 32 === 31) await context.checkpoint('Solving', null);
    const [projection, minPivot] = [factor.project(term), getMinPivot(term)];
    if (projection.residual.high > minPivot) factor.keep(projection);
    else omittedLogDeterminant += Math.log(minPivot);
  }
  return { matrix, factor, logDeterminant: factor.computeLogDeterminant() + omittedLogDeterminant };
}

/** The loss at `coefficients`, with its derivatives up to `order`. */
export async function evaluateLikelihood(
  likelihood: Likelihood,
  coefficients: Float64Array,
  order: 'loss' | 'gradient' | 'matrix' | 'hessian',
  context: TaskContext,
  curvatureKind?: CurvatureKind,
): Promise<LossEvaluation> {
  const { source, spec, slices, penalties, informationPart } = likelihood;
  function sum(options: Pick<LikelihoodInput, 'slices' | 'whitening'>): Promise<Float64Array> {
    const [pass, input] = [
      getLikelihoodPass(spec),
      { source, spec, coefficients, curvatureKind, ...options },
    ];
    const sumCached = !options.slices && !options.whitening && !curvatureKind && likelihood.sumGradient;
    // Loading the rows is about half of a gradient's cost.
    likelihood.budget?.addFlops((source.rowCount * pass.estimateFlops(input)) / (sumCached ? 2 : 1));
    return sumCached ? sumCached(coefficients, context) : sumOverRows(pass, input, context, 'Fitting');
  }
  const gradient = new Float64Array(coefficients.length);
  const needsInformation = order === 'hessian' || informationPart !== undefined;
  const totals = await sum({ slices: needsInformation || order === 'matrix' ? slices : 0 });
  const unpenalisedLoss = readTotals(totals, gradient);
  const information = needsInformation ? await factoriseHessian(totals, likelihood, context) : undefined;
  if (!informationPart || !information) {
    const loss = unpenalisedLoss + addQuadraticPenalty(penalties, coefficients, gradient);
    const size = coefficients.length;
    const matrix = order === 'matrix' ? readCrossProducts(totals, 2 * (1 + size), size).high : undefined;
    return { coefficients, loss, unpenalisedLoss, gradient, matrix, hessian: information, information };
  }

  const loss =
    unpenalisedLoss +
    informationPart.computeValue(information.logDeterminant - informationPart.initialLogDeterminant);
  if (order === 'loss') return { coefficients, loss, unpenalisedLoss, gradient, information };
  const whitening = packLowerTriangle(information.factor.getInverseRows(true).map(({ high }) => high));
  const adjusted = await sum({ slices: order === 'hessian' ? slices : 0, whitening });
  readTotals(adjusted, gradient);
  const hessian = order === 'hessian' ? await factoriseHessian(adjusted, likelihood, context) : undefined;
  return { coefficients, loss, unpenalisedLoss, gradient, hessian, information };
}
