/**
 * The R of a QR decomposition, n × n and row by row, built a block of rows at a time by Householder reflections (Golub
 * and Van Loan, Matrix Computations, section 6.5). For the columns [A b], it holds the least-squares problem Ax ≈ b.
 */
import { dotSlices } from './vectors';

export const getOrder = (triangle: Float64Array): number => Math.round(Math.sqrt(triangle.length));

/** Updates `triangle` with the first `count` rows of `columns`, which are overwritten. */
export function appendRows(triangle: Float64Array, columns: Float64Array[], count: number): Float64Array {
  const order = columns.length;
  for (let k = 0; k < order; k++) {
    const reflector = columns[k];
    const squares = dotSlices(reflector, 0, reflector, 0, count);
    if (squares === 0) continue;
    const diagonal = triangle[k * order + k];
    const norm = (triangle[k * order + k] = Math.sqrt(diagonal * diagonal + squares));
    const head = diagonal + norm;
    for (let j = k + 1; j < order; j++) {
      const column = columns[j];
      const product = head * triangle[k * order + j] + dotSlices(reflector, 0, column, 0, count);
      const factor = product / norm / head;
      triangle[k * order + j] = factor * head - triangle[k * order + j];
      for (let row = 0; row < count; row++) column[row] -= factor * reflector[row];
    }
  }
  return triangle;
}

export function getColumns(triangle: Float64Array): Float64Array[] {
  const order = getOrder(triangle);
  return Array.from({ length: order }, (_, j) => {
    const column = new Float64Array(order);
    for (let i = 0; i <= j; i++) column[i] = triangle[i * order + j];
    return column;
  });
}

/** The norm of column `j`, which is that of the matrix that was decomposed. */
export function computeColumnNorm(triangle: Float64Array, j: number): number {
  const order = getOrder(triangle);
  let squares = 0;
  for (let i = 0; i <= j; i++) squares += triangle[i * order + j] ** 2;
  return Math.sqrt(squares);
}

/** The factor of [A b] with the rows [diag(`damping`) 0] appended. */
export function appendDamping(triangle: Float64Array, damping: Float64Array): Float64Array {
  const columns = Array.from({ length: damping.length + 1 }, () => new Float64Array(damping.length));
  damping.forEach((value, j) => (columns[j][j] = value));
  return appendRows(triangle.slice(), columns, damping.length);
}

/** The x that minimises |Ax − b|. An element whose pivot is 0 stays 0. */
export function solveTriangle(triangle: Float64Array): Float64Array {
  const order = getOrder(triangle);
  const solution = new Float64Array(order - 1);
  for (let i = order - 2; i >= 0; i--) {
    const known = dotSlices(triangle, i * order + i + 1, solution, i + 1, order - 2 - i);
    const pivot = triangle[i * order + i];
    solution[i] = pivot === 0 ? 0 : (triangle[i * order + order - 1] - known) / pivot;
  }
  return solution;
}

/** R⁻ᵀv, for the part of R that belongs to A. Its squared norm is vᵀ(AᵀA)⁻¹v. */
export function solveTransposed(triangle: Float64Array, vector: Float64Array): Float64Array {
  const order = getOrder(triangle);
  const solution = vector.slice();
  for (let i = 0; i < solution.length; i++) {
    solution[i] = triangle[i * order + i] === 0 ? 0 : solution[i] / triangle[i * order + i];
    for (let j = i + 1; j < solution.length; j++) solution[j] -= triangle[i * order + j] * solution[i];
  }
  return solution;
}

/** |b|² − |b − Ax|², without the cancellation of that difference. */
export function computeReduction(triangle: Float64Array, x: Float64Array): number {
  const order = getOrder(triangle);
  let reduction = 0;
  for (let i = 0; i < x.length; i++) {
    const image = dotSlices(triangle, i * order + i, x, i, x.length - i);
    reduction += image * (2 * triangle[i * order + x.length] - image);
  }
  return reduction;
}
