/**
 * The arithmetic is done on terms U made from u = (x − origin) / unit in place of each variable x. They span
 * the same space as the terms X in the data's units, but are far better conditioned: a polynomial in
 * timestamps is as easy as one in numbers near 1. Units are powers of two, so the change of basis is exact.
 */
import { isPower } from '../formula/factors/power';
import { getFactorKind, type Factor } from '../formula/factors/registry';
import type { Term } from '../formula/term-spec';
import { createTermKey, divideOutBase, indexTerms } from '../formula/terms';
import { transformsByName, type TransformName } from '../formula/transforms';
import {
  DoubleDouble,
  createDoubleDoubleArray,
  toDoubleDoubleArray,
  type DoubleDoubleArray,
} from '../numeric/double-double';
import { drawStratifiedSample } from '../numeric/random';
import type { Table } from '../table/table';
import { getVariableColumn } from './derived-columns';
import { type Basis, type DesignInfo, listAllVariables } from './design-info';

export type CoordinateFrame = Pick<Basis, 'origins' | 'units'>;

/** A linear combination of terms. */
export type LinearCombination = { term: number; factor: DoubleDouble }[];

const SAMPLE_ROWS = 64;

const roundToPowerOfTwo = (size: number): number =>
  size > 0 ? 2 ** Math.min(1000, Math.max(-1000, Math.round(Math.log2(size)))) : 1;

/**
 * Estimates a column's location and scale from a sample. `origin` is the rounded median, which is robust to outliers.
 * `unit` and `bulkUnit` are powers of two near the mean absolute deviation and the interquartile range.
 */
export function estimateLocation(
  values: Float64Array,
  rows: Int32Array | null,
  transform?: TransformName,
): { origin: number; unit: number; bulkUnit: number } {
  const indices = drawStratifiedSample((rows ?? values).length, SAMPLE_ROWS);
  const sample = new Float64Array(indices.length);
  for (let index = 0; index < sample.length; index++) {
    const value = values[rows ? rows[indices[index]] : indices[index]];
    sample[index] = transform ? transformsByName[transform].apply(value) : value;
  }
  sample.sort();
  const getQuartile = (quartileIndex: number): number =>
    sample[Math.floor((quartileIndex * (sample.length - 1)) / 4)];
  const median = getQuartile(2);
  let spread = 0;
  for (let index = 0; index < sample.length; index++)
    spread += Math.abs(sample[index] - median) / sample.length;
  const resolution =
    getQuartile(3) > getQuartile(1) ? roundToPowerOfTwo(getQuartile(3) - getQuartile(1)) / 8 : 0;
  const unit = roundToPowerOfTwo(spread || Math.abs(median));
  return {
    origin: (resolution ? Math.round(median / resolution) * resolution : median) + 0,
    unit,
    bulkUnit: 8 * resolution || unit,
  };
}

export interface FrameOptions {
  /**
   * Shifting a variable's origin adds lower-order terms to each term that contains it. These terms may absorb them: any
   * earlier one, only the intercept, or none.
   */
  absorbing: 'earlier' | 'intercept' | 'none';
  /** Takes units from the interquartile range, for a fit that outliers do not dominate. */
  usesBulkUnits: boolean;
}

/** Centres each variable whose lower-order terms can all absorb the shift, which leaves the model the same. */
export function selectFrame(
  recipe: DesignInfo,
  table: Table,
  rows: Int32Array | null,
  { absorbing, usesBulkUnits }: FrameOptions,
): CoordinateFrame {
  const { terms } = recipe;
  const indices = indexTerms(terms);
  const fixed = new Set<number>();
  terms.forEach(({ factors }, term) =>
    factors.forEach(({ variable }, index) => {
      const lower = divideOutBase(factors, index);
      const mayAbsorb = absorbing === 'earlier' || (absorbing === 'intercept' && lower.length === 0);
      if (!mayAbsorb || (indices.get(createTermKey(lower)) ?? Infinity) > term) fixed.add(variable);
    }),
  );
  const frame: CoordinateFrame = { origins: [], units: [] };
  listAllVariables(recipe).forEach(({ levels, transform }, variable) => {
    const location = levels
      ? null
      : estimateLocation(getVariableColumn(recipe, table, variable).values, rows, transform);
    const origin = location?.origin ?? 0;
    const unit = (usesBulkUnits ? location?.bulkUnit : location?.unit) ?? 1;
    frame.origins.push(fixed.has(variable) ? 0 : origin);
    frame.units.push(fixed.has(variable) ? roundToPowerOfTwo(Math.abs(origin) + unit) : unit);
  });
  return frame;
}

/** A term in the data's units is this times the same product of x / unit. */
export const computeTermUnit = ({ factors }: Term, { units }: CoordinateFrame): number =>
  factors.reduce(
    (unit, factor) => (isPower(factor) ? unit * units[factor.variable] ** factor.power : unit),
    1,
  );

/** Expands each term with v + shift substituted for each variable v. */
function expandShiftedTerms(terms: Term[], shifts: number[]): LinearCombination[] {
  const indices = indexTerms(terms);
  return terms.map((term) => {
    let products = [{ factors: [] as Factor[], coefficient: new DoubleDouble().set(1) }];
    for (const factor of term.factors) {
      const parts = getFactorKind(factor).expandShifted(factor, shifts[factor.variable]);
      products = products.flatMap(({ factors, coefficient: { high, low } }) =>
        parts.map((part) => ({
          factors: [...factors, ...part.factors],
          coefficient: new DoubleDouble()
            .set(high, low)
            .multiply(part.coefficient.high, part.coefficient.low),
        })),
      );
    }
    return products.map(({ factors, coefficient }) => ({
      term: indices.get(createTermKey(factors)) ?? -1,
      factor: coefficient,
    }));
  });
}

/** Each Xⱼ / computeTermUnit(term j) as a combination of U. A lower-order term that `terms` lacks has index −1. */
export const expressTermsInBasis = (
  terms: Term[],
  { origins, units }: CoordinateFrame,
): LinearCombination[] =>
  expandShiftedTerms(
    terms,
    origins.map((origin, variable) => origin / units[variable]),
  );

/** Returns the function that turns coefficients of U into coefficients of X. */
export function createUnitConverter(
  terms: Term[],
  frame: CoordinateFrame,
): (coefficients: DoubleDoubleArray) => DoubleDoubleArray {
  const combinations = expandShiftedTerms(
    terms,
    frame.origins.map((origin, variable) => -origin / frame.units[variable]),
  );
  const termUnits = terms.map((term) => computeTermUnit(term, frame));
  const value = new DoubleDouble();
  return (coefficients) => {
    const theta = createDoubleDoubleArray(terms.length);
    for (let index = 0; index < coefficients.high.length; index++) {
      for (const { term, factor } of combinations[index]) {
        value
          .load(coefficients, index)
          .multiply(factor.high, factor.low)
          .add(theta.high[term], theta.low[term])
          .store(theta, term);
      }
    }
    for (let term = 0; term < terms.length; term++) {
      theta.high[term] /= termUnits[term];
      theta.low[term] /= termUnits[term];
    }
    return theta;
  };
}

/** The sum of the absolute summands in each coefficient of X, to which its rounding error is proportional. */
export function createMagnitudeConverter(
  terms: Term[],
  { origins, units }: CoordinateFrame,
): (coefficients: ArrayLike<number>) => Float64Array {
  const convert = createUnitConverter(terms, { units, origins: origins.map((origin) => -Math.abs(origin)) });
  return (coefficients) => convert(toDoubleDoubleArray(Array.from(coefficients, Math.abs))).high;
}

/** Keeps each sum of squares as largest²·squares, as LAPACK's dlassq does, since a square might overflow. */
function addScaledSquares(largest: Float64Array, squares: Float64Array, entries: Float64Array): void {
  for (let term = 0; term < entries.length; term++) {
    const size = Math.abs(entries[term]);
    if (size === 0) continue;
    if (size <= largest[term]) {
      squares[term] += (size / largest[term]) ** 2;
    } else {
      squares[term] = 1 + squares[term] * (largest[term] / size) ** 2;
      largest[term] = size;
    }
  }
}

/** √(diagonal of Σ vvᵀ), for vectors of length `size`. */
export function computeNorms(vectors: Float64Array[], size: number): number[] {
  const [largest, squares] = [0, 1].map(() => new Float64Array(size));
  for (const vector of vectors) addScaledSquares(largest, squares, vector);
  return Array.from(largest, (scale, index) => scale * Math.sqrt(squares[index]));
}

/**
 * √(diagonal of Σ vvᵀ) in the data's units, for vectors v of coefficients of U. For the rows of an inverse
 * factor it is √(diagonal of (XᵀWX)⁻¹).
 */
export function computeNormsInDataUnits(
  terms: Term[],
  frame: CoordinateFrame,
  vectors: DoubleDoubleArray[],
): number[] {
  const convert = createUnitConverter(terms, frame);
  return computeNorms(
    vectors.map((vector) => convert(vector).high),
    terms.length,
  );
}
