import type { FittedModel } from '../../estimators/best-fit';
import { getFamily, getLink } from '../../families/registry';
import { evaluateTerms } from '../../design/blocks/row-blocks';
import { getResponseName } from '../inference/describe-response';

/** A prediction broken down into the contribution of each term. */
export interface PredictionBreakdown {
  steps: { label: string; theta: number; value: number; contribution: number }[];
  /** The linear predictor, followed by the result of any inverse link or inverse transform. */
  totals: { label: string; value: number }[];
}

/** `values` has one for each variable, a category as an index into its levels. */
export function computePredictionBreakdown(
  { recipe, theta }: FittedModel,
  values: number[],
  sum: number,
  prediction: number,
): PredictionBreakdown {
  const { spec, terms } = recipe;
  const { terms: termValues, offset } = evaluateTerms(recipe, values);
  const steps = (recipe.parameterValues ? [] : terms).map(({ label }, j) => {
    const value = termValues[j];
    return { label, theta: theta[j], value, contribution: theta[j] * value };
  });
  if (recipe.parameterValues)
    steps.push({ label: 'the equation', theta: 1, value: offset, contribution: offset });
  if (spec.offset !== undefined)
    steps.push({ label: `offset(${spec.offset})`, theta: 1, value: offset, contribution: offset });

  const { linearPredictor, formatInverse } = getLink(spec).labels;
  const totals = [{ label: `Sum = ${linearPredictor ?? getResponseName(spec)}`, value: sum }];
  if (linearPredictor)
    totals.push({ label: `${formatInverse('sum')} = ${getFamily(spec).labels.mean}`, value: prediction });
  if (spec.responseTransform) {
    totals.push({
      label: `${spec.responseTransform === 'log' ? 'exp(sum)' : sum < 0 ? 'max(0, sum)²' : 'sum²'} = ${spec.response}`,
      value: prediction,
    });
  }
  return { steps, totals };
}
