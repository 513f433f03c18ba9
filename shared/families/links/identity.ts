import type { MeanLink } from './link';

export const identity: MeanLink = {
  name: 'identity',
  exponent: 1,
  apply: (mean) => mean,
  invert: (eta) => eta,
  differentiate: () => 1,
  computeDerivative: () => 1,
  computeDerivativeRatio: () => 0,
  labels: { formatInverse: (eta) => eta },
  scriptExpressions: { mean: (eta) => eta, derivative: () => '1' },
};
