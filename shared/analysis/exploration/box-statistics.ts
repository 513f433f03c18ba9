import type { TaskContext } from '../../base/task-context';
import { forEachSlice } from '../../base/for-each-slice';
import { findFirstIndex } from '../../base/find-first-index';

/** As R's `boxplot.stats`. */
export interface BoxStatistics {
  count: number;
  /** The lower whisker, Tukey's lower hinge, the median, the upper hinge and the upper whisker. NaN for an empty group. */
  levels: number[];
  outlierCount: number;
  /** The index of one point for each distinct outlying value or, of too many, for an even sample that has both extremes. */
  outliers: number[];
}

export const MAX_OUTLIERS = 150;
const PROGRESS_LABEL = 'Summarising the groups';

function summariseSorted(
  sorted: Float64Array,
  transform: (value: number) => number,
): [BoxStatistics, Set<number>] {
  const count = sorted.length;
  const hingeDepth = Math.floor((count + 3) / 2) / 2;
  const [lower, median, upper] = [hingeDepth, (count + 1) / 2, count + 1 - hingeDepth].map(
    (depth) => sorted[Math.floor(depth) - 1] / 2 + sorted[Math.ceil(depth) - 1] / 2,
  );
  const reach = 1.5 * (transform(upper) - transform(lower));
  const start = findFirstIndex(count, (index) => transform(sorted[index]) >= transform(lower) - reach);
  const end = findFirstIndex(count, (index) => transform(sorted[index]) > transform(upper) + reach);
  const outlierCount = start + count - end;
  const sampleSize = Math.min(outlierCount, MAX_OUTLIERS);
  const outlierValues = Array.from({ length: sampleSize }, (_, i) => {
    const rank = Math.round((i * (outlierCount - 1)) / Math.max(1, sampleSize - 1));
    return sorted[rank < start ? rank : end + rank - start];
  });
  const levels = [sorted[start] ?? NaN, lower, median, upper, sorted[end - 1] ?? NaN];
  return [{ count, levels, outlierCount, outliers: [] }, new Set(outlierValues)];
}

/** Points by index. One with a missing value or a group of −1 is skipped. */
export interface GroupedValues {
  count: number;
  groupCount: number;
  getValue(index: number): number;
  getGroup(index: number): number;
}

/** @param transform gives the scale on which the whiskers reach 1.5 box lengths. */
export async function computeBoxStatistics(
  { count, groupCount, getValue, getGroup }: GroupedValues,
  transform: (value: number) => number,
  context: TaskContext,
): Promise<BoxStatistics[]> {
  const groups = new Int32Array(count);
  const sizes = new Int32Array(groupCount);
  const visitPoints = (visit: (index: number) => void): Promise<void> =>
    forEachSlice(count, context, PROGRESS_LABEL, (start, end) => {
      for (let index = start; index < end; index++) if (groups[index] >= 0) visit(index);
    });
  await visitPoints((index) => {
    groups[index] = Number.isNaN(getValue(index)) ? -1 : getGroup(index);
    if (groups[index] >= 0) sizes[groups[index]]++;
  });
  const values = Array.from(sizes, (size) => new Float64Array(size));
  await visitPoints((index) => (values[groups[index]][--sizes[groups[index]]] = getValue(index)));
  const summaries: [BoxStatistics, Set<number>][] = [];
  for (const groupValues of values) {
    summaries.push(summariseSorted(groupValues.sort(), transform));
    await context.checkpoint(PROGRESS_LABEL, summaries.length / groupCount);
  }
  await visitPoints((index) => {
    const [{ levels, outliers }, outlierValues] = summaries[groups[index]];
    const value = getValue(index);
    if ((value < levels[0] || value > levels[4]) && outlierValues.delete(value)) outliers.push(index);
  });
  return summaries.map(([statistics]) => statistics);
}
