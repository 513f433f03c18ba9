import { dotSlices } from './vectors';

/** A square matrix, row by row, times a vector. */
export const multiplyMatrixVector = (matrix: Float64Array, vector: Float64Array): Float64Array =>
  vector.map((_, i) => dotSlices(matrix, i * vector.length, vector, 0, vector.length));

export const getDiagonal = (matrix: Float64Array, size: number): Float64Array =>
  new Float64Array(size).map((_, j) => matrix[j * size + j]);

/** Rows that are mirrored together, so that the transposed writes share cache lines. */
const TILE_ROW_COUNT = 16;

/** Overwrites the upper triangle with the transpose of the lower one. */
export function mirrorLowerTriangle(matrix: Float64Array, size: number): void {
  for (let start = 0; start < size; start += TILE_ROW_COUNT) {
    const end = Math.min(size, start + TILE_ROW_COUNT);
    for (let j = 0; j < end; j++)
      for (let i = Math.max(start, j + 1); i < end; i++) matrix[j * size + i] = matrix[i * size + j];
  }
}
