import { createPositiveEncoder } from './check-response';
import { createExponentialLoss, type Distribution } from './exponential-loss';
import type { Family } from './family';
import { identity } from './links/identity';
import { inverse } from './links/inverse';
import { inverseSquare } from './links/inverse-square';
import { logOfMean } from './links/log';
import { createGlmCalls } from './library-calls';

const distribution: Distribution = {
  variancePower: 3,
  computeHalfDeviance: (mean, y) => ((y - mean) / mean) ** 2 / (2 * y),
  computeVariance: (mean) => mean ** 3,
  computeVarianceRatio: (mean) => 3 / mean,
};

export const inverseGaussian: Family = {
  losses: [inverseSquare, inverse, logOfMean, identity].map((link) =>
    createExponentialLoss(distribution, link),
  ),
  hasClasses: false,
  dispersion: 'estimated',
  meanRange: [0, Infinity],
  encodeResponse: createPositiveEncoder('An inverse Gaussian model'),
  computeLogLikelihood: (deviance, rowCount, totalWeight = rowCount) =>
    (-totalWeight / 2) * (1 + Math.log((2 * Math.PI * deviance) / totalWeight)),
  computeLogLikelihoodConstant: (value, weight) => -1.5 * weight * Math.log(value),
  listLibraryCalls: (options) => createGlmCalls('inverse.gaussian', 'InverseGaussian', options),
  labels: { title: 'Inverse Gaussian', mean: 'mean' },
  scriptExpressions: {
    loss: (_eta, mean) => `(y ./ atLeast(${mean}, 1e-100) - 1) .^ 2 ./ (2 * y)`,
    variance: (mean) => `${mean} .^ 3`,
  },
};
