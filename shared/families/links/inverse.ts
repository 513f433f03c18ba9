import type { MeanLink } from './link';

export const inverse: MeanLink = {
  name: 'inverse',
  exponent: -1,
  apply: (mean) => 1 / mean,
  invert: (eta) => (eta <= 0 ? Infinity : 1 / eta),
  differentiate: (eta) => -1 / (eta * eta),
  computeDerivative: (mean) => -mean * mean,
  computeDerivativeRatio: (mean) => -2 * mean,
  labels: {
    linearPredictor: 'reciprocal',
    inverse: { text: '1/', tex: '1/' },
    formatInverse: (eta) => `1 / ${eta}`,
  },
  scriptExpressions: { mean: (eta) => `(1 ./ (${eta}))`, derivative: (eta) => `-1 ./ (${eta}) .^ 2` },
};
