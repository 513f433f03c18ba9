import type { Address } from '../../numeric/kernels';
import { type Block, padToVectorLength } from './block';
import type { RowSource } from './row-source';
import { estimateListingFlops, prepareNonzeroLists } from './sparse-rows';

interface Variances {
  setWhitening(whitening: Float64Array): void;
  write(target: Address): void;
}

const estimateDenseFlops = ({ termCount }: RowSource): number => termCount * (termCount + 1);

const estimateSparseFlops = ({ termCount, maxNonzeroTerms }: RowSource): number =>
  estimateListingFlops(termCount) + 3 * maxNonzeroTerms * padToVectorLength(termCount);

export const estimateVarianceFlops = (source: RowSource): number =>
  Math.min(estimateDenseFlops(source), estimateSparseFlops(source));

function prepareSparseVariances(block: Block): Variances {
  const { runtime, kernels, terms, stride } = block;
  const { termCount } = block.source;
  const height = padToVectorLength(termCount);
  const matrix = block.allocate(termCount * height);
  const { lists, listBytes, list } = prepareNonzeroLists(block, termCount);
  return {
    setWhitening(whitening) {
      const entries = runtime.view(matrix, termCount * height).fill(0);
      for (let row = 0, index = 0; row < termCount; row++) {
        for (let column = 0; column <= row; column++) entries[column * height + row] = whitening[index++];
      }
    },
    write(target) {
      list();
      kernels.sparseSquares(target, lists, listBytes, terms, stride, matrix, 8 * height, block.length);
    },
  };
}

/** Returns the function that writes |Fu|² for each row u of the loaded block. F is lower triangular and packed. */
export function prepareVariances(block: Block): Variances {
  if (estimateSparseFlops(block.source) < estimateDenseFlops(block.source))
    return prepareSparseVariances(block);
  const { termCount } = block.source;
  const { runtime, kernels, stride } = block;
  const panelRowCount = termCount > 64 ? 16 : 2;
  // Rows of F go in panels, each padded with zeros to its longest row, so that a load of a term serves them all.
  const panels = Array.from({ length: Math.ceil(termCount / panelRowCount) }, (_, index) => {
    const start = index * panelRowCount;
    const end = Math.min(termCount, start + panelRowCount);
    return { start, end, address: block.allocate((end - start) * end) };
  });
  const coordinates = block.allocateColumns(panelRowCount);
  return {
    setWhitening(whitening) {
      for (const { start, end, address } of panels) {
        runtime.fill(address, (end - start) * end, 0);
        for (let row = start, offset = (row * (row + 1)) / 2; row < end; offset += ++row)
          runtime.write(address + 8 * (row - start) * end, whitening.subarray(offset, offset + row + 1));
      }
    },
    write(target) {
      runtime.fill(target, block.length / 8, 0);
      for (const { start, end, address } of panels) {
        kernels.combineMany(coordinates, end - start, block.terms, stride, address, end, block.length);
        for (let row = 0; row < end - start; row++)
          kernels.addSquares(target, coordinates + row * stride, block.length);
      }
    },
  };
}

export function packLowerTriangle(triangle: ArrayLike<number>[]): Float64Array {
  const packed = new Float64Array((triangle.length * (triangle.length + 1)) / 2);
  triangle.forEach((entries, row) => packed.set(entries, (row * (row + 1)) / 2));
  return packed;
}
