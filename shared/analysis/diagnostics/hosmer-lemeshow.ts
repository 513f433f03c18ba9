import { findFirstIndex } from '../../base/find-first-index';
import { formatNumber, formatQuantity } from '../../base/format';
import { computeChiSquaredTail } from '../../numeric/distributions';
import { formatPValue } from '../inference/format-statistics';
import type { Measure } from '../inference/measures';
import type { ScoreRanking } from './classification';

export interface HosmerLemeshowTest {
  statistic: number;
  df: number;
  pValue: number;
  groupCount: number;
}

const GROUP_COUNT = 10;

/**
 * Groups the rows at the deciles of their fitted probability, as R's `cut` and `quantile` would. Null where ties
 * leave no degree of freedom, or a group's probability rounds to 0 or 1.
 * @param isHeldOut whether the rows took no part in the fit, which then costs no degrees of freedom.
 */
export function computeHosmerLemeshowTest(
  { scores, positivesBelow, negativesBelow, expectedBelow }: ScoreRanking,
  isHeldOut: boolean,
): HosmerLemeshowTest | null {
  const getSizeBelow = (index: number): number => positivesBelow[index] + negativesBelow[index];
  const total = getSizeBelow(scores.length);
  let [statistic, groupCount] = [0, 0];
  for (let group = 1, start = 0; group <= GROUP_COUNT; group++) {
    const rank = Math.floor(((total - 1) * group) / GROUP_COUNT + 1 + 1e-6);
    const end =
      group === GROUP_COUNT
        ? scores.length
        : findFirstIndex(scores.length, (index) => getSizeBelow(index) >= rank - 1e-6);
    if (end === start) continue;
    const size = getSizeBelow(end) - getSizeBelow(start);
    const expected = expectedBelow[end] - expectedBelow[start];
    statistic +=
      (positivesBelow[end] - positivesBelow[start] - expected) ** 2 /
      (expected * Math.max(0, 1 - expected / size));
    groupCount++;
    start = end;
  }
  const df = groupCount - (isHeldOut ? 0 : 2);
  if (df < 1 || !Number.isFinite(statistic)) return null;
  return { statistic, df, pValue: computeChiSquaredTail(statistic, df), groupCount };
}

export const describeHosmerLemeshowTest = ({
  statistic,
  df,
  pValue,
  groupCount,
}: HosmerLemeshowTest): Omit<Measure, 'number'> => ({
  label: 'Hosmer–Lemeshow p',
  value: formatPValue(pValue),
  meaning: `χ² = ${formatNumber(statistic)} on ${formatQuantity(df, 'degree of freedom', 'degrees of freedom')}, from ${groupCount} groups by probability. A small p means that the probabilities do not match the outcomes.`,
});
