import type { FittedModel } from '../../estimators/best-fit';
import { getFamily, isLeastSquares } from '../../families/registry';
import { computeCriticalValue } from '../../numeric/distributions';
import { type Interval, getReferenceDegreesOfFreedom } from '../inference/coefficients';
import { getResponseInverse } from './response-scale';

/** On the response's own scale: a probability, or ŷ with any transform of the response undone. */
export interface Prediction {
  value: number;
  /** For the mean response at these predictors. */
  confidenceInterval: Interval | null;
  /** For one new row of weight 1. Null except for least squares with an estimated variance. */
  predictionInterval: Interval | null;
}

export function getAvailableIntervals({ basis, dispersion, recipe, isRobust }: FittedModel): {
  confidence: boolean;
  prediction: boolean;
} {
  const confidence = basis.whitening !== null && dispersion !== null;
  return {
    confidence,
    // A prediction interval assumes the constant variance that robust errors do without.
    prediction:
      confidence &&
      !isRobust &&
      isLeastSquares(recipe.spec) &&
      getFamily(recipe.spec).dispersion === 'estimated',
  };
}

/**
 * Returns the function that maps η and xᵀ(XᵀWX)⁻¹x to a prediction. Each interval is computed for η and then mapped
 * to the response scale, so that one for a probability stays within [0, 1].
 */
export function createIntervalPredictor(
  model: FittedModel,
): (linearPredictor: number, variance: number) => Prediction {
  const toResponse = getResponseInverse(model.recipe.spec);
  const { confidence, prediction } = getAvailableIntervals(model);
  const marginFactor = confidence
    ? computeCriticalValue(getReferenceDegreesOfFreedom(model), model.confidenceLevel) *
      Math.sqrt(model.dispersion!)
    : NaN;

  function computeInterval(centre: number, variance: number): Interval {
    const margin = marginFactor * Math.sqrt(variance);
    const [a, b] = [toResponse(centre - margin), toResponse(centre + margin)];
    // The inverse links decrease.
    return [a > b ? b : a, a > b ? a : b];
  }
  return (linearPredictor, variance) => ({
    value: toResponse(linearPredictor),
    confidenceInterval: confidence ? computeInterval(linearPredictor, variance) : null,
    predictionInterval: prediction ? computeInterval(linearPredictor, variance + 1) : null,
  });
}
