import type { TaskContext } from '../../base/task-context';
import { isWeighted, type RowSource } from '../../design/blocks/row-source';
import { getVariableColumn } from '../../design/derived-columns';
import { listAllVariables } from '../../design/design-info';
import { hasFittedState } from '../../design/fit-basis';
import { sumMoments } from '../../design/gram/moments';
import { createNullCoefficients, PenaltyPath } from '../../estimators/lasso/penalty-path';
import { isLeastSquares } from '../../families/registry';
import type { Design } from '../../model/design';
import { listParameters } from '../../model/parameter-layout';
import { addScaled } from '../../numeric/vectors';
import {
  computePenaltyScales,
  computeQuadraticValue,
  createQuadraticLoss,
  type QuadraticLoss,
  toSmoothLoss,
} from '../../objective/smooth-loss';
import { hasL1Penalty, hasQuadraticPenalty } from '../../penalties/registry';
import type { TrainingSplit } from './splits';

/** Cross-products in double precision give costs to about ten digits up to this squared condition number. */
export const MAX_CONDITION = 1e5;
/** Subtraction leaves too few digits of a sum of squares below this fraction of its terms. */
const MIN_REMAINING_FRACTION = 1e-6;

/** The total loss and weight of some rows. */
export interface RowScore {
  loss: number;
  weight: number;
}

/** Fits the training rows at these strengths. Null where the cross-products cannot do so reliably. */
export type FoldScorer = (
  strengths: { ridge: number; lasso?: number },
  context: TaskContext,
) => Promise<Record<'training' | 'heldOut', RowScore> | null>;

/** Whether the training rows alone would give the design's own terms. */
function hasSameTerms({ recipe, table, rowCount }: Design, { training, heldOut }: TrainingSplit): boolean {
  // A test set lies outside the design, whose rows are then all training rows.
  if (training.length + heldOut.length !== rowCount || hasFittedState(recipe)) return false;
  return listAllVariables(recipe).every(({ levels }, index) => {
    if (!levels) return true;
    const { values } = getVariableColumn(recipe, table, index);
    const seen = new Set<number>();
    return training.some((row) => seen.add(values[row]).size === levels.length);
  });
}

/** The loss of the rows of `source`, expanded about `coefficients`. */
async function sumQuadraticLoss(
  source: RowSource,
  coefficients: Float64Array,
  context: TaskContext,
): Promise<QuadraticLoss & { weight: number }> {
  const { products, size, ones } = await sumMoments(source, coefficients, 1, context);
  const { termCount } = source;
  const getRow = (index: number): Float64Array =>
    products.high.subarray(index * size, index * size + termCount);
  const hessian = new Float64Array(termCount ** 2);
  for (let term = 0; term < termCount; term++) hessian.set(getRow(term), term * termCount);
  return {
    ...{ coefficients, hessian },
    gradient: getRow(termCount).map((product) => -product),
    loss: products.high[termCount * (size + 1)] / 2,
    weight: products.high[ones * (size + 1)],
  };
}

/** Each term's standard deviation in the training rows; NaN where it is lost to rounding. Term 0 must be the intercept. */
function computeTrainingDeviations(total: Float64Array, heldOut: Float64Array, size: number): Float64Array {
  const getProduct = (index: number): number => total[index] - heldOut[index];
  return new Float64Array(size).map((_, term) => {
    const centred = getProduct(term * (size + 1)) - getProduct(term) ** 2 / getProduct(0);
    if (term === 0) return 0;
    return centred > MIN_REMAINING_FRACTION * total[term * (size + 1)]
      ? Math.sqrt(centred / (getProduct(0) - 1))
      : NaN;
  });
}

interface FoldProducts {
  /** Least squares on the held-out rows. */
  heldOut: QuadraticLoss & { weight: number };
  /** UᵀWU of the training rows. */
  products: Float64Array;
  /** `computePenaltyScales` of the training rows. */
  penaltyScales: Float64Array;
}

/** Null where the training rows alone would give other terms, or where the subtraction loses too many digits. */
export async function subtractHeldOutRows(
  design: Design,
  split: TrainingSplit,
  coefficients: Float64Array,
  context: TaskContext,
): Promise<FoldProducts | null> {
  const { recipe, sums } = design;
  const { spec } = recipe;
  if (sums.amplification > MAX_CONDITION) return null;
  if ((hasQuadraticPenalty(spec) && !spec.intercept) || !hasSameTerms(design, split)) return null;

  const source = { ...design.source, rows: split.heldOut, rowCount: split.heldOut.length };
  const size = source.termCount;
  const heldOut = await sumQuadraticLoss(source, coefficients, context);
  const products = addScaled(sums.products, -1, heldOut.hessian);
  let penaltyScales = computePenaltyScales(design);
  if (hasQuadraticPenalty(spec) && spec.ridgeOnScaled) {
    const unweighted = { ...source, outcome: { ...source.outcome!, weights: null, trials: null } };
    const { hessian } = isWeighted(source)
      ? await sumQuadraticLoss(unweighted, coefficients, context)
      : heldOut;
    const deviations = computeTrainingDeviations(sums.unweightedProducts, hessian, size);
    penaltyScales = Float64Array.from(listParameters(recipe), ({ term }) => deviations[term]);
  }
  const isDiagonalLost = recipe.terms.some(
    (_, term) => !(products[term * (size + 1)] > MIN_REMAINING_FRACTION * sums.products[term * (size + 1)]),
  );
  return isDiagonalLost || penaltyScales.some(Number.isNaN) ? null : { heldOut, products, penaltyScales };
}

/**
 * Least squares on a split's training rows, from the design's cross-products less those of the held-out rows. So all
 * the folds together read each row once, whatever the number of penalties tried. Null where that does not apply.
 */
export async function createFoldScorer(
  design: Design,
  split: TrainingSplit,
  context: TaskContext,
): Promise<FoldScorer | null> {
  const { recipe, sums } = design;
  if (!isLeastSquares(recipe.spec) || design.equation) return null;
  const total = createQuadraticLoss(design);
  const fold = await subtractHeldOutRows(design, split, total.coefficients, context);
  if (!fold) return null;
  const { heldOut, penaltyScales: scales } = fold;
  const training: QuadraticLoss = {
    coefficients: total.coefficients,
    loss: total.loss - heldOut.loss,
    gradient: addScaled(total.gradient, -1, heldOut.gradient),
    hessian: fold.products,
  };

  const path = await PenaltyPath.create(
    toSmoothLoss(training),
    scales,
    createNullCoefficients(design),
    context,
  );
  return async (strengths, context) => {
    const { isConverged, point } = await path.fit(strengths, context);
    const { factor } = path.method.solver!;
    const heldOutLoss = computeQuadraticValue(heldOut, point.coefficients);
    const isRegular = factor.indices.length === scales.length && factor.estimateCondition() <= MAX_CONDITION;
    // The lasso is meant to leave terms out, and interpolates where they outnumber the rows.
    const isResolved =
      hasL1Penalty(strengths) || (isRegular && point.loss > MIN_REMAINING_FRACTION * sums.response.centred);
    if (!isConverged || !isResolved || !(heldOutLoss > 1e-10 * total.loss)) return null;
    return {
      training: { loss: point.loss, weight: sums.totalWeight - heldOut.weight },
      heldOut: { loss: heldOutLoss, weight: heldOut.weight },
    };
  };
}
