/**
 * The residuals of a term and of the response, each regressed on the other terms, as car's `avPlots` has them. For a
 * likelihood they are those of the last weighted least-squares step. No model is refitted: with C = (XᵀWX)⁻¹, the
 * residuals of term j are X·C·eⱼ / Cⱼⱼ, and those of the response are the model's plus θⱼ times these.
 */
import type { TaskContext } from '../../base/task-context';
import type { FittedModel } from '../../estimators/best-fit';
import { convertCovariance } from '../../estimators/covariance-factor';
import { evaluateModel } from '../../estimators/fitted-model/evaluate';
import { getLink } from '../../families/registry';
import type { Design } from '../../model/design';

type Residuals = Record<'x' | 'y', Float64Array>;

/** Returns the function from a term's index to its residuals. `fit.basis.whitening` must not be null. */
export async function prepareAddedVariables(
  { table, rows }: Design,
  fit: FittedModel,
  context: TaskContext,
): Promise<(term: number) => Promise<Residuals>> {
  const { recipe, basis, theta } = fit;
  const link = getLink(recipe.spec);
  const { linearPredictor, response } = await evaluateModel(fit, table, context, { rows, response: true });
  const workingResiduals = linearPredictor.map(
    (eta, i) => (response![i] - link.invert(eta)) / link.differentiate(eta),
  );
  const whitening = basis.whitening!;
  const thetaFactor = convertCovariance(fit, whitening);
  return async (term) => {
    const variance = thetaFactor.reduce((sum, vector) => sum + vector[term] ** 2, 0);
    const coefficients = theta.map(
      (_, j) => whitening.reduce((sum, row, k) => sum + (row[j] ?? 0) * thetaFactor[k][term], 0) / variance,
    );
    const projection = {
      ...fit,
      recipe: { ...recipe, offset: undefined },
      basis: { ...basis, coefficients },
    };
    const { linearPredictor: x } = await evaluateModel(projection, table, context, { rows });
    return { x, y: workingResiduals.map((residual, i) => residual + theta[term] * x[i]) };
  };
}
