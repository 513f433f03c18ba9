import type { FittedModel } from '../../estimators/best-fit';
import { evaluateColumns } from '../../estimators/fitted-model/evaluate';
import { getAvailableIntervals, createIntervalPredictor } from './intervals';

export interface IntervalBand {
  lower: number[];
  upper: number[];
}

export interface PredictionBands {
  x: number[];
  value: number[];
  confidence: IntervalBand | null;
  prediction: IntervalBand | null;
}

/**
 * The prediction and its bands on the response scale, as the variable at `variedIndex` takes the values `xs`.
 * @param fixedValues a value for each of the model's variables, a category as an index into its levels.
 */
export function computePredictionBands(
  model: FittedModel,
  xs: ArrayLike<number>,
  variedIndex = 0,
  fixedValues: number[] = [],
): PredictionBands {
  const columns = model.recipe.variables.map((_, variable) =>
    variable === variedIndex
      ? Float64Array.from(xs)
      : new Float64Array(xs.length).fill(fixedValues[variable]),
  );
  const availableIntervals = getAvailableIntervals(model);
  const { linearPredictor, variance } = evaluateColumns(model, columns, {
    variance: availableIntervals.confidence,
    rowCount: xs.length,
  });
  const predict = createIntervalPredictor(model);
  const predictions = Array.from(linearPredictor, (eta, i) => predict(eta, variance?.[i] ?? NaN));
  const createBand = (kind: 'confidenceInterval' | 'predictionInterval'): IntervalBand => ({
    lower: predictions.map((prediction) => prediction[kind]![0]),
    upper: predictions.map((prediction) => prediction[kind]![1]),
  });
  return {
    x: Array.from(xs),
    value: predictions.map(({ value }) => value),
    confidence: availableIntervals.confidence ? createBand('confidenceInterval') : null,
    prediction: availableIntervals.prediction ? createBand('predictionInterval') : null,
  };
}
