import { convertEachPredictor, createParameterLayout, type ParameterLayout } from '../model/parameter-layout';
import { DoubleDouble, toDoubleDoubleArray, type DoubleDoubleArray } from '../numeric/double-double';
import { mirrorLowerTriangle } from '../numeric/square-matrix';
import { expressTermsInBasis, computeTermUnit } from '../design/basis';
import type { Design, Scaling } from '../model/design';

type SparseColumn = { row: number; value: number }[];

/** The columns of M for several linear predictors, from those for the terms of one. */
function expandColumns({ predictors, size }: ParameterLayout, termColumns: SparseColumn[]): SparseColumn[] {
  const columns = Array.from({ length: size }, () => new Map<number, number>());
  for (const { indices, signs } of predictors)
    termColumns.forEach((column, term) =>
      column.forEach(({ row, value }) =>
        columns[indices[term]].set(indices[row], signs[term] * signs[row] * value),
      ),
    );
  return columns.map((column) => Array.from(column, ([row, value]) => ({ row, value })));
}

/** How the θ that a solver sees relates to the data's units and to the basis, where β = Mθ. */
export class Coordinates {
  readonly size: number;
  private readonly scaling: Scaling;
  /** Present for several linear predictors. */
  private readonly layout?: ParameterLayout;
  /** M, column by column. It is mostly zero, and each column starts with its diagonal. */
  readonly columns: SparseColumn[];
  /** The same for the terms of one linear predictor, where it is upper triangular. */
  readonly termColumns: SparseColumn[];

  constructor({ recipe, frame, scaling }: Design, scale: boolean) {
    const { terms } = recipe;
    this.scaling = scale ? scaling : { centres: terms.map(() => 0), scales: terms.map(() => 1) };
    const { centres, scales } = this.scaling;
    this.termColumns = expressTermsInBasis(terms, frame).map((combination, index) => {
      const hasConstant = centres[index] === 0 || combination.some(({ term }) => term === 0);
      return [...combination, ...(hasConstant ? [] : [{ term: 0, factor: new DoubleDouble() }])].map(
        ({ term, factor }) => {
          const value = new DoubleDouble()
            .set(factor.high, factor.low)
            .multiply(computeTermUnit(terms[index], frame));
          return { row: term, value: value.add(term === 0 ? -centres[index] : 0).high / scales[index] };
        },
      );
    });
    this.layout = recipe.classLevels && createParameterLayout(recipe);
    this.columns = this.layout ? expandColumns(this.layout, this.termColumns) : this.termColumns;
    this.size = this.columns.length;
  }

  toBasis(theta: Float64Array, coefficients: Float64Array = new Float64Array(this.size)): Float64Array {
    for (let j = 0; j < this.size; j++) coefficients[j] = 0;
    for (let j = 0; j < this.size; j++) {
      for (const { row, value } of this.columns[j]) coefficients[row] += value * theta[j];
    }
    return coefficients;
  }

  fromBasis(coefficients: Float64Array): Float64Array {
    return this.convertPredictors(coefficients, (theta) => {
      for (let j = theta.length - 1; j >= 0; j--) {
        const [diagonal, ...above] = this.termColumns[j];
        theta[j] /= diagonal.value;
        for (const { row, value } of above) theta[row] -= value * theta[j];
      }
      return theta;
    });
  }

  /** factor·Mᵀv, which turns a gradient by β into one by θ. */
  pullBack(
    vector: Float64Array,
    factor: number,
    result: Float64Array = new Float64Array(this.size),
  ): Float64Array {
    for (let j = 0; j < this.size; j++) {
      let sum = 0;
      for (const { row, value } of this.columns[j]) sum += value * vector[row];
      result[j] = factor * sum;
    }
    return result;
  }

  /** factor·MᵀHM, which does the same for a Hessian. */
  pullBackMatrix(matrix: Float64Array, factor: number): Float64Array {
    const { size } = this;
    const result = new Float64Array(size * size);
    this.columns.forEach((column, j) => {
      const product = new Float64Array(size);
      for (const { row, value } of column)
        for (let k = 0; k < size; k++) product[k] += value * matrix[row * size + k];
      this.pullBack(product, factor, result.subarray(j * size, (j + 1) * size));
    });
    mirrorLowerTriangle(result, size);
    return result;
  }

  toDataUnits(theta: ArrayLike<number>): Float64Array {
    const { centres, scales } = this.scaling;
    return this.convertPredictors(theta, (scaled) => {
      const result = scaled.map((value, j) => value / scales[j]);
      const shift = new DoubleDouble().dot(
        toDoubleDoubleArray(result),
        0,
        toDoubleDoubleArray(centres),
        0,
        result.length,
      );
      result[0] = shift.negate().add(result[0]).high;
      return result;
    });
  }

  fromDataUnits(theta: ArrayLike<number>): Float64Array {
    return this.convertPredictors(theta, (raw) => this.scaleCoefficients(toDoubleDoubleArray(raw)).high);
  }

  /** `fromDataUnits` for one linear predictor, in double-double. */
  scaleCoefficients(theta: DoubleDoubleArray): DoubleDoubleArray {
    const { centres, scales } = this.scaling;
    const result = toDoubleDoubleArray(theta.high);
    scales.forEach((scale, j) => new DoubleDouble().load(theta, j).multiply(scale).store(result, j));
    new DoubleDouble()
      .dot(theta, 0, toDoubleDoubleArray(centres), 0, scales.length)
      .add(result.high[0], result.low[0])
      .store(result, 0);
    return result;
  }

  /** `convert` is given a copy of each linear predictor's coefficients. */
  private convertPredictors(
    theta: ArrayLike<number>,
    convert: (coefficients: Float64Array) => Float64Array,
  ): Float64Array {
    return this.layout
      ? convertEachPredictor(this.layout, theta, convert)
      : convert(Float64Array.from(theta));
  }
}
