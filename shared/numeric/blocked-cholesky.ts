import type { TaskContext } from '../base/task-context';
import { Cholesky } from './cholesky';
import type { DoubleDoubleArray } from './double-double';
import { type Address, FIRST_ADDRESS, WasmRuntime } from './kernels';

/** Columns that are finished together, and earlier columns that update them at once. Both are multiples of 8. */
const PANEL_WIDTH = 32;
const UPDATE_WIDTH = 64;

/**
 * The double-precision factor of a large symmetric matrix G, by SIMD products of panels. Left-looking elimination turns
 * the columns of [G; I] into those of [L; L⁻ᵀ], whose nonzero entries are adjacent.
 * Null where a squared pivot does not exceed `getMinPivot`, so that the caller can omit that column.
 */
export async function factoriseInBlocks(
  matrix: DoubleDoubleArray,
  size: number,
  getMinPivot: (index: number) => number,
  context: TaskContext,
): Promise<Cholesky | null> {
  const runtime = new WasmRuntime();
  const height = 8 * Math.ceil(size / 8);
  const stride = 16 * height + 64;
  const coefficients = FIRST_ADDRESS;
  const getColumn = (index: number): Address =>
    coefficients + 8 * PANEL_WIDTH * UPDATE_WIDTH + index * stride;
  runtime.reserve(getColumn(size + PANEL_WIDTH));
  const { kernels, doubles } = runtime;
  const getEntry = (row: number, column: number): number => doubles[getColumn(column) / 8 + row];

  for (let start = 0; start < size; start += PANEL_WIDTH) {
    const end = Math.min(size, start + PANEL_WIDTH);
    const getTail = (column: number): Address => getColumn(column) + 8 * start;
    /** The bytes from row `start` of L to row `inverseEnd` of L⁻ᵀ. */
    const getLength = (inverseEnd: number): number => 8 * (height - start + Math.min(height, inverseEnd));
    for (let j = start; j < end; j++) {
      runtime.write(getColumn(j), matrix.high.subarray(j * size, (j + 1) * size));
      doubles[getColumn(j) / 8 + height + j] = 1;
    }
    for (let first = 0; first < start; first += UPDATE_WIDTH) {
      const count = Math.min(UPDATE_WIDTH, start - first);
      const length = getLength(first + count);
      for (let j = start, index = coefficients / 8; j < end; j++)
        for (let k = first; k < first + count; k++) doubles[index++] = getEntry(j, k);
      kernels.combineMany(getColumn(size), end - start, getTail(first), stride, coefficients, count, length);
      for (let j = start; j < end; j++)
        kernels.addMultiple(getTail(j), getColumn(size + j - start), -1, 0, length);
      await context.checkpoint('Solving', null);
    }
    const length = getLength(start + PANEL_WIDTH);
    for (let j = start; j < end; j++) {
      for (let k = start; k < j; k++) kernels.addMultiple(getTail(j), getTail(k), -getEntry(j, k), 0, length);
      if (!(getEntry(j, j) > getMinPivot(j))) return null;
      kernels.standardise(getTail(j), 0, 0, Math.sqrt(getEntry(j, j)), length);
    }
  }

  const factor = new Cholesky(matrix, size, false);
  for (let i = 0; i < size; i++) {
    factor.kept.push(i);
    for (let k = 0; k <= i; k++) factor.lower.high[i * size + k] = getEntry(i, k);
    for (let k = i; k < size; k++) factor.inverse.high[i * size + k] = getEntry(height + i, k);
    if (i % 256 === 255) await context.checkpoint('Solving', null);
  }
  return factor;
}
