import { DoubleDouble, createDoubleDoubleArray, type DoubleDoubleArray } from './double-double';
import { dotSlices } from './vectors';

/** A column of a data matrix, regressed on the columns kept so far. */
export interface ColumnProjection {
  column: number;
  /** Its coordinates along their orthonormal basis: a new row of L. */
  coordinates: DoubleDoubleArray;
  /** One for each kept column. */
  coefficients: DoubleDoubleArray;
  /** The sum of squares that they leave unexplained. */
  residual: DoubleDouble;
}

/**
 * G = LLᵀ for a Gram matrix G, built column by column so that the caller can omit a linearly dependent column. L⁻ᵀ is
 * updated with it: its new column is (−coefficients, 1) / Lⱼⱼ.
 */
export class Cholesky {
  /** The columns of G that were kept. */
  readonly kept: number[] = [];
  /** Row i starts at i·size. */
  readonly lower: DoubleDoubleArray;
  /** L⁻ᵀ, laid out likewise. */
  readonly inverse: DoubleDoubleArray;

  /**
   * @param gram size × size, row by row; only its lower triangle is read.
   * @param precise false takes the inner products in double precision, which is five times as fast.
   */
  constructor(
    private readonly gram: DoubleDoubleArray,
    readonly size: number,
    private readonly precise: boolean,
  ) {
    this.lower = createDoubleDoubleArray(size * size);
    this.inverse = createDoubleDoubleArray(size * size);
  }

  /** `column` must come after every kept one. */
  project(column: number): ColumnProjection {
    const { gram, size, kept, lower, inverse } = this;
    const rank = kept.length;
    const coordinates = createDoubleDoubleArray(rank);
    const coefficients = createDoubleDoubleArray(rank);
    const value = new DoubleDouble();
    const subtractFromEntry = (other: number): DoubleDouble =>
      value.negate().add(gram.high[column * size + other], gram.low[column * size + other]);

    for (let i = 0; i < rank; i++) {
      this.dot(value, lower, i * size, coordinates, 0, i);
      subtractFromEntry(kept[i])
        .divide(lower.high[i * size + i], lower.low[i * size + i])
        .store(coordinates, i);
    }
    for (let i = 0; i < rank; i++) {
      this.dot(value, inverse, i * size + i, coordinates, i, rank - i).store(coefficients, i);
    }
    this.dot(value, coordinates, 0, coordinates, 0, rank);
    return { column, coordinates, coefficients, residual: subtractFromEntry(column) };
  }

  /** Appends the projected column to the factor. `residual` must be positive. */
  keep({ column, coordinates, coefficients, residual }: ColumnProjection): void {
    const { size, lower, inverse } = this;
    const rank = this.kept.push(column) - 1;
    const pivot = new DoubleDouble().set(residual.high, residual.low).sqrt();
    const value = new DoubleDouble();
    lower.high.set(coordinates.high, rank * size);
    lower.low.set(coordinates.low, rank * size);
    pivot.store(lower, rank * size + rank);
    for (let i = 0; i <= rank; i++) {
      (i < rank ? value.load(coefficients, i).negate() : value.set(1))
        .divide(pivot.high, pivot.low)
        .store(inverse, i * size + rank);
    }
  }

  /** G⁻¹b over the kept columns, and 0 at the others. */
  solve(b: Float64Array): Float64Array {
    const { size, kept } = this;
    const inverse = this.inverse.high;
    const whitened = new Float64Array(kept.length);
    for (let i = 0; i < kept.length; i++) {
      for (let j = i; j < kept.length; j++) whitened[j] += inverse[i * size + j] * b[kept[i]];
    }
    const solution = new Float64Array(b.length);
    kept.forEach((column, i) => {
      solution[column] = dotSlices(inverse, i * size + i, whitened, i, kept.length - i);
    });
    return solution;
  }

  computeLogDeterminant(): number {
    return this.kept.reduce((sum, _, i) => sum + 2 * Math.log(this.lower.high[i * this.size + i]), 0);
  }

  /**
   * The rows of L⁻¹, each up to its diagonal, so that xᵀG⁻¹x = |L⁻¹x|².
   * @param includesOmitted gives the columns that were not kept a row and a column of zeros.
   */
  getInverseRows(includesOmitted = false): DoubleDoubleArray[] {
    const { size, kept, inverse } = this;
    const indices = includesOmitted ? kept : kept.map((_, index) => index);
    const rows = Array.from({ length: includesOmitted ? size : kept.length }, (_, row) =>
      createDoubleDoubleArray(row + 1),
    );
    for (let i = 0; i < kept.length; i++) {
      const { high, low } = rows[indices[i]];
      for (let j = 0; j <= i; j++) {
        high[indices[j]] = inverse.high[j * size + i];
        low[indices[j]] = inverse.low[j * size + i];
      }
    }
    return rows;
  }

  private dot(
    result: DoubleDouble,
    a: DoubleDoubleArray,
    aStart: number,
    b: DoubleDoubleArray,
    bStart: number,
    count: number,
  ): DoubleDouble {
    return this.precise
      ? result.dot(a, aStart, b, bStart, count)
      : result.set(dotSlices(a.high, aStart, b.high, bStart, count));
  }
}
