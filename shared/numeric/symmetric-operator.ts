import { getDiagonal, multiplyMatrixVector } from './square-matrix';

/** A symmetric matrix, of which an implementation need not store every entry. */
export interface SymmetricOperator {
  multiply(vector: Float64Array): Float64Array;
  getDiagonal(): Float64Array;
}

/** `getMatrix` gives `size` × `size` entries, row by row. */
export const createDenseOperator = (getMatrix: () => Float64Array, size: number): SymmetricOperator => ({
  multiply: (vector) => multiplyMatrixVector(getMatrix(), vector),
  getDiagonal: () => getDiagonal(getMatrix(), size),
});
