import { DoubleDouble, createDoubleDoubleArray, type DoubleDoubleArray } from '../../numeric/double-double';
import type { Address } from '../../numeric/kernels';
import type { Block } from './block';
import type { RowSource } from './row-source';
import { estimateListingFlops, countMaxNonzeros, prepareNonzeroLists } from './sparse-rows';

/**
 * The number of slices in Ozaki, Ogita, Oishi and Rump's error-free matrix product. Each column is split into slices of
 * 22 bits, whose products sum exactly, and a remainder whose rounding error is negligible. One slice is double
 * precision.
 */
export type SliceCount = 1 | 2 | 3 | 4;

/** The relative error of a cross-product, for each number of slices. */
export const ROUNDING_BY_SLICES: Record<SliceCount, number> = { 1: 1e-16, 2: 5e-23, 3: 1e-29, 4: 1e-31 };

const estimateDenseFlops = (size: number, slices: SliceCount): number =>
  ((slices * (slices + 1)) / 2) * (size * (size + 3)) * 0.5 + (slices - 1) * 20 * size;

/** The sparse kernel's double-double sums are as accurate as three slices. */
const estimateSparseFlops = (source: RowSource, size: number, slices: SliceCount): number =>
  slices === 4
    ? Infinity
    : estimateListingFlops(size) + (slices > 1 ? 25 : 10) * (countMaxNonzeros(source, size) + 1) ** 2;

export const estimateCrossProductFlops = (source: RowSource, size: number, slices: SliceCount): number =>
  Math.min(estimateDenseFlops(size, slices), estimateSparseFlops(source, size, slices));

/** Columns as tops[0] + … + tops[k − 1] + rests[k], for each k. */
interface SlicedColumns {
  tops: Address[];
  rests: Address[];
}

/** Returns the function that adds UᵀWU, for the first `size` slots of the loaded block, to size × size totals. */
export function prepareCrossProducts(
  block: Block,
  size: number,
  slices: SliceCount,
  weights: Address | null,
): (totals: Address) => void {
  const { kernels, stride, lowOffset } = block;
  if (estimateSparseFlops(block.source, size, slices) < estimateDenseFlops(size, slices)) {
    const { lists, listBytes, list } = prepareNonzeroLists(block, size);
    return (totals) => {
      list();
      const { terms, ones, length } = block;
      kernels.addSparseProducts(
        totals,
        lists,
        listBytes,
        terms,
        stride,
        size,
        weights ?? ones,
        lowOffset,
        slices > 1,
        length,
      );
    };
  }
  const allocatePanels = (): Address[] =>
    Array.from({ length: slices - 1 }, () => block.allocateColumns(size));
  const allocateSlices = (columns: Address): SlicedColumns => ({
    tops: allocatePanels(),
    rests: [columns, ...allocatePanels()],
  });
  const right = allocateSlices(block.terms);
  // Rounding w·x would cost the square of the condition number, so it has low parts even where x has none.
  const leftLowOffset = lowOffset || (slices > 1 ? size * stride : 0);
  const left =
    weights === null ? right : allocateSlices(block.allocateColumns(size + leftLowOffset / stride));

  function splitIntoSlices({ tops, rests }: SlicedColumns, lowOffset: number): void {
    for (let offset = 0; offset < size * stride; offset += stride) {
      for (let k = 0; k < tops.length; k++)
        kernels.slice(tops[k] + offset, rests[k + 1] + offset, rests[k] + offset, block.length);
      for (let k = 1; lowOffset && k < rests.length; k++) {
        kernels.addMultiple(rests[k] + offset, rests[0] + lowOffset + offset, 1, 0, block.length);
      }
    }
  }

  return (totals) => {
    const add = (a: Address, b: Address): void =>
      kernels.addCrossProducts(totals, a, b, stride, size, block.length);
    if (weights !== null) {
      for (let offset = 0; offset < size * stride; offset += stride) {
        const [product, term] = [left.rests[0] + offset, block.terms + offset];
        kernels.multiply(product, term, weights, lowOffset, block.length);
        if (leftLowOffset !== lowOffset)
          kernels.writeProductErrors(product + leftLowOffset, term, weights, block.length);
      }
      splitIntoSlices(left, leftLowOffset);
    }
    splitIntoSlices(right, lowOffset);
    const last = slices - 1;
    for (let s = 0; s < last; s++) {
      for (let t = 0; s + t < last; t++) add(left.tops[s], right.tops[t]);
      add(left.tops[s], right.rests[last - s]);
    }
    add(left.rests[last], right.rests[0]);
  };
}

/** The full symmetric matrix, from the lower-triangular totals that start at index `from`. */
export function readCrossProducts(totals: Float64Array, from: number, size: number): DoubleDoubleArray {
  const matrix = createDoubleDoubleArray(size * size);
  const entry = new DoubleDouble();
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      const offset = from + 2 * (i * size + j);
      entry.set(totals[offset], totals[offset + 1]).store(matrix, i * size + j);
      entry.store(matrix, j * size + i);
    }
  }
  return matrix;
}
