/** Summaries of one variable in each group of cases, and tests of whether the groups differ. */
import type { TaskContext } from '../../base/task-context';
import { computeChiSquaredTail, computeFTail } from '../../numeric/distributions';
import { sortIndices } from '../diagnostics/sort-indices';
import { sumValues } from '../../numeric/vectors';
import { type Cases } from './cases';

export interface GroupComparison {
  /** For all the cases, and then for each group: the mean and SD, or the median and the two quartiles. */
  summaries: number[][];
  /** NaN where there is no test. */
  pValue: number;
}

/** The number of cases overall, and then in each group. */
const listSizes = ({ totals }: Cases): number[] => [sumValues(totals), ...totals];

/** Welch's one-way test, as R's `oneway.test`. For two groups it is Welch's t test. */
function testMeans(summaries: number[][], sizes: number[]): number {
  const count = sizes.length;
  const precisions = summaries.map(([, deviation], group) => sizes[group] / deviation ** 2);
  const precision = sumValues(precisions);
  if (count < 2 || !Number.isFinite(precision)) return NaN;
  const centre = sumValues(summaries.map(([mean], group) => precisions[group] * mean)) / precision;
  const between = sumValues(summaries.map(([mean], group) => precisions[group] * (mean - centre) ** 2));
  const correction =
    sumValues(sizes.map((size, group) => (1 - precisions[group] / precision) ** 2 / (size - 1))) /
    (count ** 2 - 1);
  const statistic = between / ((count - 1) * (1 + 2 * (count - 2) * correction));
  return computeFTail(statistic, count - 1, 1 / (3 * correction));
}

/** @param values one for each entry of `cases`. */
export function compareMeans(cases: Cases, values: Float64Array): GroupComparison {
  const { groups, frequencies } = cases;
  const sizes = listSizes(cases);
  // Summing deviations from a group's own value makes the SD of a constant exactly 0.
  const means = sizes.map(() => 0);
  for (let index = 0; index < values.length; index++)
    if (frequencies[index] > 0) means[0] = means[groups[index] + 1] = values[index];
  const sumDeviations = (isSquared: boolean): Float64Array => {
    const sums = new Float64Array(sizes.length);
    for (let index = 0; index < values.length; index++) {
      const group = groups[index] + 1;
      const overall = values[index] - means[0];
      const within = values[index] - means[group];
      sums[0] += frequencies[index] * (isSquared ? overall * overall : overall);
      sums[group] += frequencies[index] * (isSquared ? within * within : within);
    }
    return sums;
  };
  sumDeviations(false).forEach((sum, group) => (means[group] += sum / sizes[group]));
  const summaries = Array.from(sumDeviations(true), (sum, group) => [
    means[group],
    sizes[group] > 1 ? Math.sqrt(sum / (sizes[group] - 1)) : NaN,
  ]);
  return { summaries, pValue: testMeans(summaries.slice(1), cases.totals) };
}

const QUARTILE_PROBABILITIES = [0.5, 0.25, 0.75];

/** Quantiles of R's type 7, with each entry repeated by its frequency, and the Kruskal-Wallis test with ties. */
export async function compareMedians(
  cases: Cases,
  values: Float64Array,
  context: TaskContext,
): Promise<GroupComparison> {
  const { groups, frequencies, totals } = cases;
  const sizes = listSizes(cases);
  const order = await sortIndices(values, context);

  // Case k occupies [k, k + 1) of the cumulative frequency, and a quantile is the mean over a window of width 1.
  const windowStarts = sizes.map((size) => QUARTILE_PROBABILITIES.map((p) => p * Math.max(0, size - 1)));
  const summaries = sizes.map(() => [0, 0, 0]);
  const cumulative = sizes.map(() => 0);
  function addEntry(group: number, value: number, frequency: number): void {
    const [start, width] = [cumulative[group], Math.min(1, sizes[group])];
    const end = (cumulative[group] += frequency);
    for (let k = 0; k < 3; k++) {
      const overlap = Math.min(end, windowStarts[group][k] + width) - Math.max(start, windowStarts[group][k]);
      if (overlap > 0) summaries[group][k] += (overlap / width) * value;
    }
  }

  const rankSums = totals.map(() => 0);
  let rankSquares = 0;
  for (let start = 0, end = 0; start < order.length; start = end) {
    const [value, before] = [values[order[start]], cumulative[0]];
    for (; end < order.length && values[order[end]] === value; end++) {
      addEntry(0, value, frequencies[order[end]]);
      addEntry(groups[order[end]] + 1, value, frequencies[order[end]]);
    }
    const centredRank = (before + cumulative[0] - sizes[0]) / 2;
    rankSquares += (cumulative[0] - before) * centredRank * centredRank;
    for (let index = start; index < end; index++)
      rankSums[groups[order[index]]] += frequencies[order[index]] * centredRank;
  }
  const statistic =
    ((sizes[0] - 1) * sumValues(rankSums.map((sum, group) => sum ** 2 / totals[group]))) / rankSquares;
  const isTested = totals.length > 1 && statistic >= 0 && values[order[0]] !== values[order.at(-1)!];
  return { summaries, pValue: isTested ? computeChiSquaredTail(statistic, totals.length - 1) : NaN };
}

/** Pearson's χ² test, without a continuity correction. `counts` are by level, and then by group. */
export function testCounts(
  counts: number[][],
  totals: number[],
): { pValue: number; minExpectedCount: number } {
  const total = sumValues(totals);
  let [statistic, minExpectedCount] = [0, Infinity];
  for (const row of counts) {
    const levelCount = sumValues(row);
    row.forEach((count, group) => {
      const expected = (levelCount * totals[group]) / total;
      statistic += (count - expected) ** 2 / expected;
      minExpectedCount = Math.min(minExpectedCount, expected);
    });
  }
  const degreesOfFreedom = (counts.length - 1) * (totals.length - 1);
  return {
    pValue: degreesOfFreedom > 0 ? computeChiSquaredTail(statistic, degreesOfFreedom) : NaN,
    minExpectedCount,
  };
}
