/** The loss of an exponential family with any link, from its variance function (McCullagh and Nelder, 1989, 2.5). */
import type { Loss } from './family';
import type { MeanLink } from './links/link';

/** It stands for an infinite shape, where the negative binomial distribution is Poisson's to rounding. */
export const POISSON_SHAPE = 1e20;

export interface Distribution {
  /** V(h) is h to this power. For a power of 1 it is h + h² / `shape`. */
  variancePower: 0 | 1 | 2 | 3;
  shape?: number;
  /** Half the deviance of y at this mean. */
  computeHalfDeviance(mean: number, y: number): number;
  /** V(h), and V′(h) / V(h). */
  computeVariance(mean: number): number;
  computeVarianceRatio(mean: number): number;
}

/** The loss is infinite where the mean is not positive and finite, so that no step ends there. */
export function createExponentialLoss(distribution: Distribution, link: MeanLink): Loss {
  const {
    computeHalfDeviance,
    computeVariance,
    computeVarianceRatio,
    variancePower,
    shape = POISSON_SHAPE,
  } = distribution;
  const { invert, computeDerivative, computeDerivativeRatio } = link;
  function computeLoss(eta: number, y: number): number {
    const mean = invert(eta);
    return mean <= 0 || mean === Infinity ? Infinity : Math.max(0, computeHalfDeviance(mean, y));
  }
  return {
    link,
    hasUnits: true,
    computeLoss,
    computeDeviance: (eta, y) => 2 * computeLoss(eta, y),
    computeSlope(eta, y) {
      const mean = invert(eta);
      return (mean - y) * (computeDerivative(mean) / computeVariance(mean));
    },
    computeInformation(eta) {
      const mean = invert(eta);
      return computeDerivative(mean) * (computeDerivative(mean) / computeVariance(mean));
    },
    computeCurvature(eta, y) {
      const mean = invert(eta);
      const derivative = computeDerivative(mean);
      const bend = computeDerivativeRatio(mean) - derivative * computeVarianceRatio(mean);
      return (derivative / computeVariance(mean)) * (derivative + (mean - y) * bend);
    },
    evaluateBlock: ({ kernels, response, weights, length }, { eta, slopes, curvatures }, kind) =>
      kernels.meanLoss(
        slopes,
        curvatures,
        eta,
        response,
        weights,
        link.exponent,
        variancePower,
        shape,
        kind === 'observed',
        length,
      ),
  };
}
