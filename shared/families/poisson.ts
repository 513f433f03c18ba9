import { computeLogFactorial } from '../numeric/log-factorial';
import type { Family } from './family';
import { createGlmCalls } from './library-calls';
import { log } from './links/log';
import { createCountEncoder } from './check-response';
import { createExponentialLoss, type Distribution } from './exponential-loss';
import { identity } from './links/identity';
import { squareRoot } from './links/square-root';

/** Half the deviance, h − y − y·ln(h / y), in a form that does not cancel for large counts. */
function computeLoss(eta: number, y: number): number {
  if (y === 0) return Math.exp(eta);
  const logRatio = eta - Math.log(y);
  return y * (Math.expm1(logRatio) - logRatio);
}

const distribution: Distribution = {
  variancePower: 1,
  computeHalfDeviance: (mean, y) => computeLoss(Math.log(mean), y),
  computeVariance: (mean) => mean,
  computeVarianceRatio: (mean) => 1 / mean,
};

const computeSaturatedLogLikelihood = (count: number): number =>
  count > 0 ? count * Math.log(count) - count - computeLogFactorial(count) : 0;
const smallCountCache: number[] = [];

export const poisson: Family = {
  losses: [
    {
      link: log,
      computeLoss,
      computeDeviance: (eta, y) => 2 * computeLoss(eta, y),
      computeSlope: (eta, y) => Math.exp(eta) - y,
      computeInformation: Math.exp,
      evaluateBlock: ({ kernels, response, weights, length }, { eta, slopes, curvatures }) =>
        Math.max(0, kernels.poissonLoss(slopes, curvatures, eta, response, weights, length)),
    },
    ...[squareRoot, identity].map((link) => createExponentialLoss(distribution, link)),
  ],
  hasClasses: false,
  dispersion: 'fixed',
  meanRange: [0, Infinity],
  hasCounts: true,
  mayBeOverdispersed: true,
  encodeResponse: createCountEncoder('A Poisson model'),
  computeLogLikelihood: (deviance) => -deviance / 2,
  computeLogLikelihoodConstant: (count, weight) =>
    weight *
    (count < 1000
      ? (smallCountCache[count] ??= computeSaturatedLogLikelihood(count))
      : computeSaturatedLogLikelihood(count)),
  labels: { title: 'Poisson', mean: 'expected count' },
  listLibraryCalls: (options) => createGlmCalls('poisson', 'Poisson', options),
  scriptExpressions: {
    loss: (eta, mean, isCanonical) =>
      `${mean} - y - y .* (${isCanonical ? eta : `log(atLeast(${mean}, 1e-300))`} - log(y + (y == 0)))`,
    variance: (mean) => mean,
  },
};
