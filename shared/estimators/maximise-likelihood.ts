import type { TaskContext } from '../base/task-context';
import { selectSourceRows } from '../design/blocks/row-source';
import { getLoss } from '../families/registry';
import type { Design } from '../model/design';
import { drawStratifiedSample } from '../numeric/random';
import { addScaled } from '../numeric/vectors';
import {
  evaluateLikelihood,
  createLikelihood,
  type LossEvaluation,
  type Likelihood,
} from '../objective/likelihood';
import { computeNullLoss, computeNullPredictor } from '../objective/null-model';
import { getPenalty, hasL1Penalty } from '../penalties/registry';
import type { BestFit } from './best-fit';
import { minimiseLasso } from './lasso/lasso-fit';
import {
  computePredictorNorm,
  runNewtonIterations,
  type NewtonIterate,
  type NewtonOptions,
} from './newton-iterations';
import {
  findCompleteSeparation,
  findSeparation,
  verifyCompleteSeparation,
  type Separation,
} from './separation/separation';
import { runFisherScoring, type ScoringResult } from './fisher-scoring';
import { SearchBudget } from '../objective/search-budget';
import { listValidStarts } from '../objective/valid-start';

const MAX_ITERATIONS = 500;
/** An optimum, if one exists, is nearly always reached within this many iterations. */
const MAX_ITERATIONS_BEFORE_SEPARATION_CHECK = 30;
const SAMPLE_ROWS = 32_768;
/** Each gradient of an information part costs rows × terms². Above this, the tolerance is that of many rows. */
const LARGE_INFORMATION_FLOP_COUNT = 1e9;
/** The sample takes runs of consecutive rows, for memory locality. */
const RUN_ROWS = 128;
/** A sample with less curvature along any term, as with a rare class or level, does not represent the full Hessian. */
const MIN_SAMPLE_CURVATURE = 200;

/** What the search needs that depends on how the parameters map to linear predictors. */
export interface OptimumSearch extends Pick<NewtonOptions, 'products' | 'approximateFactor'> {
  /** The null model. */
  start: Float64Array;
  /** Whether a sample of many rows may give a warm start. */
  canSample: boolean;
  findCompleteSeparation?(): Promise<Separation | null>;
  verifyCompleteSeparation(direction: Float64Array): Promise<Separation | null>;
  findSeparation(step: Float64Array): Promise<Separation | null>;
}

const createSinglePredictorSearch = (design: Design, context: TaskContext): OptimumSearch => ({
  start: new Float64Array(design.source.termCount).fill(computeNullPredictor(design), 0, 1),
  products: design.sums.unweightedProducts,
  approximateFactor: design.sums.factor,
  canSample: true,
  findCompleteSeparation: () => findCompleteSeparation(design, context),
  verifyCompleteSeparation: (direction) => verifyCompleteSeparation(design, direction, context),
  findSeparation: (step) => findSeparation(design, step, context),
});

export type Optimum = Pick<BestFit, 'status' | 'iterations'> & {
  point: LossEvaluation;
  separation?: Separation;
  notices?: BestFit['notices'];
  /** Whether the search ended because its `SearchBudget` was exhausted. */
  isStalled?: boolean;
};

const getMeanWeight = ({ sums, rowCount }: Design): number => sums.totalWeight / rowCount;

/** The null model; for many rows, a fit to a sample, with a small ridge penalty in case the sample is separated. */
async function findWarmStart(
  design: Design,
  likelihood: Likelihood,
  search: OptimumSearch,
  context: TaskContext,
): Promise<{ start: Float64Array; lossFraction: number } & Pick<NewtonOptions, 'sampled'>> {
  const { source, rowCount } = design;
  const { start } = search;
  if (rowCount < 4 * SAMPLE_ROWS || !search.canSample) return { start, lossFraction: 1 };

  const runs = drawStratifiedSample(Math.floor(rowCount / RUN_ROWS), SAMPLE_ROWS / RUN_ROWS);
  const rows = new Int32Array(context.threads.allocate(4 * SAMPLE_ROWS));
  for (let index = 0; index < rows.length; index++)
    rows[index] = RUN_ROWS * runs[Math.floor(index / RUN_ROWS)] + (index % RUN_ROWS);
  const fraction = SAMPLE_ROWS / rowCount;
  const sample: Likelihood = {
    ...likelihood,
    source: selectSourceRows(source, rows),
    penalties: likelihood.penalties.map((penalty) => fraction * penalty + 0.05 * getMeanWeight(design)),
    informationPart: undefined,
    budget: undefined,
  };
  const products = search.products.map((product) => fraction * product);
  let last!: NewtonIterate;
  for await (last of runNewtonIterations(sample, start, { products, tolerance: 1 }, context)) {
    if (
      last.decrement < 4 * getMeanWeight(design) ||
      last.iteration === MAX_ITERATIONS_BEFORE_SEPARATION_CHECK
    )
      break;
  }
  const { factor, matrix } = last.hessian!;
  const isRepresentative = start.every(
    (_, term) => matrix.high[term * (start.length + 1)] > MIN_SAMPLE_CURVATURE * getMeanWeight(design),
  );
  return {
    start: addScaled(last.coefficients, -1, last.step),
    sampled: isRepresentative ? { factor, fraction } : undefined,
    lossFraction: last.unpenalisedLoss / (fraction * (await computeNullLoss(design, context))),
  };
}

/** Under separation the step norm does not decrease, although the Newton decrement tends to 0. */
function isDrifting(
  { iteration, decrement, stepNorm, previousStepNorm }: NewtonIterate,
  meanWeight: number,
): boolean {
  const relativeDecrement = decrement / meanWeight;
  return (
    iteration === MAX_ITERATIONS_BEFORE_SEPARATION_CHECK ||
    (stepNorm > 0.7 * Math.max(1, previousStepNorm) &&
      relativeDecrement < 1e-3 &&
      relativeDecrement < 1e-4 * stepNorm ** 2)
  );
}

/** Whether the step norm has stopped decreasing, or is within the rounding error of the outliers' large η. */
function isAtRoundingLimit(
  { coefficients, decrement, stepNorm, previousStepNorm }: NewtonIterate,
  products: Float64Array,
  totalWeight: number,
): boolean {
  if (stepNorm < 1e-4) return stepNorm >= previousStepNorm;
  return decrement < 1e-24 * totalWeight && stepNorm < 1e-12 * computePredictorNorm(coefficients, products);
}

/** Such a loss need not be convex, so each valid start is followed, and the lowest minimum is kept. */
async function maximiseFromValidStart(
  design: Design,
  warmStart: Float64Array | undefined,
  context: TaskContext,
): Promise<Optimum> {
  const starts = warmStart ? [warmStart] : await listValidStarts(design, context);
  if (hasL1Penalty(design.recipe.spec)) return minimiseLasso(design, starts[0], context);
  let best: ScoringResult | undefined;
  const budget = new SearchBudget(design.rowCount);
  for (const start of starts.toReversed()) {
    const result = await runFisherScoring(
      { ...createLikelihood(design), budget },
      start,
      design.sums.unweightedProducts,
      context,
    );
    const margin = result.isConverged && !best?.isConverged ? -1e-9 : 1e-9;
    if (!best || result.point.loss < best.point.loss * (1 - margin)) best = result;
    // With many rows to a parameter, a second minimum is too unlikely to pay for.
    if (best.isConverged && design.rowCount > SAMPLE_ROWS) break;
    if (budget.isExhausted) break;
  }
  return {
    status: best!.isConverged ? 'converged' : 'iteration-limit',
    iterations: best!.iterations,
    point: best!.point,
    isStalled: !best!.isConverged && budget.isExhausted,
  };
}

/** Runs Newton's method until it converges, or until separation is proven. */
export async function maximiseLikelihood(
  design: Design,
  context: TaskContext,
  search = createSinglePredictorSearch(design, context),
  warmStart?: Float64Array,
): Promise<Optimum> {
  const { recipe, sums, rowCount } = design;
  const { products, approximateFactor } = search;
  if (getLoss(recipe.spec).hasUnits) return maximiseFromValidStart(design, warmStart, context);
  if (warmStart) search = { ...search, start: warmStart, canSample: false };
  if (hasL1Penalty(recipe.spec)) return minimiseLasso(design, search.start, context);
  const budget = new SearchBudget(rowCount);
  const likelihood = { ...createLikelihood(design), budget };
  const meanWeight = getMeanWeight(design);
  const { start, lossFraction, sampled } = await findWarmStart(design, likelihood, search, context);
  let mayBeSeparated = !getPenalty(recipe.spec);

  let { findCompleteSeparation } = search;
  /** Runs the linear programme at most once, and only where little of the null model's loss remains. */
  async function tryCompleteSeparation(remainingFraction: number): Promise<Separation | null | undefined> {
    if (!mayBeSeparated || !(remainingFraction < 0.1)) return null;
    const separation = await findCompleteSeparation?.();
    findCompleteSeparation = undefined;
    return separation;
  }

  const early = await tryCompleteSeparation(lossFraction);
  if (early) {
    return {
      status: 'separated',
      iterations: 0,
      point: await evaluateLikelihood(likelihood, early.direction, 'loss', context),
      separation: early,
    };
  }

  // At this step norm the next step is far below rounding error. It also bounds the error of the standard errors.
  const isLarge =
    rowCount >= 4 * SAMPLE_ROWS ||
    (likelihood.informationPart && rowCount * start.length ** 2 > LARGE_INFORMATION_FLOP_COUNT);
  const tolerance = (isLarge ? 1e-9 : 1e-12) * Math.sqrt(rowCount);
  let point!: NewtonIterate;
  for await (point of runNewtonIterations(
    likelihood,
    start,
    { products, tolerance, approximateFactor, sampled },
    context,
  )) {
    const { iteration: iterations, coefficients, step, stepNorm, information } = point;
    const hasFullRank = information!.factor.kept.length === start.length;
    if ((stepNorm <= tolerance || isAtRoundingLimit(point, products, sums.totalWeight)) && hasFullRank) {
      const optimum = { ...point, coefficients: addScaled(coefficients, -1, step) };
      if (getLoss(recipe.spec).computeCurvature) {
        const expected = await evaluateLikelihood(
          likelihood,
          optimum.coefficients,
          'hessian',
          context,
          'expected',
        );
        if (expected.information!.factor.kept.length < start.length) break;
        optimum.information = expected.information;
      }
      return { status: 'converged', iterations, point: optimum };
    }
    if (mayBeSeparated && point.loss < 0.02 * meanWeight) {
      const separation = await search.verifyCompleteSeparation(coefficients);
      if (separation) return { status: 'separated', iterations, point, separation };
    }
    if (mayBeSeparated && findCompleteSeparation && budget.spentFraction > 0.15) {
      const separation = await tryCompleteSeparation(point.loss / (await computeNullLoss(design, context)));
      if (separation) return { status: 'separated', iterations, point, separation };
    }
    // After a stall the linear programme takes seconds, which only a loss that nears 0 justifies.
    const isNearlyExact = budget.isExhausted && point.loss < 0.01 * sums.totalWeight;
    if (mayBeSeparated && (!hasFullRank || isNearlyExact || isDrifting(point, meanWeight))) {
      const separation = await search.findSeparation(step);
      if (separation) return { status: 'separated', iterations, point, separation };
      mayBeSeparated = false;
    }
    if (iterations === MAX_ITERATIONS || stepNorm <= tolerance || budget.isExhausted) break;
  }
  return { status: 'iteration-limit', iterations: point.iteration, point, isStalled: budget.isExhausted };
}
