/** Descriptions of a model's response, for every family and link. */
import { formatNumber } from '../../base/format';
import { getFamily, getLink } from '../../families/registry';
import { formatTransformedName } from '../../formula/transforms';
import type { ModelSpec } from '../../model/model-spec';
import type { ModelInfo } from '../../model/model-info';

export const getResponseName = (spec: ModelSpec): string =>
  formatTransformedName(spec.response, spec.responseTransform);

/** What η measures: "log(price)", or "the log odds". */
export function getLinearPredictorName(spec: ModelSpec): string {
  const { linearPredictor } = getLink(spec).labels;
  return linearPredictor ? `the ${linearPredictor}` : getResponseName(spec);
}

/** "cured is yes", or with trials "a trial counts towards survived". */
export function describeModelledEvent({ spec, classes, responseKind }: ModelInfo): string {
  if (responseKind === 'binary') return `${spec.response} is ${classes![1]}`;
  return `a trial ${spec.swapClasses ? 'does not count' : 'counts'} towards ${spec.response}`;
}

/** "the probability that cured is yes", "the expected count of visits" or "the predicted height". */
function describeMean(recipe: ModelInfo): string {
  const { spec, classes } = recipe;
  const { mean } = getFamily(spec).labels;
  if (classes) return `the ${mean} that ${describeModelledEvent(recipe)}`;
  return getLink(spec).labels.linearPredictor
    ? `the ${mean} of ${spec.response}`
    : `the predicted ${getResponseName(spec)}`;
}

function describeFactor(logFactor: number): string {
  const factor = Math.exp(logFactor);
  if (factor === 0 || factor === Infinity) return `multiplied by exp(${formatNumber(logFactor)})`;
  if (factor >= 2 || factor <= 0.01) return `multiplied by ${formatNumber(factor)}`;
  const percentage = formatNumber(100 * Math.abs(Math.expm1(logFactor)), 3);
  return `${percentage}% ${logFactor < 0 ? 'lower' : 'higher'}`;
}

/** Describes the effect on the response of adding `change` to the linear predictor. */
export function describeChange(recipe: ModelInfo, change: number): string {
  const { spec, classes } = recipe;
  const { effect, linearPredictor } = getLink(spec).labels;
  if (effect) {
    const subject = classes
      ? `the odds that ${describeModelledEvent(recipe)} are`
      : `${describeMean(recipe)} is`;
    return `${subject} ${describeFactor(change)}`;
  }
  if (spec.responseTransform === 'log') return `${spec.response} is typically ${describeFactor(change)}`;
  const amount = `${formatNumber(Math.abs(change))} ${change < 0 ? 'lower' : 'higher'}`;
  return linearPredictor
    ? `the ${linearPredictor} of ${describeMean(recipe)} is ${amount}`
    : `${getResponseName(spec)} is ${getFamily(spec).computeRobustnessWeight ? `typically ${amount}` : `${amount} on average`}`;
}

/** Describes the mean response at the linear predictor `eta`. */
export function describeMeanResponse(recipe: ModelInfo, eta: number): string {
  const mean = getLink(recipe.spec).invert(eta);
  const [min, max] = getFamily(recipe.spec).meanRange;
  if (!Number.isFinite(mean) || mean < min || mean > max)
    return `the model gives no valid value for ${describeMean(recipe)}`;
  const text = formatNumber(mean);
  return `${describeMean(recipe)} is ${recipe.classes && text === '1' ? 'almost 1' : text}`;
}
