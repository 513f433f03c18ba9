import type { MeanLink } from './link';

export const log: MeanLink = {
  name: 'log',
  exponent: 0,
  apply: Math.log,
  invert: Math.exp,
  differentiate: Math.exp,
  computeDerivative: (mean) => mean,
  computeDerivativeRatio: () => 1,
  ratioField: 'rateRatio',
  labels: {
    linearPredictor: 'log of the mean',
    effect: 'rate ratio',
    inverse: { text: 'exp', tex: '\\exp' },
    formatInverse: (eta) => `exp(${eta})`,
  },
  scriptExpressions: { mean: (eta) => `exp(${eta})`, derivative: (eta) => `exp(${eta})` },
};

/** The same link, for a response that is no count. */
export const logOfMean: MeanLink = {
  ...log,
  ratioField: 'meanRatio',
  labels: { ...log.labels, effect: 'mean ratio' },
};
