import { getFamily, getLink } from '../../families/registry';
import type { ModelInfo } from '../../model/model-info';
import { createParameterLayout, selectCoefficients } from '../../model/parameter-layout';
import { dot } from '../../numeric/vectors';

export interface RowArithmetic {
  /** The value of each parameter's term. */
  terms: number[];
  response: number;
  prediction: number;
  error: number;
  contributions: number[];
}

/**
 * Returns the function that works one row of a model of several classes. h, y and the error are those of the first
 * linear predictor; in an ordinal model, they are the probability of the row's class, its rank, and the slope by θᵀx.
 */
export function createClassRowWorker(
  recipe: ModelInfo,
  theta: Float64Array,
): (terms: number[], classIndex: number, weight: number) => RowArithmetic {
  const { coding, evaluate, computeProbabilities } = getFamily(recipe.spec).classLoss!;
  const { parameters, predictors } = createParameterLayout(recipe);
  const coefficients = predictors.map((predictor) => selectCoefficients(predictor, theta));
  const [slopes, probabilities] = [
    new Float64Array(predictors.length),
    new Float64Array(recipe.classLevels!.length),
  ];
  return (terms, classIndex, weight) => {
    const values = Float64Array.from(terms);
    const eta = Float64Array.from(coefficients, (vector) => dot(vector, values));
    evaluate(eta, classIndex, slopes);
    computeProbabilities(eta, probabilities);
    const contributions = parameters.map(() => 0);
    predictors.forEach(({ indices, signs }, k) => {
      for (let term = 0; term < terms.length; term++)
        contributions[indices[term]] += weight * slopes[k] * signs[term] * terms[term];
    });
    const row = { terms: parameters.map(({ term }) => terms[term]), contributions, error: slopes[0] };
    if (coding === 'cumulative')
      return {
        ...row,
        response: classIndex + 1,
        prediction: probabilities[classIndex],
        error: -slopes.reduce((a, b) => a + b),
      };
    return coding === 'reference'
      ? { ...row, response: Number(classIndex === 1), prediction: probabilities[1] }
      : { ...row, response: Number(classIndex === 0), prediction: getLink(recipe.spec).invert(eta[0]) };
  };
}
