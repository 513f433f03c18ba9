import { InputError } from '../base/notice';
import { formatShortList } from '../design/columns';
import { checkTransform } from '../design/variables';
import type { Family, Loss } from './family';
import { createGlmCalls } from './library-calls';
import { createFamilyFix } from './family-fix';
import { identity } from './links/identity';
import { createExponentialLoss, type Distribution } from './exponential-loss';
import { inverse } from './links/inverse';
import { logOfMean } from './links/log';

const distribution: Distribution = {
  variancePower: 0,
  computeHalfDeviance: (mean, y) => (mean - y) ** 2 / 2,
  computeVariance: () => 1,
  computeVarianceRatio: () => 0,
};

/** `Loss.evaluateBlock` for half the squared error, continued linearly beyond an error of `limit`. */
export const createHuberKernel =
  (limit: number): Loss['evaluateBlock'] =>
  ({ kernels, response, weights, length }, { eta, slopes, curvatures }, kind) =>
    kernels.huberLoss(slopes, curvatures, eta, response, weights, limit, kind === 'observed', length);

export const gaussian: Family = {
  losses: [
    {
      link: identity,
      isQuadratic: true,
      computeLoss: (eta, y) => (eta - y) ** 2 / 2,
      computeDeviance: (eta, y) => (eta - y) ** 2,
      computeSlope: (eta, y) => eta - y,
      computeInformation: () => 1,
      curvatureBound: 1,
      evaluateBlock: createHuberKernel(Infinity),
    },
    ...[logOfMean, inverse].map((link) => createExponentialLoss(distribution, link)),
  ],
  hasClasses: false,
  dispersion: 'estimated',
  meanRange: [-Infinity, Infinity],
  encodeResponse({ response, spec, rows }) {
    if (response.levels) {
      const message = `A linear model predicts a number, but ${response.name} holds text (${formatShortList(response.levels, 4)}).`;
      const fixes = response.levels.length === 2 ? [createFamilyFix('logistic')] : [];
      throw new InputError('text-response', message, fixes);
    }
    if (spec.responseTransform)
      checkTransform(response, rows, spec.responseTransform, { responseTransform: undefined });
    return { responseKind: 'continuous', notices: [] };
  },
  computeLogLikelihood: (deviance, rowCount) =>
    (-rowCount / 2) * (Math.log((2 * Math.PI * deviance) / rowCount) + 1),
  computeLogLikelihoodConstant: (_value, weight) => Math.log(weight) / 2,
  labels: { title: 'Linear', mean: 'mean' },
  listLibraryCalls(options) {
    const calls = createGlmCalls('gaussian', 'Gaussian', options);
    if (!options.isDefaultLink) return calls;
    const python = options.hasOffset ? calls.python : { callee: options.hasWeights ? 'smf.wls' : 'smf.ols' };
    return { r: { callee: 'lm' }, python };
  },
  scriptExpressions: { loss: (_eta, mean) => `(${mean} - y) .^ 2 / 2` },
};
