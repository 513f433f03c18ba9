import { forEachSlice } from '../../base/for-each-slice';
import type { TaskContext } from '../../base/task-context';
import { Block } from '../../design/blocks/block';
import type { BestFit } from '../../estimators/best-fit';
import { evaluateClasses, readClasses } from '../../estimators/fitted-model/evaluate-classes';
import { getFamily } from '../../families/registry';
import type { Design } from '../../model/design';
import { createParameterLayout } from '../../model/parameter-layout';
import { dot } from '../../numeric/vectors';
import { createLikelihood, evaluateLikelihood } from '../../objective/likelihood';
import type { RowDiagnostics } from '../diagnostics/row-diagnostics';

/** Multiplications: about two seconds. */
const MAX_INFLUENCE_FLOPS = 2e9;

/** `fitted` is the probability of the row's own class, and `standardised` is its deviance residual, without a sign. */
export async function diagnoseClassRows(
  design: Design,
  fit: BestFit,
  context: TaskContext,
): Promise<RowDiagnostics> {
  const { recipe, table, rows, rowCount } = design;
  const predictions = await evaluateClasses(fit, table, context, rows);
  const { classes, getWeight } = readClasses(recipe, table, rows);
  const [fitted, residuals, standardised] = [0, 1, 2].map(() => new Float64Array(rowCount));
  await forEachSlice(rowCount, context, 'Measuring each row', (start, end) => {
    for (let row = start; row < end; row++) {
      fitted[row] = predictions.getProbabilities(row)[classes[row]];
      residuals[row] = 1 - fitted[row];
      standardised[row] = Math.sqrt(2 * getWeight(row) * predictions.computeLoss(row, classes[row]));
    }
  });
  return { rows, fitted, residuals, standardised, influence: null };
}

/**
 * Cook's distance to first order: gᵀH⁻¹g per parameter, where g is the row's gradient. Null where the fit has no
 * classical errors, or is too large.
 */
export async function computeClassInfluence(
  design: Design,
  fit: BestFit,
  context: TaskContext,
): Promise<Float64Array | null> {
  const { recipe, table, rows, rowCount, source } = design;
  const { predictors, size } = createParameterLayout(recipe);
  if (!fit.standardErrors || rowCount * size ** 2 > MAX_INFLUENCE_FLOPS) return null;
  const coefficients = Float64Array.from(fit.basis.coefficients);
  const { factor } = (await evaluateLikelihood(createLikelihood(design), coefficients, 'hessian', context))
    .hessian!;
  const { linearPredictors } = await evaluateClasses(fit, table, context, rows);
  const { evaluate } = getFamily(recipe.spec).classLoss!;
  const [distances, gradient] = [new Float64Array(rowCount), new Float64Array(size)];
  const [eta, slopes] = [0, 1].map(() => new Float64Array(predictors.length));
  const block = new Block(source);
  let index = 0;
  await block.visitAll(context, 'Measuring each row', () => {
    const columns = recipe.terms.map((_, term) => block.view(block.getSlot(term)));
    const weights = block.view(block.weights);
    block.view(block.response).forEach((y, row) => {
      linearPredictors.forEach((column, k) => (eta[k] = column[index]));
      evaluate(eta, y, slopes);
      gradient.fill(0);
      predictors.forEach(({ indices, signs }, k) =>
        columns.forEach(
          (column, term) => (gradient[indices[term]] += weights[row] * slopes[k] * signs[term] * column[row]),
        ),
      );
      distances[index++] = dot(gradient, factor.solve(gradient)) / size;
    });
  });
  return distances;
}
