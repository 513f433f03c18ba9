import { findFirstIndex } from '../../base/find-first-index';
import { forEachSlice } from '../../base/for-each-slice';
import type { TaskContext } from '../../base/task-context';
import type { Link } from '../../families/links/link';
import { sortIndices } from './sort-indices';

/** The linear predictor and the observed response of each row of a binomial model. */
interface BinomialOutcomes {
  link: Link;
  linearPredictor: Float64Array;
  /** The fraction of successes. */
  response: Float64Array;
  /** Weight times trials; null where all are 1. */
  weights: Float64Array | null;
}

/** The distinct scores, ascending, with prefix sums: element i covers the scores before index i. */
export interface ScoreRanking {
  link: Link;
  scores: Float64Array;
  positivesBelow: Float64Array;
  negativesBelow: Float64Array;
  /** The cumulative weighted sum of the fitted probabilities. */
  expectedBelow: Float64Array;
}

export interface ConfusionMatrix {
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
  trueNegatives: number;
}

/** Ranks by the linear predictor, since probabilities near 1 round into false ties. */
export async function rankOutcomes(
  { link, linearPredictor, response, weights }: BinomialOutcomes,
  context: TaskContext,
): Promise<ScoreRanking> {
  const order = await sortIndices(linearPredictor, context);
  const scores = new Float64Array(order.length);
  const [positives, negatives, expected] = [0, 1, 2].map(() => new Float64Array(order.length + 1));
  let count = 0;
  await forEachSlice(order.length, context, 'Ranking the rows', (start, end) => {
    for (let i = start; i < end; i++) {
      const row = order[i];
      const score = linearPredictor[row];
      const weight = weights ? weights[row] : 1;
      const previousCount = count;
      if (count === 0 || score !== scores[count - 1]) scores[count++] = score;
      positives[count] = positives[previousCount] + weight * response[row];
      negatives[count] = negatives[previousCount] + weight * (1 - response[row]);
      expected[count] = expected[previousCount] + weight * link.invert(score);
    }
  });
  return {
    link,
    scores: scores.subarray(0, count),
    positivesBelow: positives.subarray(0, count + 1),
    negativesBelow: negatives.subarray(0, count + 1),
    expectedBelow: expected.subarray(0, count + 1),
  };
}

/** The modelled class is predicted at a probability of `threshold` or more. */
export function computeConfusionMatrix(
  { link, scores, positivesBelow, negativesBelow }: ScoreRanking,
  threshold: number,
): ConfusionMatrix {
  const minScore = link.apply(threshold);
  const cutIndex = findFirstIndex(scores.length, (index) => scores[index] >= minScore);
  return {
    truePositives: positivesBelow[scores.length] - positivesBelow[cutIndex],
    falsePositives: negativesBelow[scores.length] - negativesBelow[cutIndex],
    falseNegatives: positivesBelow[cutIndex],
    trueNegatives: negativesBelow[cutIndex],
  };
}

export interface RocCurve {
  falsePositiveRates: number[];
  truePositiveRates: number[];
  /** The AUC: P(a positive outranks a negative), ties counting half. Computed before decimation. */
  area: number;
}

/** The minimum L1 distance between consecutive vertices of the decimated curve. */
const ROC_RESOLUTION = 0.002;

export async function computeRocCurve(
  { scores, positivesBelow, negativesBelow }: ScoreRanking,
  context: TaskContext,
): Promise<RocCurve> {
  const positives = positivesBelow[scores.length];
  const negatives = negativesBelow[scores.length];
  const curve: RocCurve = { falsePositiveRates: [0], truePositiveRates: [0], area: 0 };
  let lastVertexDistance = 0;
  await forEachSlice(scores.length, context, 'Tracing the ROC curve', (start, end) => {
    for (let cutIndex = scores.length - 1 - start; cutIndex >= scores.length - end; cutIndex--) {
      const positivesAbove = positives - (positivesBelow[cutIndex] + positivesBelow[cutIndex + 1]) / 2;
      curve.area += (negativesBelow[cutIndex + 1] - negativesBelow[cutIndex]) * positivesAbove;
      const x = 1 - negativesBelow[cutIndex] / negatives;
      const y = 1 - positivesBelow[cutIndex] / positives;
      if (x + y - lastVertexDistance >= ROC_RESOLUTION || cutIndex === 0) {
        curve.falsePositiveRates.push(x);
        curve.truePositiveRates.push(y);
        lastVertexDistance = x + y;
      }
    }
  });
  curve.area /= positives * negatives;
  return curve;
}

export interface CalibrationGroup {
  predicted: number;
  observed: number;
  size: number;
}

/** Up to ten quantile bins of the fitted probability, ascending. Tied scores are in one bin. */
export function computeCalibrationGroups(ranking: ScoreRanking): CalibrationGroup[] {
  const { scores, positivesBelow, negativesBelow, expectedBelow } = ranking;
  const getSizeBelow = (cutIndex: number): number => positivesBelow[cutIndex] + negativesBelow[cutIndex];
  const total = getSizeBelow(scores.length);
  const groupCount = Math.max(3, Math.min(10, Math.floor(Math.max(total, scores.length) / 10)));
  const groups: CalibrationGroup[] = [];
  for (let group = 1, start = 0; group <= groupCount; group++) {
    const end = findFirstIndex(
      scores.length,
      (cutIndex) => getSizeBelow(cutIndex) >= (total * group) / groupCount,
    );
    const size = getSizeBelow(end) - getSizeBelow(start);
    if (size === 0) continue;
    const computeGroupMean = (prefixSums: Float64Array): number =>
      (prefixSums[end] - prefixSums[start]) / size;
    groups.push({
      predicted: computeGroupMean(expectedBelow),
      observed: computeGroupMean(positivesBelow),
      size,
    });
    start = end;
  }
  return groups;
}
