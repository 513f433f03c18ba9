import { binomial } from '../binomial';
import type { Family } from '../family';
import { createClassFamily } from './class-family';

const [{ computeLoss, computeSlope, link }] = binomial.losses;

/** −ln(1 − exp(−gap)) and its derivatives, for the gap between two thresholds. It is infinite unless they ascend. */
export function evaluateGap(gap: number): { loss: number; slope: number; curvature: number } {
  if (gap <= 0) return { loss: Infinity, slope: 0, curvature: 0 };
  const ratio = 1 / Math.expm1(gap);
  return { loss: Math.log1p(ratio), slope: -ratio, curvature: ratio * (1 + ratio) };
}

const listLibraryCalls: Family['listLibraryCalls'] = ({ hasWeights }) => ({
  r: { callee: 'MASS::polr', args: ['Hess = TRUE'] },
  python: !hasWeights && {
    callee: 'OrderedModel.from_formula',
    args: ['distr="logit"'],
    fitArgs: 'method="bfgs", disp=False',
    imports: ['from statsmodels.miscmodels.ordinal_model import OrderedModel'],
  },
});

/**
 * Proportional odds: P(class ≤ k) = σ(ηₖ). A class between η = a and η = b has probability σ(b) − σ(a) =
 * σ(b)·σ(−a)·(1 − exp(a − b)), so its loss is two logistic losses and `evaluateGap`, and nothing cancels.
 */
export const ordinal: Family = createClassFamily(
  'Ordinal',
  {
    coding: 'cumulative',
    evaluate(eta, y, slopes) {
      const [hasLower, hasUpper] = [y > 0, y < eta.length];
      const gap = evaluateGap(hasLower && hasUpper ? eta[y] - eta[y - 1] : Infinity);
      slopes.fill(0);
      if (hasLower) slopes[y - 1] = computeSlope(eta[y - 1], 0) - gap.slope;
      if (hasUpper) slopes[y] = computeSlope(eta[y], 1) + gap.slope;
      return gap.loss + (hasLower ? computeLoss(eta[y - 1], 0) : 0) + (hasUpper ? computeLoss(eta[y], 1) : 0);
    },
    computeProbabilities(eta, probabilities) {
      for (let k = 0; k <= eta.length; k++) {
        const [lower, upper] = [k > 0 ? eta[k - 1] : -Infinity, k < eta.length ? eta[k] : Infinity];
        probabilities[k] = link.invert(upper) * link.invert(-lower) * Math.max(0, -Math.expm1(lower - upper));
      }
    },
    computeNullPredictors(classWeights) {
      const sumWeights = (start: number, end?: number): number =>
        classWeights.slice(start, end).reduce((a, b) => a + b);
      return classWeights.slice(1).map((_, k) => Math.log(sumWeights(0, k + 1) / sumWeights(k + 1)));
    },
    listMargins: (y, predictorCount) => [
      ...(y > 0 ? [[-1, y - 1] as [number, number]] : []),
      ...(y < predictorCount ? [[y, -1] as [number, number]] : []),
    ],
  },
  listLibraryCalls,
);
