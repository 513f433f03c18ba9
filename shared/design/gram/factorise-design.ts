/** Reads a design's rows for their cross-products, and finds from those each term's spread and the rank. */
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { isCompletePolynomial } from '../../formula/polynomial';
import { DoubleDouble } from '../../numeric/double-double';
import { addScaled } from '../../numeric/vectors';
import { computeTermUnit, type CoordinateFrame } from '../basis';
import { ROUNDING_BY_SLICES, type SliceCount } from '../blocks/cross-products';
import { isWeighted, type RowSource } from '../blocks/row-source';
import type { DesignInfo } from '../design-info';
import { type Factorisation, factoriseGram } from './factorise';
import { type Moments, sumMoments, updateResidual } from './moments';
import { computeSpread, measureTerms, type Spread, type TermSpreads } from './scaling';

/** Weights on the diagonal of the Gram matrix. See `Sums`. */
export interface Regularisation {
  penalties: Float64Array;
  stabilisers: Float64Array;
}

export interface GramProblem {
  recipe: DesignInfo;
  frame: CoordinateFrame;
  source: RowSource;
  regularise?(spreads: TermSpreads, moments: Moments): Regularisation;
}

/** Everything here is in the basis, and has an entry for redundant terms too. */
export interface DesignFactor extends Factorisation, Regularisation {
  moments: Moments;
  /** The same, as if every weight were 1. */
  unweighted: Moments;
  spreads: TermSpreads;
  /** The β whose residuals `moments` summed. */
  guess: Float64Array;
}

/** The relative error allowed in a likelihood's Hessian, which Newton's method corrects for. */
const HESSIAN_ERROR = 1e-11;

const selectSliceCount = (tolerance: number): SliceCount =>
  ([1, 2, 3] as const).find((slices) => ROUNDING_BY_SLICES[slices] <= tolerance) ?? 4;

export const selectHessianSlices = (amplification: number): SliceCount =>
  selectSliceCount(HESSIAN_ERROR / amplification);

/** The precision at which the rank and the spreads are reliable, and the factor has the relative error `target`. */
export const selectNeededSlices = (
  { tolerance, spreads, amplification }: DesignFactor,
  target: number,
): SliceCount => selectSliceCount(Math.min(tolerance, spreads.tolerance, target / amplification));

/** The initial precision: the highest that costs at most a few milliseconds. */
export function selectInitialSlices({ rowCount, termCount }: RowSource): SliceCount {
  const products = rowCount * (termCount + 2) ** 2;
  return products <= 4e5 ? 4 : products <= 1e7 ? 2 : 1;
}

export const createOutOfRangeError = (label: string): InputError =>
  new InputError(
    'out-of-range',
    `The values of ${label} are too large or too small for double-precision arithmetic. Measure them in other units, or use a lower degree.`,
  );

/**
 * Factorises at the precision `slices`, in one pass over the rows, or two if they are weighted.
 * @param earlier a double-precision result whose moments are reused.
 */
export async function factoriseDesign(
  { recipe, frame, source, regularise }: GramProblem,
  guess: Float64Array,
  slices: SliceCount,
  context: TaskContext,
  earlier?: DesignFactor,
): Promise<DesignFactor> {
  const { terms } = recipe;
  const moments = await (earlier
    ? updateResidual(earlier.moments, source, guess, context)
    : sumMoments(source, guess, slices, context));
  const withoutWeights = { ...source, outcome: { ...source.outcome!, weights: null, trials: null } };
  const unweighted =
    earlier?.unweighted ??
    (isWeighted(source) ? await sumMoments(withoutWeights, guess, slices, context) : moments);
  const spreads = measureTerms(terms, frame, unweighted, source.rowCount);
  const zeros = new Float64Array(terms.length);
  const { penalties, stabilisers } = regularise?.(spreads, moments) ?? {
    penalties: zeros,
    stabilisers: zeros,
  };
  terms.forEach((term, index) => {
    const { centres, scales } = spreads;
    const all = moments.products.high[index * moments.size + index] + centres[index] + penalties[index];
    const unit = computeTermUnit(term, frame);
    if (!(Math.abs(all) + scales[index] + 1 / scales[index] + unit + 1 / unit < 1e290))
      throw createOutOfRangeError(term.label);
  });
  const { minimum, maximum } = moments.ranges.at(-1)!;
  const magnitude = Math.max(-minimum, maximum);
  if (magnitude > 1e130 || (magnitude > 0 && magnitude < 1e-120))
    throw createOutOfRangeError(recipe.spec.response);

  const isPolynomial = !regularise && isCompletePolynomial(recipe);
  const options = { penalties: addScaled(penalties, 1, stabilisers), guess, slices, isPolynomial };
  const factorisation = await factoriseGram(terms, frame, moments, options, context);
  return { ...factorisation, moments, unweighted, spreads, penalties, stabilisers, guess };
}

/** Factorises, and again with more slices while the rank is in doubt. The moments are of y, without any offset. */
export async function findRank(problem: GramProblem, context: TaskContext): Promise<DesignFactor> {
  const source = { ...problem.source, offset: undefined };
  const zeros = new Float64Array(source.termCount);
  for (let slices = selectInitialSlices(source); ;) {
    const result = await factoriseDesign({ ...problem, source }, zeros, slices, context);
    const needed = selectNeededSlices(result, HESSIAN_ERROR);
    if (needed <= slices) return result;
    slices = needed;
  }
}

/** The spread of y itself, which is the summed residual plus the guess. */
export const computeResponseSpread = ({ moments, guess }: DesignFactor): Spread =>
  computeSpread(
    moments,
    [...guess, 1].flatMap((factor, term) =>
      factor === 0 ? [] : { term, factor: new DoubleDouble().set(factor) },
    ),
  );
