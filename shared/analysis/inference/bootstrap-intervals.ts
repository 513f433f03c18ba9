import { DEFAULT_CONFIDENCE_LEVEL } from '../../base/confidence-level';
import { overrideProgress } from '../../base/fixed-progress';
import { ignoreInputError } from '../../base/ignore-input-error';
import type { TaskContext } from '../../base/task-context';
import type { BestFit } from '../../estimators/best-fit';
import { findBestFit } from '../../estimators/find-best-fit';
import { rebuildDesign } from '../../model/rebuild-design';
import type { Design } from '../../model/design';
import { createRandomIntegers } from '../../numeric/random';
import type { Interval } from './coefficients';

export const MAX_BOOTSTRAP_LEVEL = 0.999;
/** Above this fraction of resamples without a fit, the rest no longer represent the sampling distribution. */
const MAX_FAILED_FRACTION = 0.1;

/** 999, or as many as leave five estimates beyond each bound. */
export const countResamples = (level = DEFAULT_CONFIDENCE_LEVEL): number =>
  Math.max(1000, Math.round(10 / (1 - level))) - 1;

/** R's quantile of type 6, which is the order statistic that `boot.ci` takes where (n + 1)p is an integer. */
function computeQuantile(sorted: Float64Array, probability: number): number {
  const position = Math.min(sorted.length - 1, Math.max(0, (sorted.length + 1) * probability - 1));
  const below = sorted[Math.floor(position)];
  return below + (position % 1) * (sorted[Math.ceil(position)] - below);
}

/**
 * Percentile intervals from refits to rows drawn with replacement. The terms keep their knots and levels, so that each
 * coefficient keeps its meaning. `intervals` is null where too many resamples have no estimate of some coefficient.
 */
export async function computeBootstrapIntervals(
  design: Design,
  fit: BestFit,
  seed: number,
  outer: TaskContext,
): Promise<{ intervals: Interval[] | null; failedCount: number }> {
  const { confidenceLevel = DEFAULT_CONFIDENCE_LEVEL } = fit;
  const { rowCount } = design;
  const resampleCount = countResamples(confidenceLevel);
  const estimates: number[][] = [];
  let failedCount = 0;
  const context = overrideProgress(
    outer,
    'Resampling the rows',
    () => (estimates.length + failedCount) / resampleCount,
  );
  const random = createRandomIntegers(seed);
  const rows = new Int32Array(context.threads.allocate(4 * rowCount));
  const drawCounts = new Int32Array(rowCount);
  const refit = async (): Promise<BestFit> =>
    findBestFit(
      await rebuildDesign(design, context, { rows, keepsTerm: (term) => design.recipe.terms.includes(term) }),
      context,
    );

  while (estimates.length + failedCount < resampleCount) {
    // A counting sort keeps the rows ascending, for memory locality.
    drawCounts.fill(0);
    for (let draw = 0; draw < rowCount; draw++) drawCounts[random(rowCount)]++;
    for (let index = 0, position = 0; index < rowCount; index++)
      for (let copy = 0; copy < drawCounts[index]; copy++) rows[position++] = design.rows?.[index] ?? index;
    const result = await ignoreInputError(refit());
    if (result?.status === 'converged' && result.theta.length === fit.theta.length)
      estimates.push(result.theta);
    else if (++failedCount > MAX_FAILED_FRACTION * resampleCount) return { intervals: null, failedCount };
  }
  const tail = (1 - confidenceLevel) / 2;
  const intervals = fit.theta.map((_, index): Interval => {
    const sorted = Float64Array.from(estimates, (theta) => theta[index]).sort();
    return [computeQuantile(sorted, tail), computeQuantile(sorted, 1 - tail)];
  });
  return { intervals, failedCount };
}
