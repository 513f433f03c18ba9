import { dotSlices } from './vectors';

/**
 * The Cholesky factor of a principal submatrix whose indices are added and removed one at a time, each in O(k²)
 * (Golub and Van Loan, Matrix Computations, section 6.5).
 */
export class UpdatableCholesky {
  /** The indices of the submatrix, in the order of the factor's rows. */
  readonly indices: number[] = [];
  private readonly rows: Float64Array[] = [];

  /** @param matrix symmetric, size × size, row by row. */
  constructor(
    private readonly matrix: Float64Array,
    private readonly size: number,
  ) {}

  /** The row of L that `index` would get, without its diagonal element, and the square of that element. */
  project(index: number): { row: Float64Array; pivot: number } {
    const { matrix, size, indices } = this;
    const row = new Float64Array(indices.length + 1);
    for (let i = 0; i < indices.length; i++) row[i] = matrix[index * size + indices[i]];
    this.solveLower(row);
    return { row, pivot: matrix[index * size + index] - dotSlices(row, 0, row, 0, indices.length) };
  }

  /** `pivot` must be positive. */
  append(index: number, { row, pivot }: { row: Float64Array; pivot: number }): void {
    row[this.indices.length] = Math.sqrt(pivot);
    this.indices.push(index);
    this.rows.push(row);
  }

  /** Deletes the row of `index`, and restores the triangle with Givens rotations. */
  remove(index: number): void {
    const { rows, indices } = this;
    const first = indices.indexOf(index);
    indices.splice(first, 1);
    rows.splice(first, 1);
    const [cosines, sines] = [new Float64Array(rows.length), new Float64Array(rows.length)];
    for (let i = first; i < rows.length; i++) {
      const row = rows[i];
      for (let k = first; k < i; k++) {
        const left = row[k];
        row[k] = cosines[k] * left + sines[k] * row[k + 1];
        row[k + 1] = cosines[k] * row[k + 1] - sines[k] * left;
      }
      const norm = Math.hypot(row[i], row[i + 1]);
      cosines[i] = row[i] / norm;
      sines[i] = row[i + 1] / norm;
      row[i] = norm;
    }
  }

  /** Overwrites `vector` with L⁻¹·vector. */
  solveLower(vector: Float64Array): Float64Array {
    const { rows } = this;
    for (let i = 0; i < rows.length; i++)
      vector[i] = (vector[i] - dotSlices(rows[i], 0, vector, 0, i)) / rows[i][i];
    return vector;
  }

  /** Overwrites `vector` with L⁻ᵀ·vector. */
  solveUpper(vector: Float64Array): Float64Array {
    for (let i = this.rows.length - 1; i >= 0; i--) {
      const row = this.rows[i];
      const value = (vector[i] /= row[i]);
      for (let k = 0; k < i; k++) vector[k] -= value * row[k];
    }
    return vector;
  }

  /** The maximum ratio of a diagonal element to its pivot: a lower bound on the scaled condition number. */
  estimateCondition(): number {
    const { matrix, size, rows } = this;
    return this.indices.reduce(
      (max, index, i) => Math.max(max, matrix[index * size + index] / rows[i][i] ** 2),
      1,
    );
  }
}
