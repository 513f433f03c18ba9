import { Block } from '../design/blocks/block';
import {
  estimateCrossProductFlops,
  prepareCrossProducts,
  type SliceCount,
} from '../design/blocks/cross-products';
import { addTotals, estimateLoadFlops, type RowPass } from '../design/blocks/row-pass';
import type { RowSource } from '../design/blocks/row-source';
import { prepareVariances, estimateVarianceFlops } from '../design/blocks/whitening';
import type { Loss, LossColumns } from '../families/family';
import { getLoss, type FamilySpec } from '../families/registry';
import type { PenaltySpec } from '../penalties/penalty';
import { getPenalty } from '../penalties/registry';

/**
 * Which second derivative weighs a row in the Hessian: the observed one, which Newton's method uses; the expected
 * one, which gives R's standard errors; or the expected one at a perfect fit, whatever β is. The last has
 * the gradient of weighted least squares on the link of the response, which gives a start.
 */
export type CurvatureKind = 'observed' | 'expected' | 'saturated';

export interface LikelihoodInput {
  source: RowSource;
  spec: FamilySpec & PenaltySpec;
  /** β. It is read at each task. */
  coefficients: Float64Array;
  /** The precision of the Hessian; 0 for no Hessian. */
  slices: SliceCount | 0;
  curvatureKind?: CurvatureKind;
  /** For a penalty with an information part, the packed inverse factor of the information at β. */
  whitening?: Float64Array;
}

/** `prepare` may be given the block to visit. */
export interface LikelihoodPass extends RowPass<LikelihoodInput> {
  prepare(input: LikelihoodInput, block?: Block): (start: number, end: number) => Float64Array;
}

/** The cost of a row's loss, in multiplications. */
export const LOSS_FLOP_COUNT = 40;

/** `Loss.evaluateBlock` for the curvature kind `saturated`, which has no loss. */
function evaluateSaturatedRows(loss: Loss, block: Block, columns: LossColumns): number {
  const [eta, slopes, curvatures, responses, weights] = [
    columns.eta,
    columns.slopes,
    columns.curvatures,
    block.response,
    block.weights,
  ].map((column) => block.runtime.view(column, block.length / 8));
  for (let row = 0; row < block.count; row++) {
    const target = loss.link.apply(responses[row]);
    const information = weights[row] * loss.computeInformation(target);
    const isUsable = Number.isFinite(target + information);
    curvatures[row] = isUsable ? information : 0;
    slopes[row] = isUsable ? information * (eta[row] - target) : 0;
  }
  slopes.fill(0, block.count);
  curvatures.fill(0, block.count);
  return 0;
}

/** Totals of the loss, then of its gradient, then of its Hessian. */
export const likelihoodPass: LikelihoodPass = {
  name: 'likelihood',
  getResultLength: ({ source: { termCount }, slices }) => 2 * (1 + termCount + (slices ? termCount ** 2 : 0)),
  estimateFlops: ({ source, slices, whitening }) =>
    estimateLoadFlops(source) +
    LOSS_FLOP_COUNT +
    (slices && estimateCrossProductFlops(source, source.termCount, slices)) +
    (whitening ? estimateVarianceFlops(source) : 0),
  merge: (total, part) => addTotals(total, part),

  prepare(input, block = new Block(input.source)) {
    const { source, spec, slices, whitening, curvatureKind = 'observed' } = input;
    const loss = getLoss(spec);
    const size = source.termCount;
    const { runtime, kernels, stride } = block;
    const [eta, scratch, slopes, curvatures] = [0, 1, 2, 3].map(() => block.allocateColumns());
    const columns = { eta, scratch, slopes, curvatures };
    const coefficients = block.allocate(size);
    const width = likelihoodPass.getResultLength(input);
    const result = block.allocate(width);
    const addHessian = slices && prepareCrossProducts(block, size, slices, curvatures);
    const variances = whitening && prepareVariances(block);

    let view = runtime.view(result, width);

    const visit = (): void => {
      const { length } = block;
      block.predict(eta, coefficients);
      view[0] +=
        curvatureKind === 'saturated'
          ? evaluateSaturatedRows(loss, block, columns)
          : loss.evaluateBlock(block, columns, slices || whitening ? curvatureKind : undefined);
      if (variances) {
        variances.write(scratch);
        getPenalty(spec)!.informationPart!.adjustRows(loss, {
          eta: block.view(eta),
          variances: block.view(scratch),
          slopes: block.view(slopes),
          curvatures: block.view(curvatures),
        });
      }
      kernels.addProducts(result + 16, slopes, block.terms, stride, size, length);
      if (addHessian) addHessian(result + 16 * (1 + size));
    };
    return (start, end) => {
      if (view.length === 0) view = runtime.view(result, width);
      view.fill(0);
      runtime.write(coefficients, input.coefficients);
      variances?.setWhitening(whitening!);
      block.forEach(start, end, visit);
      return view;
    };
  },
};
