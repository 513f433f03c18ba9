import { Block } from '../../design/blocks/block';
import { estimateCrossProductFlops, prepareCrossProducts } from '../../design/blocks/cross-products';
import { addTotals, estimateLoadFlops } from '../../design/blocks/row-pass';
import { getFamily } from '../../families/registry';
import { computeSumError } from '../../numeric/double-double';
import type { Address } from '../../numeric/kernels';
import type { LikelihoodInput, LikelihoodPass } from '../likelihood-pass';
import { prepareThresholdTotals } from './threshold-totals';

/** Returns the function that adds the loaded block to `totals`, where each class has its own coefficients. */
function prepareClassTotals(
  block: Block,
  { source, spec, slices, coefficients }: LikelihoodInput,
  beta: Address,
  totals: Address,
): () => void {
  const { runtime, kernels, stride } = block;
  const { termCount } = source;
  const size = coefficients.length;
  const predictorCount = size / termCount;
  const kernel = getFamily(spec).classLoss!.createKernel!(block, predictorCount);
  const [eta, slopes, curvatures] = [predictorCount, predictorCount, 1].map((count) =>
    block.allocateColumns(count),
  );
  const pairTotals = block.allocate(slices && 2 * termCount ** 2);
  const addCrossProducts = slices && prepareCrossProducts(block, termCount, slices, curvatures);

  /** The Hessian's block for two linear predictors is symmetric, so its lower triangle is mirrored. */
  function addPairTotals(first: number, second: number): void {
    const part = runtime.view(pairTotals, 2 * termCount ** 2);
    const hessian = runtime.view(totals + 16 * (1 + size), 2 * size ** 2);
    for (let i = 0; i < termCount; i++) {
      for (let j = 0; j < (first === second ? i + 1 : termCount); j++) {
        const from = 2 * (Math.max(i, j) * termCount + Math.min(i, j));
        const to = 2 * ((first * termCount + i) * size + second * termCount + j);
        const sum = hessian[to] + part[from];
        hessian[to + 1] += computeSumError(hessian[to], part[from], sum) + part[from + 1];
        hessian[to] = sum;
      }
    }
  }

  return () => {
    const { terms } = block;
    kernels.combineMany(eta, predictorCount, terms, stride, beta, termCount, block.length);
    runtime.doubles[totals / 8] += kernel.evaluate(eta, slopes);
    kernels.addProductMatrix(totals + 16, slopes, predictorCount, terms, stride, termCount, block.length);
    for (let first = 0; addCrossProducts && first < predictorCount; first++) {
      for (let second = 0; second <= first; second++) {
        if (!kernel.writeCurvatures(curvatures, first, second)) continue;
        runtime.fill(pairTotals, 2 * termCount ** 2, 0);
        addCrossProducts(pairTotals);
        addPairTotals(first, second);
      }
    }
  };
}

/** `likelihoodPass` for a family with a `classLoss`. The totals have an entry for each parameter, not each term. */
export const classPass: LikelihoodPass = {
  name: 'class-likelihood',
  getResultLength: ({ coefficients: { length }, slices }) => 2 * (1 + length + (slices ? length ** 2 : 0)),
  estimateFlops({ source, coefficients: { length }, slices }) {
    const predictorCount = Math.ceil(length / source.termCount);
    const pairFlops = slices && estimateCrossProductFlops(source, source.termCount, slices);
    return (
      estimateLoadFlops(source) + 2 * length + predictorCount * (40 + (pairFlops * (predictorCount + 1)) / 2)
    );
  },
  merge: (total, part) => addTotals(total, part),
  prepare(input, block = new Block(input.source)) {
    const width = classPass.getResultLength(input);
    const [beta, totals] = [block.allocate(input.coefficients.length), block.allocate(width)];
    const prepareTotals = getFamily(input.spec).classLoss!.createKernel
      ? prepareClassTotals
      : prepareThresholdTotals;
    const visit = prepareTotals(block, input, beta, totals);
    return (start, end) => {
      block.runtime.fill(totals, width, 0);
      block.runtime.write(beta, input.coefficients);
      block.forEach(start, end, visit);
      return block.runtime.view(totals, width);
    };
  },
};
