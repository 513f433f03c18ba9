import { forEachSlice } from '../../base/for-each-slice';
import type { TaskContext } from '../../base/task-context';
import type { BestFit } from '../../estimators/best-fit';
import { computeSandwichFactor } from '../../estimators/covariance';
import { triangulateCovariance } from '../../estimators/covariance-factor';
import { evaluateModel } from '../../estimators/fitted-model/evaluate';
import type { Design } from '../../model/design';
import { getLoss } from '../../families/registry';
import { computeNormsInDataUnits } from '../../design/basis';
import { toDoubleDoubleArray } from '../../numeric/double-double';
import { canTestFit } from './coefficients';

/** A leverage above this is treated as 1: the fit interpolates the row. */
export const MAX_LEVERAGE = 1 - 1e-10;

/**
 * MacKinnon and White's HC3 covariance, as the sandwich package's `vcovHC` has it; null where a row of
 * leverage 1 leaves it undefined. The fit must have classical errors.
 */
async function computeRobustCovariance(
  design: Design,
  fit: BestFit,
  context: TaskContext,
): Promise<Float64Array[] | null> {
  const { table, rows, rowCount } = design;
  const { computeSlope, computeInformation } = getLoss(fit.recipe.spec);
  const evaluation = await evaluateModel(fit, table, context, { rows, response: true, variance: true });
  const { linearPredictor, variance, response, weights } = evaluation;
  const squaredScores = new Float64Array(context.threads.allocate(8 * rowCount));
  let maxLeverage = 0;
  await forEachSlice(rowCount, context, 'Finding robust errors', (start, end) => {
    for (let i = start; i < end; i++) {
      const weight = weights ? weights[i] : 1;
      const leverage = weight * computeInformation(linearPredictor[i]) * variance![i];
      if (leverage > maxLeverage) maxLeverage = leverage;
      squaredScores[i] = ((weight * computeSlope(linearPredictor[i], response![i])) / (1 - leverage)) ** 2;
    }
  });
  return maxLeverage > MAX_LEVERAGE ? null : computeSandwichFactor(fit, design, squaredScores, context);
}

/** The fit with the HC3 covariance in place of the classical one, or `fit` itself where there is none. */
export async function applyRobustCovariance(
  design: Design,
  fit: BestFit,
  context: TaskContext,
): Promise<BestFit> {
  const { basis, standardErrors, dispersion } = fit;
  const factor =
    canTestFit(fit) &&
    standardErrors &&
    basis.whitening &&
    (await computeRobustCovariance(design, fit, context));
  if (!factor) return fit;
  // The whitening is lower triangular: it is R for the reversed coefficients, reversed again.
  const size = basis.coefficients.length;
  const triangle = await triangulateCovariance(factor, [...basis.coefficients.keys()].reverse(), context);
  const entries = triangle.reverse().map((entry) => entry / Math.sqrt(dispersion!));
  const whitening = basis.coefficients.map((_, row) => [
    ...entries.subarray(row * size, row * size + row + 1),
  ]);
  return { ...fit, basis: { ...basis, whitening }, isRobust: true };
}

export async function computeRobustErrors(
  design: Design,
  fit: BestFit,
  context: TaskContext,
): Promise<number[] | null> {
  const factor = await computeRobustCovariance(design, fit, context);
  return factor && computeNormsInDataUnits(fit.recipe.terms, fit.basis, factor.map(toDoubleDoubleArray));
}
