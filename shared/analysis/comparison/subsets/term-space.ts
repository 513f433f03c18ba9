import { InputError } from '../../../base/notice';
import type { TaskContext } from '../../../base/task-context';
import type { BestFit } from '../../../estimators/best-fit';
import { ConstrainedFitter } from '../../../estimators/constrained-fitter';
import { findBestFit } from '../../../estimators/find-best-fit';
import { getFamily, isLeastSquares } from '../../../families/registry';
import { containsTerm, formatTerm, type ListedTerm, listTerms } from '../../../formula/term-list';
import { rebuildDesign } from '../../../model/rebuild-design';
import type { Design } from '../../../model/design';
import type { ModelInfo } from '../../../model/model-info';
import { listParameters } from '../../../model/parameter-layout';
import { computeLikelihoodConstants } from '../../inference/likelihood';
import { computeModelStatistics } from '../../inference/model-statistics';
import { findTestObstacle, type FitScore } from '../nested-test';
import { type Subset, toggleFlags } from './subset';
import { createSweptSubset } from './swept-subset';

/** A model's term list, with the means to fit any subset of it to the model's rows. */
export interface TermSpace {
  terms: ListedTerm[];
  names: string[];
  /** By term: the higher-order terms that contain it. */
  containers: number[][];
  full: Subset;
}

type SubsetScore = FitScore & { theta?: Float64Array };

const MAX_CACHED_SCORES = 10_000;
const MIN_CONSTRAINED_FRACTION = 0.1;

export const createCategoryCheck =
  ({ variables }: ModelInfo) =>
  ({ column }: { column: string }): boolean =>
    variables.some((variable) => variable.column === column && variable.levels);

/** A subset drops columns of the design matrix, as R's `drop1` does, so the other terms keep their coding. */
export async function createTermSpace(
  design: Design,
  fit: BestFit,
  context: TaskContext,
): Promise<TermSpace> {
  const { spec, redundantTerms } = fit.recipe;
  if (spec.equation)
    throw new InputError(
      'no-term-list',
      'An equation has parameters, not terms to add or drop. Hold a parameter fixed, and compare the two models.',
    );
  const terms = listTerms(spec, createCategoryCheck(fit.recipe));
  const constants = await computeLikelihoodConstants(design, context);
  async function scoreFit(subsetFit: BestFit): Promise<FitScore> {
    const { deviance, theta, recipe } = subsetFit;
    const own =
      spec.shape === recipe.spec.shape
        ? constants
        : await computeLikelihoodConstants({ ...design, recipe }, context);
    return {
      deviance,
      logLikelihood: computeModelStatistics(subsetFit, own).logLikelihood ?? NaN,
      size: theta.length,
    };
  }
  const fullScore = await scoreFit(fit);

  async function refitSubset(included: boolean[]): Promise<FitScore> {
    if (!spec.intercept && !included.includes(true))
      return { ...(await scoreFit({ ...fit, deviance: fit.nullDeviance })), size: 0 };
    const subsetDesign = await rebuildDesign(design, context, {
      keepsTerm: ({ group }) => group === undefined || included[group],
    });
    return scoreFit(await findBestFit(subsetDesign, context));
  }

  // Dropping a term can restore one that it made redundant, which only a new design finds.
  const fitter = redundantTerms.length === 0 ? await ConstrainedFitter.create(design, fit, context) : null;
  const groups = listParameters(fit.recipe).map(({ term }) => fit.recipe.terms[term].group);
  const computeKernel = (deviance: number): number =>
    getFamily(spec).computeLogLikelihood(deviance, design.rowCount, design.sums.totalWeight);
  const constant = fullScore.logLikelihood - computeKernel(fit.deviance);
  const computeLogLikelihood = (deviance: number): number => constant + computeKernel(deviance);

  /** @param nearby the θ of a similar subset, from `fitter`. */
  async function scoreSubset(included: boolean[], nearby?: Float64Array): Promise<SubsetScore> {
    const isFree = (index: number): boolean => groups[index] === undefined || included[groups[index]];
    const size = groups.filter((_, index) => isFree(index)).length;
    // A gradient reads every term, so a small subset is quicker on a design of its own.
    const result =
      size > MIN_CONSTRAINED_FRACTION * groups.length &&
      (await fitter?.fitSubset(isFree, nearby ?? fitter.optimum.theta, context));
    if (!result) return refitSubset(included);
    const deviance = fit.deviance + 2 * (result.loss - fitter!.optimum.loss);
    return { deviance, logLikelihood: computeLogLikelihood(deviance), size, theta: result.theta };
  }
  const createKey = (included: boolean[]): string => included.map(Number).join('');
  const scores = new Map<string, SubsetScore>([[createKey(terms.map(() => true)), fullScore]]);
  async function createRefittedSubset(included: boolean[], nearby?: Float64Array): Promise<Subset> {
    const score = scores.get(createKey(included)) ?? (await scoreSubset(included, nearby));
    if (scores.size === MAX_CACHED_SCORES) scores.clear();
    scores.set(createKey(included), score);
    const toggle: Subset['toggle'] = (toggled) =>
      createRefittedSubset(toggleFlags(included, toggled), score.theta);
    async function scoreToggles(toggled: number[]): Promise<FitScore[]> {
      const results: FitScore[] = [];
      for (const term of toggled) results.push(await toggle([term]));
      return results;
    }
    return { ...score, included, toggle, scoreToggles };
  }

  const canSweep = isLeastSquares(spec) && redundantTerms.length === 0 && !findTestObstacle(fit);
  const swept = canSweep && (await createSweptSubset(fit, terms.length, computeLogLikelihood, context));
  return {
    terms,
    names: terms.map((term) => formatTerm(term, spec.predictors)),
    containers: terms.map((term) =>
      [...terms.keys()].filter((other) => terms[other] !== term && containsTerm(terms[other], term)),
    ),
    full: swept || (await createRefittedSubset(terms.map(() => true))),
  };
}
