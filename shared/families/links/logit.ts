import type { Link } from './link';

export const logit: Link = {
  name: 'logit',
  apply: (mean) => Math.log(mean / (1 - mean)),
  differentiate: (eta) => 1 / (2 * Math.cosh(eta / 2)) ** 2,
  invert(eta) {
    // exp(−|η|) neither overflows nor cancels.
    const decay = Math.exp(-Math.abs(eta));
    return (eta > 0 ? 1 : decay) / (1 + decay);
  },
  ratioField: 'oddsRatio',
  labels: {
    linearPredictor: 'log odds',
    effect: 'odds ratio',
    inverse: { text: 'σ', tex: '\\sigma' },
    formatInverse: (eta) => `1 / (1 + exp(−${eta}))`,
  },
  scriptExpressions: { mean: (eta) => `1 ./ (1 + exp(-${eta}))` },
};
