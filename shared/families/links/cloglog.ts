import type { ProbabilityLink } from './link';

/** Beyond this, exp(η) would overflow. */
const MAX_ETA = 700;

export const cloglog: ProbabilityLink = {
  name: 'cloglog',
  apply: (mean) => Math.log(-Math.log1p(-mean)),
  invert: (eta) => -Math.expm1(-Math.exp(eta)),
  differentiate: (eta) => Math.exp(eta - Math.exp(eta)),
  computeLogTerms(eta) {
    const hazard = Math.exp(Math.min(eta, MAX_ETA));
    return {
      mean: eta < -36 ? eta : hazard > 1 ? Math.log1p(-Math.exp(-hazard)) : Math.log(-Math.expm1(-hazard)),
      complement: -hazard,
      derivative: eta - hazard,
      derivativeRatio: 1 - hazard,
      logFailureRate: Math.min(eta, MAX_ETA),
    };
  },
  labels: {
    linearPredictor: 'complementary log-log',
    inverse: { text: 'cloglog⁻¹', tex: '\\operatorname{cloglog}^{-1}' },
    formatInverse: (eta) => `1 − exp(−exp(${eta}))`,
  },
  scriptExpressions: {
    mean: (eta) => `-expm1(-exp(${eta}))`,
    complement: (eta) => `exp(-exp(${eta}))`,
    derivative: (eta) => `exp(${eta} - exp(${eta}))`,
  },
};
