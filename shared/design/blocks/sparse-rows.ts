/** At most one indicator of a category is nonzero in a row, so with many levels a sparse representation is faster. */
import type { Address } from '../../numeric/kernels';
import type { Block } from './block';
import type { RowSource } from './row-source';

/** The maximum number of nonzeros in one row of the first `size` slots. */
export const countMaxNonzeros = ({ termCount, maxNonzeroTerms }: RowSource, size: number): number =>
  maxNonzeroTerms + size - termCount;

/** In multiplications per row, as `RowPass.estimateFlops` counts them. */
export const estimateListingFlops = (size: number): number => 4 * size;

/** Allocates each row's list of nonzero slots, among the first `size`. */
export function prepareNonzeroLists(
  block: Block,
  size: number,
): { lists: Address; listBytes: number; list(): void } {
  // A list starts with its length, and the kernel writes one entry past its end.
  const listBytes = 4 * (countMaxNonzeros(block.source, size) + 2);
  const lists = block.allocate((block.capacity * listBytes) / 8);
  return {
    lists,
    listBytes,
    list: () => block.kernels.listNonzeros(lists, listBytes, block.terms, block.stride, size, block.length),
  };
}
