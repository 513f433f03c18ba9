import type { TaskContext } from '../../base/task-context';
import { isPower } from '../../formula/factors/power';
import type { Term } from '../../formula/term-spec';
import { createTermKey, divideOutBase } from '../../formula/terms';
import { Cholesky, type ColumnProjection } from '../../numeric/cholesky';
import { DoubleDouble, type DoubleDoubleArray } from '../../numeric/double-double';
import type { CoordinateFrame } from '../basis';
import { ROUNDING_BY_SLICES, type SliceCount } from '../blocks/cross-products';
import type { Moments } from './moments';
import { INPUT_ROUNDING } from './scaling';

export interface Factorisation {
  factor: Cholesky;
  /** The terms that earlier ones determine. */
  redundant: ColumnProjection[];
  /** The kept term that is closest to linear dependence on earlier ones. */
  weakest: ColumnProjection | null;
  /** The diagonal of the factorised matrix. */
  squares: number[];
  /** The factor by which a relative error in the cross-products is amplified in the Cholesky factor. */
  amplification: number;
  /** The maximum relative error in the cross-products for which the rank decisions are reliable. */
  tolerance: number;
}

interface FactorisationOptions {
  /** Added to the diagonal. */
  penalties: Float64Array;
  /** The β whose residuals the moments hold. */
  guess: Float64Array;
  slices: SliceCount;
  /** In a complete polynomial an identity holds when multiplied by a variable, so a redundant term's multiples are redundant. */
  isPolynomial: boolean;
}

/** Double precision matches the accuracy of one-slice cross-products, and is used where `size` makes it faster. */
export const createCholesky = (products: DoubleDoubleArray, size: number, slices: SliceCount): Cholesky =>
  new Cholesky(products, size, slices > 1 || size <= 48);

/** Σ cₖ²·sizesₖ over the columns of a regression: the magnitude that cancels to give its residual. */
export function computeCancellation(
  { column, coefficients }: ColumnProjection,
  kept: number[],
  sizes: ArrayLike<number>,
): number {
  let sum = sizes[column];
  for (let k = 0; k < coefficients.high.length; k++) sum += coefficients.high[k] ** 2 * sizes[kept[k]];
  return sum;
}

/** Augments the moments with one pseudo-observation of 0 for each penalised term. */
function addPenalties(
  { products, size }: Moments,
  penalties: Float64Array,
  guess: Float64Array,
): DoubleDoubleArray {
  if (penalties.every((penalty) => penalty === 0)) return products;
  const matrix = { high: products.high.slice(), low: products.low.slice() };
  const residual = penalties.length;
  const addTo = (row: number, column: number, value: DoubleDouble): void =>
    value
      .add(matrix.high[row * size + column], matrix.low[row * size + column])
      .store(matrix, row * size + column);
  penalties.forEach((penalty, term) => {
    addTo(term, term, new DoubleDouble().set(penalty));
    addTo(residual, term, new DoubleDouble().set(penalty).multiply(-guess[term]));
    addTo(residual, residual, new DoubleDouble().set(penalty).multiply(guess[term]).multiply(guess[term]));
  });
  return matrix;
}

/**
 * Rank-revealing Cholesky. A term is redundant where its residual on the earlier terms is within the input's rounding
 * error.
 */
export async function factoriseGram(
  terms: Term[],
  { origins, units }: CoordinateFrame,
  moments: Moments,
  { penalties, guess, slices, isPolynomial }: FactorisationOptions,
  context: TaskContext,
): Promise<Factorisation> {
  const { size } = moments;
  const matrix = addPenalties(moments, penalties, guess);
  const factor = createCholesky(matrix, size, slices);
  const squares = Array.from({ length: size }, (_, index) => matrix.high[index * size + index]);
  const noises = terms.map(({ factors }, index) => {
    const magnification = factors
      .filter(isPower)
      .reduce((sum, { variable, power }) => sum + (power * Math.abs(origins[variable])) / units[variable], 1);
    return (INPUT_ROUNDING * magnification) ** 2 * moments.products.high[index * size + index];
  });
  const dropped = new Set<string>();
  const redundant: ColumnProjection[] = [];
  let weakest: ColumnProjection | null = null;
  let amplification = 1;
  let tolerance = Infinity;

  for (const [index, { factors }] of terms.entries()) {
    if (index % 32 === 31) await context.checkpoint('Solving', index / terms.length);
    const projection = factor.project(index);
    const summed = computeCancellation(projection, factor.kept, squares);
    const noise = computeCancellation(projection, factor.kept, noises);
    const inherits =
      isPolynomial &&
      dropped.size > 0 &&
      factors.some((_, index) => dropped.has(createTermKey(divideOutBase(factors, index))));
    if (!inherits && projection.residual.high > Math.max(noise, 4 * ROUNDING_BY_SLICES[slices] * summed)) {
      factor.keep(projection);
      if (summed / projection.residual.high > amplification) weakest = projection;
      amplification = Math.max(amplification, summed / projection.residual.high);
    } else {
      dropped.add(createTermKey(factors));
      redundant.push(projection);
      if (summed > 0 && !inherits) tolerance = Math.min(tolerance, noise / summed / 4);
    }
  }
  return { factor, redundant, weakest, squares, amplification, tolerance };
}
