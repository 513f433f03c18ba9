/** A model's prediction as one variable varies and the others are held. */
import type { CovarianceFactor } from '../../estimators/covariance-factor';
import type { FittedModel } from '../../estimators/best-fit';
import { evaluateClassColumns } from '../../estimators/fitted-model/evaluate-classes';
import { computeCriticalValue } from '../../numeric/distributions';
import { createMeanFunction } from '../inference/mean-function';
import { computePredictionBands, type IntervalBand } from '../prediction/bands';
import { checkEstimableAlong, listConstraints } from '../prediction/estimability';

/** On the response scale, with NaN where the case is not estimable. */
export interface EffectCurve {
  value: number[];
  confidence: IntervalBand | null;
}

/** Each class's probability. Its interval is by the delta method on the logit scale, so it stays within [0, 1]. */
function computeClassCurves(
  model: FittedModel,
  columns: Float64Array[],
  covariance: CovarianceFactor | null,
): EffectCurve[] {
  const predictions = evaluateClassColumns(model, columns);
  const curves = predictions.listProbabilityColumns().map((column) => [...column]);
  if (!covariance) return curves.map((value) => ({ value, confidence: null }));
  // η is linear in the coefficients, so each vector of the factor maps to one for η.
  const etaFactor = covariance.map((vector) => {
    const coefficients = model.basis.coefficients.map((_, index) => vector[index] ?? 0);
    const recipe = { ...model.recipe, offset: undefined };
    return evaluateClassColumns({ ...model, recipe, basis: { ...model.basis, coefficients } }, columns)
      .linearPredictors;
  });
  const { evaluate } = createMeanFunction(model.recipe);
  const etaCount = predictions.linearPredictors.length;
  const [means, jacobian] = [1, etaCount].map((length) => new Float64Array(length * curves.length));
  const criticalValue = computeCriticalValue(Infinity, model.confidenceLevel);
  const bands = curves.map((): IntervalBand => ({ lower: [], upper: [] }));
  for (let row = 0; row < predictions.rowCount; row++) {
    evaluate(
      Float64Array.from(predictions.linearPredictors, (etas) => etas[row]),
      means,
      jacobian,
    );
    means.forEach((probability, k) => {
      const error = Math.hypot(
        ...etaFactor.map((vector) =>
          vector.reduce((sum, etas, j) => sum + jacobian[k * etaCount + j] * etas[row], 0),
        ),
      );
      const oddsFactor = Math.exp((criticalValue * error) / (probability * (1 - probability))) || 1;
      bands[k].lower.push(1 / (1 + (1 / probability - 1) * oddsFactor) || 0);
      bands[k].upper.push(1 / (1 + (1 / probability - 1) / oddsFactor) || 0);
    });
  }
  return curves.map((value, k) => ({ value, confidence: bands[k] }));
}

/**
 * One curve, or one for each of several classes, as the variable at `variedIndex` takes the values `xs`.
 * @param heldValues one for each variable, a category as an index into its levels.
 * @param classCovariance of a model of several classes, where it has standard errors.
 */
export function computeEffectCurves(
  model: FittedModel,
  heldValues: number[],
  variedIndex: number,
  xs: number[],
  classCovariance: CovarianceFactor | null = null,
): EffectCurve[] {
  const columns = heldValues.map((value, index) =>
    Float64Array.from(xs, (x) => (index === variedIndex ? x : value)),
  );
  const curves = model.recipe.classLevels
    ? computeClassCurves(model, columns, classCovariance)
    : [computePredictionBands(model, xs, variedIndex, heldValues)];
  const isEstimable = checkEstimableAlong(listConstraints(model), heldValues, variedIndex, xs);
  const maskValues = (ys: number[]): number[] => ys.map((y, index) => (isEstimable[index] ? y : NaN));
  return curves.map(({ value, confidence }) => ({
    value: maskValues(value),
    confidence: confidence && { lower: maskValues(confidence.lower), upper: maskValues(confidence.upper) },
  }));
}
