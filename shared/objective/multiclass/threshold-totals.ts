import type { Block } from '../../design/blocks/block';
import { prepareCrossProducts } from '../../design/blocks/cross-products';
import { addTotals } from '../../design/blocks/row-pass';
import { isWeighted } from '../../design/blocks/row-source';
import { evaluateGap } from '../../families/multiclass/ordinal';
import type { Address } from '../../numeric/kernels';
import type { LikelihoodInput } from '../likelihood-pass';

/** A logistic loss of this margin and its derivatives are exactly 0. It stands in for an infinite threshold. */
export const UNBOUNDED_MARGIN = 1000;

/** margins ← the threshold on `side` of each row's class, less the row's sum. */
function writeMargins(
  margins: Float64Array,
  sums: Float64Array,
  classes: Float64Array,
  thresholds: Float64Array,
  side: number,
): void {
  // Indexed by class + side, so that the loop has no unpredictable branch.
  const bounds = Float64Array.of(-UNBOUNDED_MARGIN, ...thresholds, UNBOUNDED_MARGIN);
  const factors = bounds.map((_, index) => Number(index > 0 && index <= thresholds.length));
  for (let row = 0; row < margins.length; row++) {
    const index = (classes[row] | 0) + side;
    margins[row] = bounds[index] - factors[index] * sums[row];
  }
}

function sumByClass(values: Float64Array, classes: Float64Array, classCount: number): Float64Array {
  const totals = new Float64Array(classCount);
  for (let row = 0; row < values.length; row++) totals[classes[row] | 0] += values[row];
  return totals;
}

/**
 * Returns the function that adds the loaded block to the `totals` of an ordinal model, whose parameters are the slopes
 * and then the thresholds. A row has a logistic loss at the threshold below its class and at the one above, and each
 * class has a loss for the gap between them. With the curvature kind `saturated`, every logistic curvature is ¼.
 */
export function prepareThresholdTotals(
  block: Block,
  input: LikelihoodInput,
  beta: Address,
  totals: Address,
): () => void {
  const { source, slices, curvatureKind } = input;
  const { runtime, kernels, stride, weights } = block;
  const { termCount } = source;
  const size = input.coefficients.length;
  const slopeCount = termCount - 1;
  const thresholdCount = size - slopeCount;
  const allocateColumns = (count: number): Address[] =>
    Array.from({ length: count }, () => block.allocateColumns());
  const [sums, eta, outcomes, decays, slopes, curvatures, rowSlopes, rowCurvatures] = allocateColumns(8);
  const thresholdCurvatures = block.allocateColumns(slices && thresholdCount);
  const termTotals = block.allocate(slices && 2 * termCount ** 2);
  const addCrossProducts = slices && prepareCrossProducts(block, termCount, slices, rowCurvatures);
  const getHessianIndex = (row: number, column: number): number =>
    totals / 8 + 2 * (1 + size + row * size + column);
  const getGradientIndex = (parameter: number): number => totals / 8 + 2 * (1 + parameter);

  /** `side` is 0 for the threshold below each row's class, and 1 for the one above. */
  function addLogisticLosses(side: number, thresholds: Float64Array): void {
    const { doubles } = runtime;
    const { length, count } = block;
    const classes = block.view(block.response);
    runtime.fill(outcomes, length / 8, side);
    runtime.fill(eta, length / 8, (2 * side - 1) * UNBOUNDED_MARGIN);
    writeMargins(block.view(eta), block.view(sums), classes, thresholds, side);
    doubles[totals / 8] += kernels.logisticLoss(decays, eta, outcomes, weights, isWeighted(source), length);
    kernels.logisticSlopes(slopes, curvatures, decays, eta, outcomes, weights, length);
    kernels.addMultiple(rowSlopes, slopes, -1, 0, length);
    const classSlopes = sumByClass(block.view(slopes), classes, thresholdCount + 1);
    for (let k = 0; k < thresholdCount; k++)
      doubles[getGradientIndex(slopeCount + k)] += classSlopes[k + 1 - side];
    for (let row = 0; slices && row < count; row++) {
      const k = (classes[row] | 0) + side - 1;
      if (k < 0 || k >= thresholdCount) continue;
      const curvature =
        curvatureKind === 'saturated' ? doubles[weights / 8 + row] / 4 : doubles[curvatures / 8 + row];
      doubles[rowCurvatures / 8 + row] += curvature;
      doubles[(thresholdCurvatures + k * stride) / 8 + row] = -curvature;
      doubles[getHessianIndex(slopeCount + k, slopeCount + k)] += curvature;
    }
  }

  function addGapLosses(thresholds: Float64Array): void {
    const { doubles } = runtime;
    const classWeights = sumByClass(block.view(weights), block.view(block.response), thresholdCount + 1);
    for (let k = 1; k < thresholdCount; k++) {
      const { loss, slope, curvature } = evaluateGap(thresholds[k] - thresholds[k - 1]);
      const [weight, lower, upper] = [classWeights[k], slopeCount + k - 1, slopeCount + k];
      if (weight === 0) continue;
      doubles[totals / 8] += weight * loss;
      doubles[getGradientIndex(lower)] -= weight * slope;
      doubles[getGradientIndex(upper)] += weight * slope;
      if (!slices) continue;
      doubles[getHessianIndex(lower, lower)] += weight * curvature;
      doubles[getHessianIndex(upper, upper)] += weight * curvature;
      doubles[getHessianIndex(upper, lower)] -= weight * curvature;
    }
  }

  return () => {
    const { length } = block;
    const slopeTerms = block.getSlot(1);
    const thresholds = input.coefficients.subarray(slopeCount);
    kernels.combine(sums, slopeTerms, stride, beta, slopeCount, length);
    for (const column of [rowSlopes, rowCurvatures]) runtime.fill(column, length / 8, 0);
    if (slices) runtime.fill(thresholdCurvatures, (thresholdCount * stride) / 8, 0);
    addLogisticLosses(0, thresholds);
    addLogisticLosses(1, thresholds);
    addGapLosses(thresholds);
    kernels.addProducts(totals + 16, rowSlopes, slopeTerms, stride, slopeCount, length);
    if (!addCrossProducts) return;

    runtime.fill(termTotals, 2 * termCount ** 2, 0);
    addCrossProducts(termTotals);
    for (let j = 0; j < slopeCount; j++) {
      const part = runtime.view(termTotals + 16 * ((j + 1) * termCount + 1), 2 * (j + 1));
      addTotals(runtime.view(8 * getHessianIndex(j, 0), part.length), part);
    }
    for (let k = 0; k < thresholdCount; k++) {
      const row = 8 * getHessianIndex(slopeCount + k, 0);
      kernels.addProducts(row, thresholdCurvatures + k * stride, slopeTerms, stride, slopeCount, length);
    }
  };
}
