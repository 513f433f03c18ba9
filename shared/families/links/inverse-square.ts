import type { MeanLink } from './link';

export const inverseSquare: MeanLink = {
  name: 'inverse-square',
  exponent: -2,
  apply: (mean) => 1 / (mean * mean),
  invert: (eta) => (eta <= 0 ? Infinity : 1 / Math.sqrt(eta)),
  differentiate: (eta) => -0.5 / eta ** 1.5,
  computeDerivative: (mean) => -(mean ** 3) / 2,
  computeDerivativeRatio: (mean) => -1.5 * mean * mean,
  labels: {
    linearPredictor: 'inverse square',
    inverse: { text: '1/√', tex: '1/\\surd' },
    formatInverse: (eta) => `1 / √${eta}`,
  },
  scriptExpressions: {
    mean: (eta) => `(1 ./ sqrt(atLeast(${eta}, 1e-200)))`,
    derivative: (eta) => `-0.5 ./ atLeast(${eta}, 1e-200) .^ 1.5`,
  },
};
