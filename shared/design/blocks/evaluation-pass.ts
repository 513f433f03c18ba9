import { Block } from './block';
import { estimateCrossProductFlops, prepareCrossProducts, type SliceCount } from './cross-products';
import { addTotals, estimateLoadFlops, type RowPass } from './row-pass';
import type { RowSource } from './row-source';
import { prepareVariances, estimateVarianceFlops } from './whitening';

export interface EvaluationInput {
  source: RowSource;
  coefficients: Float64Array;
  /** Packed; needed for `variance`. */
  whitening: Float64Array | null;
  /** One value per row, in memory that the threads share. */
  outputs: { linearPredictor: Float64Array } & Record<
    'variance' | 'response' | 'weights',
    Float64Array | null
  >;
}

/** Writes each row's values to `outputs`, and has no totals. */
export const evaluationPass: RowPass<EvaluationInput> = {
  name: 'evaluation',
  getResultLength: () => 0,
  estimateFlops: ({ source, whitening }) =>
    estimateLoadFlops(source) + (whitening ? estimateVarianceFlops(source) : 0),
  merge: () => {},
  prepare({ source, coefficients, whitening, outputs }) {
    const block = new Block(source);
    const [column, beta] = [block.allocateColumns(), block.allocate(source.termCount)];
    const variances = whitening && prepareVariances(block);
    const visit = (start: number): void => {
      block.predict(column, beta);
      outputs.linearPredictor.set(block.view(column), start);
      variances?.write(column);
      outputs.variance?.set(block.view(column), start);
      outputs.response?.set(block.view(block.response), start);
      outputs.weights?.set(block.view(block.weights), start);
    };
    return (start, end) => {
      block.runtime.write(beta, coefficients);
      variances?.setWhitening(whitening!);
      block.forEach(start, end, visit);
      return new Float64Array(0);
    };
  },
};

/** Totals of UᵀΩU, for any weights Ω: one per row, in memory that the threads share. */
export const reweightedPass: RowPass<{ source: RowSource; rowWeights: Float64Array; slices: SliceCount }> = {
  name: 'reweighted',
  getResultLength: ({ source }) => 2 * source.termCount ** 2,
  estimateFlops: ({ source, slices }) =>
    estimateLoadFlops(source) + estimateCrossProductFlops(source, source.termCount, slices),
  merge: (total, part) => addTotals(total, part),
  prepare(input) {
    const { source, rowWeights, slices } = input;
    const block = new Block(source);
    const width = reweightedPass.getResultLength(input);
    const [weights, totals] = [block.allocateColumns(), block.allocate(width)];
    const addCrossProducts = prepareCrossProducts(block, source.termCount, slices, weights);
    return (start, end) => {
      block.runtime.fill(totals, width, 0);
      block.runtime.fill(weights, block.capacity, 0);
      block.forEach(start, end, (first) => {
        block.runtime.write(weights, rowWeights.subarray(first, first + block.count));
        addCrossProducts(totals);
      });
      return block.runtime.view(totals, width);
    };
  },
};
