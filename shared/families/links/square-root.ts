import type { MeanLink } from './link';

export const squareRoot: MeanLink = {
  name: 'sqrt',
  exponent: 0.5,
  apply: Math.sqrt,
  invert: (eta) => Math.max(0, eta) ** 2,
  differentiate: (eta) => 2 * eta,
  computeDerivative: (mean) => 2 * Math.sqrt(mean),
  computeDerivativeRatio: (mean) => 1 / Math.sqrt(mean),
  labels: {
    linearPredictor: 'square root',
    inverse: { text: 'square', tex: '\\operatorname{square}' },
    formatInverse: (eta) => `${eta}²`,
  },
  scriptExpressions: { mean: (eta) => `(atLeast(${eta}, 0) .^ 2)`, derivative: (eta) => `2 * (${eta})` },
};
