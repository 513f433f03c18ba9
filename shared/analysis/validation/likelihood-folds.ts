/**
 * Fits a likelihood to each fold's training rows without a Hessian of their own. The fit to all the rows is the start,
 * and its Hessian the preconditioner, so a fold costs a few gradients.
 */
import type { TaskContext } from '../../base/task-context';
import type { BestFit, FittedModel } from '../../estimators/best-fit';
import { canRefitByGradients } from '../../estimators/constrained-fitter';
import { refineWithFixedHessian } from '../../estimators/newton-iterations';
import type { Design } from '../../model/design';
import { createParameterLayout } from '../../model/parameter-layout';
import { UpdatableCholesky } from '../../numeric/updatable-cholesky';
import { dot } from '../../numeric/vectors';
import { cacheRows } from '../../objective/gradient-pass';
import { createLikelihood, evaluateLikelihood } from '../../objective/likelihood';
import { expandProducts } from '../../objective/multiclass/class-curvature';
import { createPenaltyWeights } from '../../objective/smooth-loss';
import { getPenalty } from '../../penalties/registry';
import { MAX_CONDITION, subtractHeldOutRows } from './fold-products';
import type { TrainingSplit } from './splits';

/** The root-mean-square error of η. */
const TOLERANCE = 1e-9;

/** Null where the training rows need a fit of their own, as where they are separated or their terms are dependent. */
export type FoldFitter = (split: TrainingSplit, context: TaskContext) => Promise<FittedModel | null>;

type InverseHessian = (gradient: Float64Array) => Float64Array;

/** FᵀF·gradient for the fit's whitening F, or else by a Hessian that is computed here. */
async function createInverseHessian(
  design: Design,
  { basis }: BestFit,
  context: TaskContext,
): Promise<InverseHessian> {
  const rows = basis.whitening?.map((row) => Float64Array.from(row));
  if (!rows) {
    const coefficients = Float64Array.from(basis.coefficients);
    const { hessian } = await evaluateLikelihood(createLikelihood(design), coefficients, 'hessian', context);
    return (gradient) => hessian!.factor.solve(gradient);
  }
  return (gradient) => {
    const product = new Float64Array(gradient.length);
    for (const row of rows) {
      const coordinate = dot(row, gradient);
      for (let j = 0; j < row.length; j++) product[j] += coordinate * row[j];
    }
    return product;
  };
}

async function isWellConditioned(matrix: Float64Array, size: number, context: TaskContext): Promise<boolean> {
  const factor = new UpdatableCholesky(matrix, size);
  for (let index = 0; index < size; index++) {
    if (index % 64 === 63) await context.checkpoint('Solving', null);
    const projection = factor.project(index);
    if (!(projection.pivot * MAX_CONDITION > matrix[index * (size + 1)])) return false;
    factor.append(index, projection);
  }
  return true;
}

export function createFoldFitter(design: Design, fit: BestFit): FoldFitter | null {
  const { recipe, source, sums } = design;
  const { spec } = recipe;
  if (!canRefitByGradients(design, fit)) return null;
  const start = Float64Array.from(fit.basis.coefficients);
  const products = recipe.classLevels
    ? expandProducts(createParameterLayout(recipe), sums.unweightedProducts)
    : sums.unweightedProducts;
  let inverseHessian: InverseHessian | undefined;

  return async (split, context) => {
    const { training: rows } = split;
    const fold = await subtractHeldOutRows(design, split, new Float64Array(source.termCount), context);
    if (!fold || !(getPenalty(spec) || (await isWellConditioned(fold.products, source.termCount, context))))
      return null;
    const likelihood = cacheRows({
      ...createLikelihood(design),
      source: { ...source, rows, rowCount: rows.length },
      penalties: createPenaltyWeights(fold.penaltyScales, spec).quadratic,
    });
    const apply = (inverseHessian ??= await createInverseHessian(design, fit, context));
    const { coefficients, isConverged } = await refineWithFixedHessian(
      likelihood,
      await evaluateLikelihood(likelihood, start, 'gradient', context),
      { solve: (gradient) => apply(gradient).map((entry) => (entry * design.rowCount) / rows.length) },
      { products, tolerance: TOLERANCE * Math.sqrt(rows.length) },
      context,
    );
    return isConverged ? { ...fit, basis: { ...fit.basis, coefficients: [...coefficients] } } : null;
  };
}
