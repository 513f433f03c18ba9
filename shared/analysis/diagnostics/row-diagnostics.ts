import { forEachSlice } from '../../base/for-each-slice';
import type { TaskContext } from '../../base/task-context';
import type { BestFit } from '../../estimators/best-fit';
import { evaluateModel } from '../../estimators/fitted-model/evaluate';
import type { Design } from '../../model/design';
import { getFamily, getLoss } from '../../families/registry';
import { MAX_LEVERAGE } from '../inference/robust-errors';

/** One element for each row of the design, as R's `rstandard`, `hatvalues` and `cooks.distance` give them. */
export interface RowDiagnostics {
  /** The table row index of each element; null where every row is used. */
  rows: Int32Array | null;
  fitted: Float64Array;
  /** Observed minus fitted. In a linear model, times the square root of the row's weight. */
  residuals: Float64Array;
  /** Deviance residuals over their standard errors; NaN at a leverage of 1. Null for an exact fit. */
  standardised: Float64Array | null;
  /** Null where the fit has no classical errors, or is exact. */
  influence: { leverage: Float64Array; cooksDistance: Float64Array; workingWeights: Float64Array } | null;
}

/** Whether the residuals are only rounding error, so that their pattern has no meaning. */
export const isExactFit = ({ deviance, nullDeviance }: BestFit): boolean =>
  deviance <= 1e-24 * nullDeviance || nullDeviance === 0;

export async function diagnoseRows(
  design: Design,
  fit: BestFit,
  context: TaskContext,
): Promise<RowDiagnostics> {
  const { rows, rowCount, table } = design;
  const loss = getLoss(fit.recipe.spec);
  const estimatesDispersion = getFamily(fit.recipe.spec).dispersion === 'estimated';
  const hasInfluence = fit.dispersion !== null && !isExactFit(fit);
  const evaluation = await evaluateModel(fit, table, context, {
    rows,
    response: true,
    variance: hasInfluence,
  });
  const { linearPredictor, variance, weights } = evaluation;
  const response = evaluation.response!;
  const dispersion = fit.dispersion ?? (estimatesDispersion ? fit.deviance / rowCount : 1);

  // These overwrite their input arrays, which saves a third of the memory.
  const [fitted, residuals, leverage] = [linearPredictor, response, variance!];
  const standardised = new Float64Array(rowCount);
  const [cooksDistance, workingWeights] = [0, 1].map(() => new Float64Array(hasInfluence ? rowCount : 0));
  await forEachSlice(rowCount, context, 'Measuring each row', (start, end) => {
    for (let i = start; i < end; i++) {
      const eta = linearPredictor[i];
      const weight = weights ? weights[i] : 1;
      const slope = loss.computeSlope(eta, response[i]);
      const curvature = loss.computeInformation(eta);
      const mean = loss.link.invert(eta);
      // For a canonical link, −∂loss/∂η equals the residual and avoids the cancellation.
      const residual = loss.computeCurvature ? response[i] - mean : -slope;
      const hatValue = hasInfluence ? Math.min(1, weight * curvature * variance![i]) : 0;
      const leverageComplement = hatValue > MAX_LEVERAGE ? NaN : 1 - hatValue;
      const deviance = weight * Math.max(0, loss.computeDeviance(eta, response[i]));
      fitted[i] = mean;
      residuals[i] = loss.isQuadratic ? Math.sqrt(weight) * residual : residual;
      standardised[i] = Math.sign(residual) * Math.sqrt(deviance / (dispersion * leverageComplement));
      if (!hasInfluence) continue;
      workingWeights[i] = weight * curvature;
      // Pearson's residual squared times the leverage, with the curvature cancelled since it can underflow.
      cooksDistance[i] =
        ((weight * slope) / leverageComplement) ** 2 * (variance![i] / (dispersion * fit.theta.length));
      leverage[i] = hatValue;
    }
  });
  return {
    rows,
    fitted,
    residuals,
    standardised: isExactFit(fit) ? null : standardised,
    influence: hasInfluence ? { leverage, cooksDistance, workingWeights } : null,
  };
}

/** The indices of the `count` values of largest magnitude, descending. NaN is skipped. */
export function findLargestIndices(values: Float64Array, count: number): number[] {
  const indices: number[] = [];
  let minMagnitude = -1;
  for (let i = 0; i < values.length; i++) {
    if (!(Math.abs(values[i]) > minMagnitude)) continue;
    indices.push(i);
    indices.sort((a, b) => Math.abs(values[b]) - Math.abs(values[a]));
    if (indices.length > count) indices.pop();
    if (indices.length === count) minMagnitude = Math.abs(values[indices[count - 1]]);
  }
  return indices;
}

export interface InfluentialRow {
  /** The table row index. */
  row: number;
  residual: number;
  leverage: number | null;
  cooksDistance: number | null;
}

/** The rows of largest Cook's distance, or else of largest standardised residual. */
export function listInfluentialRows({
  rows,
  residuals,
  standardised,
  influence,
}: RowDiagnostics): InfluentialRow[] {
  if (!standardised) return [];
  return findLargestIndices(influence?.cooksDistance ?? standardised, 5).map((index) => ({
    row: rows?.[index] ?? index,
    residual: residuals[index],
    leverage: influence?.leverage[index] ?? null,
    cooksDistance: influence?.cooksDistance[index] ?? null,
  }));
}
