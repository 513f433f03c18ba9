import type { TaskContext } from '../../base/task-context';
import { DoubleDouble, type DoubleDoubleArray } from '../../numeric/double-double';
import { Block } from '../blocks/block';
import {
  estimateCrossProductFlops,
  prepareCrossProducts,
  readCrossProducts,
  type SliceCount,
} from '../blocks/cross-products';
import { addTotals, estimateLoadFlops, sumOverRows, type RowPass } from '../blocks/row-pass';
import { isWeighted, type RowSource } from '../blocks/row-source';
import { aggregates, listPresentValues } from '../../table/expressions/aggregates';

export interface ValueRange {
  minimum: number;
  maximum: number;
  mean: number;
}

/** Of a column that no pass over the terms summarises. */
export function computeRange(values: Float64Array, rows: Int32Array | null): ValueRange {
  const present = rows || values.includes(NaN) ? listPresentValues(values, rows) : values;
  const [minimum, maximum, mean] = ['min', 'max', 'mean'].map((name) => aggregates.get(name)!(present));
  return { minimum, maximum, mean };
}

/** The sufficient statistics of least squares. */
export interface Moments {
  /** The weighted cross-products of the terms, then the residual y − Uβ, then the ones if they are no term. */
  products: DoubleDoubleArray;
  size: number;
  /** The index of the column of ones. */
  ones: number;
  /** Of each input, then of the response. */
  ranges: ValueRange[];
}

interface MomentsInput {
  source: RowSource;
  /** β. Summing residuals from a good guess in place of y keeps the residual sum of squares from cancelling. */
  guess: Float64Array;
  slices: SliceCount;
}

const getMomentsSize = (source: RowSource): number => source.termCount + (source.intercept ? 1 : 2);
const getSummaryLength = (source: RowSource): number => 4 * (source.inputs.length + 1);

/** Returns the function that turns the loaded response into residuals. */
function prepareResiduals(block: Block, guess: Float64Array): () => void {
  const { kernels, runtime, response, lowOffset } = block;
  // In double precision the slopes are subtracted together, after the intercept, which may be far larger.
  const sequentialCount = lowOffset ? guess.length : Number(block.source.intercept);
  const slopes = guess.map((value, term) => (term < sequentialCount ? 0 : value));
  const hasSlopes = slopes.some(Boolean);
  const [fitted, beta] = [block.allocateColumns(), block.allocate(guess.length)];
  return () => {
    block.invalidate();
    const { offset } = block.source;
    if (offset) kernels.addMultiple(response, block.getSlot(offset.slot), -1, lowOffset, block.length);
    for (let term = 0; term < sequentialCount; term++) {
      if (guess[term] !== 0)
        kernels.addMultiple(response, block.getSlot(term), -guess[term], lowOffset, block.length);
    }
    if (!hasSlopes) return;
    runtime.write(beta, slopes);
    block.combine(fitted, beta);
    kernels.addMultiple(response, fitted, -1, 0, block.length);
  };
}

export const momentsPass: RowPass<MomentsInput> = {
  name: 'moments',
  getResultLength: ({ source }) => getSummaryLength(source) + 2 * getMomentsSize(source) ** 2,
  estimateFlops: ({ source, slices }) =>
    estimateLoadFlops(source) + estimateCrossProductFlops(source, getMomentsSize(source), slices),

  prepare(input) {
    const { source, guess, slices } = input;
    const block = new Block(source, slices > 1);
    const { runtime } = block;
    const addCrossProducts = prepareCrossProducts(
      block,
      getMomentsSize(source),
      slices,
      isWeighted(source) ? block.weights : null,
    );
    const subtractGuess = prepareResiduals(block, guess);
    const width = momentsPass.getResultLength(input);
    const result = block.allocate(width);
    const visit = (): void => {
      subtractGuess();
      addCrossProducts(result + 8 * getSummaryLength(source));
    };
    return (start, end) => {
      runtime.fill(result, width, 0);
      for (let offset = 0; offset < getSummaryLength(source); offset += 4)
        runtime.write(result + 8 * offset, [Infinity, -Infinity]);
      block.forEach(start, end, visit, result);
      return runtime.view(result, width);
    };
  },

  merge(total, part, { source }) {
    for (let offset = 0; offset < getSummaryLength(source); offset += 4) {
      total[offset] = Math.min(total[offset], part[offset]);
      total[offset + 1] = Math.max(total[offset + 1], part[offset + 1]);
      addTotals(total, part, offset + 2, offset + 4);
    }
    addTotals(total, part, getSummaryLength(source));
  },
};

export async function sumMoments(
  source: RowSource,
  guess: Float64Array,
  slices: SliceCount,
  context: TaskContext,
): Promise<Moments> {
  const totals = await sumOverRows(momentsPass, { source, guess, slices }, context, 'Fitting');
  const size = getMomentsSize(source);
  const ranges = Array.from({ length: source.inputs.length + 1 }, (_, index) => {
    const [minimum, maximum, sum, error] = totals.subarray(4 * index, 4 * index + 4);
    return { minimum, maximum, mean: Math.min(maximum, Math.max(minimum, (sum + error) / source.rowCount)) };
  });
  return {
    products: readCrossProducts(totals, getSummaryLength(source), size),
    size,
    ones: source.intercept ? 0 : size - 1,
    ranges,
  };
}

/** Totals of the residual's row of the cross-products, in double precision. */
export const residualPass: RowPass<Omit<MomentsInput, 'slices'>> = {
  name: 'residual',
  getResultLength: ({ source }) => 2 * getMomentsSize(source),
  estimateFlops: ({ source }) => estimateLoadFlops(source),
  merge: (total, part) => addTotals(total, part),
  prepare({ source, guess }) {
    const block = new Block(source);
    const { runtime, kernels } = block;
    const size = getMomentsSize(source);
    const subtractGuess = prepareResiduals(block, guess);
    const [weighted, result] = [block.allocateColumns(), block.allocate(2 * size)];
    return (start, end) => {
      runtime.fill(result, 2 * size, 0);
      block.forEach(start, end, () => {
        subtractGuess();
        kernels.multiply(weighted, block.response, block.weights, 0, block.length);
        kernels.addProducts(result, weighted, block.terms, block.stride, size, block.length);
      });
      return runtime.view(result, 2 * size);
    };
  },
};

/** Updates double-precision moments for a new `guess`, which changes only the residual's row and column. */
export async function updateResidual(
  moments: Moments,
  source: RowSource,
  guess: Float64Array,
  context: TaskContext,
): Promise<Moments> {
  const totals = await sumOverRows(residualPass, { source, guess }, context, 'Fitting');
  const { products, size } = moments;
  const residual = source.termCount;
  for (let column = 0; column < size; column++) {
    const entry = new DoubleDouble().set(totals[2 * column], totals[2 * column + 1]);
    entry.store(products, residual * size + column);
    entry.store(products, column * size + residual);
  }
  return moments;
}
