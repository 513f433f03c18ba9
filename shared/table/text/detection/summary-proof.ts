/** The arithmetic that proves a row to be a summary of others. */
import type { NamedStatistic } from '../../cells/summary-label';

export type SummaryStatistic = 'sum' | 'mean' | NamedStatistic;

export interface NumberColumn {
  values: Float64Array;
  /** Half a unit in the last digit that `row` prints. */
  getTolerance(row: number): number;
}

export interface SummaryProof {
  statistics: SummaryStatistic[];
  /** Roughly the probability that an ordinary row matches as closely. */
  chance: number;
  /** The most values other than 0 that one of the row's numbers summarises. */
  termCount: number;
}

/** The rows from `start` up to `end`, but for those that `isSummary` marks. */
export interface RowCoverage {
  start: number;
  end: number;
  isSummary: Uint8Array;
}

type Moments = Record<'sum' | 'count' | 'nonzeroCount' | 'minimum' | 'maximum', number>;

function computeMoments(values: Float64Array, { start, end, isSummary }: RowCoverage): Moments {
  // Where V8 optimises a loop that is already running, it boxes local doubles, but not an object's fields.
  const moments = { sum: 0, count: 0, nonzeroCount: 0, minimum: Infinity, maximum: -Infinity };
  for (let row = start; row < end; row++) {
    const value = values[row];
    if (isSummary[row] || Number.isNaN(value)) continue;
    moments.sum += value;
    moments.count++;
    if (value !== 0) moments.nonzeroCount++;
    if (value < moments.minimum) moments.minimum = value;
    if (value > moments.maximum) moments.maximum = value;
  }
  return moments;
}

/** The values that `statistic` may have: a variance has two usual denominators. */
function computeStatistic(
  statistic: SummaryStatistic,
  moments: Moments,
  values: Float64Array,
  { start, end, isSummary }: RowCoverage,
): number[] {
  const { sum, count, minimum, maximum } = moments;
  const direct: Partial<Record<SummaryStatistic, number>> = {
    ...moments,
    mean: sum / count,
    range: maximum - minimum,
  };
  if (statistic in direct) return [direct[statistic]!];
  const sorted = values
    .subarray(start, end)
    .filter((value, index) => !isSummary[start + index] && !Number.isNaN(value))
    .sort();
  if (statistic === 'median') return [(sorted[(count - 1) >> 1] + sorted[count >> 1]) / 2];
  const squares = sorted.reduce((total, value) => total + (value - sum / count) ** 2, 0);
  const variances = [squares / (count - 1), squares / count];
  if (statistic === 'variance') return variances;
  return variances.map((variance) => Math.sqrt(statistic === 'standard error' ? variance / count : variance));
}

/** Null unless every number in `row` is one of `statistics` of the covered rows, to the digits printed. */
export function proveSummary(
  columns: NumberColumn[],
  row: number,
  coverage: RowCoverage,
  statistics: SummaryStatistic[],
): SummaryProof | null {
  const proof: SummaryProof = { statistics: [], chance: 1, termCount: 0 };
  for (const { values, getTolerance } of columns) {
    const printed = values[row];
    if (Number.isNaN(printed)) continue;
    const moments = computeMoments(values, coverage);
    const range = Math.max(printed, moments.maximum) - Math.min(printed, moments.minimum);
    const tolerance = getTolerance(row) + 1e-12 * (Math.abs(printed) + range);
    const statistic = statistics.find((name) =>
      computeStatistic(name, moments, values, coverage).some(
        (value) => Math.abs(value - printed) <= tolerance,
      ),
    );
    if (!statistic) return null;
    if (!proof.statistics.includes(statistic)) proof.statistics.push(statistic);
    if (printed === 0) continue;
    proof.chance *= Math.min(1, (2 * tolerance) / range);
    proof.termCount = Math.max(proof.termCount, moments.nonzeroCount);
  }
  return proof.statistics.length > 0 ? proof : null;
}

/** Half a unit in the last digit of a number as it is written, such as 0.05 for "26,0" and 0.005 for "42%". */
export function getPrintedTolerance(text: string, decimalMark: string): number {
  const decimals = text.split(decimalMark)[1]?.match(/^\d*/)![0].length ?? 0;
  const exponent = Number(/\d\.?[eEdD]([-+]?\d+)/.exec(text)?.[1] ?? 0);
  return 0.5 * 10 ** (exponent - decimals - (text.includes('%') ? 2 : 0));
}
