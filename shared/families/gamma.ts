import { computeLogFactorial } from '../numeric/log-factorial';
import { createPositiveEncoder } from './check-response';
import { createExponentialLoss, type Distribution } from './exponential-loss';
import type { Family } from './family';
import { identity } from './links/identity';
import { inverse } from './links/inverse';
import { logOfMean } from './links/log';
import { createGlmCalls } from './library-calls';

const distribution: Distribution = {
  variancePower: 2,
  computeHalfDeviance(mean, y) {
    const excess = (y - mean) / mean;
    return excess - (excess > -0.5 ? Math.log1p(excess) : Math.log(y / mean));
  },
  computeVariance: (mean) => mean * mean,
  computeVarianceRatio: (mean) => 2 / mean,
};

export const gamma: Family = {
  losses: [inverse, logOfMean, identity].map((link) => createExponentialLoss(distribution, link)),
  hasClasses: false,
  dispersion: 'estimated',
  meanRange: [0, Infinity],
  encodeResponse: createPositiveEncoder('A gamma model'),
  // As in R, at the shape that the deviance estimates.
  computeLogLikelihood(deviance, rowCount, totalWeight = rowCount) {
    const shape = totalWeight / deviance;
    return totalWeight * (shape * Math.log(shape) - shape - computeLogFactorial(shape - 1) - 0.5);
  },
  computeLogLikelihoodConstant: (value, weight) => -weight * Math.log(value),
  listLibraryCalls: (options) => createGlmCalls('Gamma', 'Gamma', options),
  labels: { title: 'Gamma', mean: 'mean' },
  scriptExpressions: {
    loss: (_eta, mean) => `y ./ atLeast(${mean}, 1e-100) - 1 - log(y ./ atLeast(${mean}, 1e-100))`,
    variance: (mean) => `${mean} .^ 2`,
  },
};
