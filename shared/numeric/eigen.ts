import { EigenvalueDecomposition, Matrix } from 'ml-matrix';

export interface Eigensystem {
  /** Descending. */
  values: number[];
  /** One unit vector for each value. */
  vectors: number[][];
}

/** The eigendecomposition of a row-major symmetric matrix. It takes O(size³) time and cannot be cancelled. */
export function decomposeSymmetric(matrix: ArrayLike<number>, size: number): Eigensystem {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(
    Matrix.from1DArray(size, size, matrix),
    { assumeSymmetric: true },
  );
  const order = [...realEigenvalues.keys()].sort((a, b) => realEigenvalues[b] - realEigenvalues[a] || b - a);
  return {
    values: order.map((index) => realEigenvalues[index]),
    vectors: order.map((index) => eigenvectorMatrix.getColumn(index)),
  };
}
