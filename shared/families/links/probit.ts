import erfc from '@stdlib/math-base-special-erfc';
import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import type { ProbabilityLink } from './link';

const computeLogDensity = (z: number): number => -(z * z + Math.log(2 * Math.PI)) / 2;

/** ln P(Z > z) for z ≥ 0. Where erfc underflows, the continued fraction of Abramowitz and Stegun 26.2.14. */
function computeLogTail(z: number): number {
  if (z < 30) return Math.log(erfc(z * Math.SQRT1_2) / 2);
  return computeLogDensity(z) - Math.log(z + 1 / (z + 2 / (z + 3 / (z + 4 / (z + 5 / z)))));
}

export const probit: ProbabilityLink = {
  name: 'probit',
  apply: (mean) => normalQuantile(mean, 0, 1),
  invert: (eta) => erfc(-eta * Math.SQRT1_2) / 2,
  differentiate: (eta) => Math.exp(computeLogDensity(eta)),
  computeLogTerms(eta) {
    const smaller = computeLogTail(Math.abs(eta));
    const larger = Math.log1p(-Math.exp(smaller));
    return {
      mean: eta > 0 ? larger : smaller,
      complement: eta > 0 ? smaller : larger,
      derivative: computeLogDensity(eta),
      derivativeRatio: -eta,
    };
  },
  curvatureBound: 1,
  labels: {
    linearPredictor: 'z-score',
    inverse: { text: 'Φ', tex: '\\Phi' },
    formatInverse: (eta) => `Φ(${eta})`,
  },
  scriptExpressions: {
    mean: (eta) => `normalCdf(${eta})`,
    complement: (eta) => `normalCdf(-${eta})`,
    derivative: (eta) => `exp(-(${eta}) .^ 2 / 2) / ${Math.sqrt(2 * Math.PI)}`,
  },
};
