/** Searches of a model's terms that respect marginality: an interaction is present only with the terms it contains. */
import type { FitScore } from './nested-test';
import type { Subset } from './subsets/subset';
import type { TermSpace } from './subsets/term-space';

export interface SearchProblem extends TermSpace {
  /** The criterion's charge for each parameter. */
  charge: number;
  /** 1 without an intercept, where the empty model cannot be fitted. */
  minTermCount: number;
  /** By term: its number of parameters. */
  termSizes: number[];
  /** Reports the fraction of the search that is complete. */
  reportProgress(fraction: number): void;
}

export type VisitedSubset = FitScore & Pick<Subset, 'included'>;

export interface SearchResult {
  visited: VisitedSubset[];
  /** Where a stepwise search stopped: the best change that it declined. */
  declined?: FitScore & { term: number };
}

/** Up to a constant. Infinite for a fit with no likelihood. */
export const computeCriterion = ({ logLikelihood, size }: FitScore, charge: number): number =>
  Number.isNaN(logLikelihood) ? Infinity : charge * size - 2 * logLikelihood;

const detachSubset = ({ deviance, logLikelihood, size, included }: Subset): VisitedSubset => ({
  deviance,
  logLikelihood,
  size,
  included,
});

/** Adds or drops the term that lowers the criterion most until none does, as R's `step` does. */
export async function searchStepwise(problem: SearchProblem, isForward: boolean): Promise<SearchResult> {
  const { containers, full, charge, minTermCount } = problem;
  const terms = [...containers.keys()];
  let current = isForward ? await full.toggle(terms) : full;
  const visited: VisitedSubset[] = [];
  for (let count = isForward ? 0 : terms.length; ; count += isForward ? 1 : -1) {
    const { included } = current;
    if (count >= minTermCount) visited.push(detachSubset(current));
    problem.reportProgress(visited.length / (terms.length + 1));
    const candidates = terms.filter((term) =>
      isForward
        ? !included[term] && terms.every((other) => included[other] || !containers[other].includes(term))
        : included[term] && count > minTermCount && !containers[term].some((other) => included[other]),
    );
    const changes = (await current.scoreToggles(candidates)).map(
      ({ deviance, logLikelihood, size }, index) => ({
        deviance,
        logLikelihood,
        size,
        term: candidates[index],
      }),
    );
    const redundant = changes.filter(({ size }) => size === current.size);
    const [best] = changes
      .filter(({ size }) => size !== current.size)
      .sort((a, b) => computeCriterion(a, charge) - computeCriterion(b, charge) || 0);
    const isImprovement =
      best && (count < minTermCount || computeCriterion(best, charge) < computeCriterion(current, charge));
    const next = (isForward ? undefined : redundant.at(-1)) ?? (isImprovement ? best : undefined);
    if (!next) return { visited, declined: best };
    current = await current.toggle([next.term]);
  }
}

/** One step of an insertion sort, which is quick since each list is nearly in its parent's order. */
function insertSorted(list: number[], value: number, comesAfter: (other: number) => boolean): void {
  let position = list.length;
  for (; position > 0 && comesAfter(list[position - 1]); position--) list[position] = list[position - 1];
  list[position] = value;
}

/**
 * The best subset of each number of terms, by branch and bound on the tree of dropped terms (Gatu and Kontoghiorghes,
 * 2006). A subset's likelihood bounds that of every subset of it.
 */
export async function searchBestSubsets(problem: SearchProblem): Promise<SearchResult> {
  const { containers, full, charge, minTermCount, termSizes } = problem;
  const terms = [...containers.keys()];
  const best: VisitedSubset[] = [];
  const bestCriteria = Array<number>(terms.length + 1).fill(Infinity);
  let coveredCount = 0;

  const interacting = terms.filter((term) => containers[term].length > 0);

  /**
   * Whether some subset of `score`'s `count` terms, less terms of the ascending `sizes`, could be the best of its size.
   * @param bounds from `Subset.boundDrops`.
   */
  function mayImprove(score: FitScore, count: number, sizes: number[], bounds?: number[]): boolean {
    let { size } = score;
    for (let dropped = 0; dropped <= sizes.length && count - dropped >= minTermCount; dropped++) {
      const logLikelihood = bounds ? bounds[dropped] : score.logLikelihood;
      if (!(charge * size - 2 * logLikelihood >= bestCriteria[count - dropped])) return true;
      size -= sizes[sizes.length - 1 - dropped];
    }
    return false;
  }

  async function visitSubset(
    subset: Subset,
    count: number,
    free: number[],
    freeSizes: number[],
  ): Promise<void> {
    const { included } = subset;
    const required: number[] = [];
    for (const term of interacting)
      if (!included[term]) required.push(...containers[term].filter((other) => included[other]));
    const criterion = computeCriterion(subset, charge);
    if (required.length === 0 && criterion < bestCriteria[count]) {
      best[count] = detachSubset(subset);
      bestCriteria[count] = criterion;
    }
    if (!mayImprove(subset, count, freeSizes, subset.boundDrops?.(free))) {
      coveredCount += 2 ** free.length;
      return;
    }
    coveredCount++;
    const scores = await subset.scoreToggles(free);
    // The most useful term heads the largest subtree, which its poor bound then prunes.
    const order: number[] = [];
    for (let index = 0; index < free.length; index++)
      insertSorted(order, index, (other) => scores[other].logLikelihood < scores[index].logLikelihood);
    const [rest, restSizes]: number[][] = [[], []];
    for (const index of order) {
      const term = free[index];
      const isDroppable = (other: number): boolean =>
        !included[other] || other === term || rest.includes(other);
      const isReachable = required.every(isDroppable) && containers[term].every(isDroppable);
      if (isReachable && mayImprove(scores[index], count - 1, restSizes))
        await visitSubset(await subset.toggle([term], rest), count - 1, rest, restSizes);
      else coveredCount += 1 << rest.length;
      rest.push(term);
      insertSorted(restSizes, termSizes[term], (other) => other > termSizes[term]);
    }
    // Pruning removes whole subtrees, so the work grows more like the logarithm of the subsets covered.
    problem.reportProgress(Math.log2(coveredCount) / terms.length);
  }
  await visitSubset(
    full,
    terms.length,
    terms,
    termSizes.toSorted((a, b) => a - b),
  );
  return { visited: best.filter(Boolean) };
}
