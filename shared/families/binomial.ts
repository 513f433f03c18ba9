import { isWeighted } from '../design/blocks/row-source';
import { computeLogFactorial } from '../numeric/log-factorial';
import { encodeClasses } from './classes';
import type { Family, Loss } from './family';
import { createGlmCalls } from './library-calls';
import type { ProbabilityLink } from './links/link';
import { logit } from './links/logit';
import { probit } from './links/probit';
import { cloglog } from './links/cloglog';
import { createTabulatedKernel, type RowFunctions } from './tabulated-kernel';

/** The loss of predicting a proportion exactly. */
const computeEntropy = (y: number): number =>
  y > 0 && y < 1 ? -y * Math.log(y) - (1 - y) * Math.log1p(-y) : 0;

const addDeviance = (loss: Omit<Loss, 'computeDeviance'>): Loss => ({
  ...loss,
  computeDeviance: (eta, y) => 2 * Math.max(0, loss.computeLoss(eta, y) - computeEntropy(y)),
});

/** The canonical link has closed forms in exp(−|η|), and a SIMD kernel. */
const logisticLoss = addDeviance({
  link: logit,
  computeLoss: (eta, y) => Math.log1p(Math.exp(-Math.abs(eta))) + ((eta > 0 ? 1 : 0) - y) * eta,
  computeSlope: (eta, y) => (eta > 0 ? 1 - y - logit.invert(-eta) : logit.invert(eta) - y),
  computeInformation(eta) {
    const decay = Math.exp(-Math.abs(eta));
    return decay / ((1 + decay) * (1 + decay));
  },
  curvatureBound: 0.25,
  evaluateBlock({ kernels, source, response, weights, length }, { eta, slopes, curvatures, scratch }) {
    const total = kernels.logisticLoss(scratch, eta, response, weights, isWeighted(source), length);
    kernels.logisticSlopes(slopes, curvatures, scratch, eta, response, weights, length);
    return total;
  },
});

/** −y·ln h − (1 − y)·ln(1 − h) and its derivatives, for any link. */
function createLoss(link: ProbabilityLink): Loss {
  // A pass evaluates a row's loss, slope and curvature consecutively, so the last terms are cached.
  let [cachedEta, cachedTerms] = [0, link.computeLogTerms(0)];
  function getLogTerms(eta: number): typeof cachedTerms {
    if (eta !== cachedEta) cachedTerms = link.computeLogTerms((cachedEta = eta));
    return cachedTerms;
  }
  const rowFunctions: RowFunctions = {
    computeLoss(eta, y) {
      const { mean, complement } = getLogTerms(eta);
      return -y * mean - (1 - y) * complement;
    },
    computeSlope(eta, y) {
      const { mean, complement, derivative, logFailureRate = derivative - complement } = getLogTerms(eta);
      return (1 - y) * Math.exp(logFailureRate) - y * Math.exp(derivative - mean);
    },
    computeInformation(eta) {
      const { mean, complement, derivative } = getLogTerms(eta);
      return Math.exp(2 * derivative - mean - complement);
    },
    computeCurvature(eta, y) {
      const {
        mean,
        complement,
        derivative,
        derivativeRatio,
        logFailureRate = derivative - complement,
      } = getLogTerms(eta);
      const [success, failure] = [Math.exp(derivative - mean), Math.exp(logFailureRate)];
      const curvature =
        y * success * (success - derivativeRatio) + (1 - y) * failure * (failure + derivativeRatio);
      // Both differences cancel far out in the tails.
      return Math.min(link.curvatureBound ?? Infinity, Math.max(0, curvature));
    },
  };
  const evaluateBlock = createTabulatedKernel(rowFunctions);
  return addDeviance({ link, ...rowFunctions, curvatureBound: link.curvatureBound, evaluateBlock });
}

/** The log-probability of `successes` at the proportion that fits them best. */
function computeSaturatedLogLikelihood(successes: number, trials: number): number {
  if (successes === 0 || successes === trials) return 0;
  const logCombinations =
    computeLogFactorial(trials) - computeLogFactorial(successes) - computeLogFactorial(trials - successes);
  return logCombinations - trials * computeEntropy(successes / trials);
}

export const binomial: Family = {
  losses: [logisticLoss, createLoss(probit), createLoss(cloglog)],
  hasClasses: true,
  dispersion: 'fixed',
  mayBeOverdispersed: true,
  meanRange: [0, 1],
  encodeResponse: encodeClasses,
  computeLogLikelihood: (deviance) => -deviance / 2,
  // As in R, a proportion without trials has its weight for the number of trials.
  computeLogLikelihoodConstant: (value, weight, trials) =>
    trials === undefined
      ? computeSaturatedLogLikelihood(weight * value, weight)
      : weight * computeSaturatedLogLikelihood(value, trials),
  labels: { title: 'Logistic', mean: 'probability' },
  listLibraryCalls: (options) => createGlmCalls('binomial', 'Binomial', options),
  scriptExpressions: {
    loss: (eta, mean, isCanonical, complement = `1 - ${mean}`) =>
      isCanonical
        ? `softplus(${eta}) - y .* (${eta})`
        : `-y .* log(${mean} + (y == 0)) - (1 - y) .* log(${complement} + (y == 1))`,
    variance: (mean, complement = `1 - ${mean}`) => `${mean} .* (${complement})`,
  },
};
