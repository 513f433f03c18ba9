/** Least squares from the design's own factor, with iterative refinement. It needs no pass of its own over the rows. */
import type { TaskContext } from '../base/task-context';
import { computeNormsInDataUnits, createUnitConverter, estimateLocation } from '../design/basis';
import { ROUNDING_BY_SLICES, type SliceCount } from '../design/blocks/cross-products';
import { selectSourceRows } from '../design/blocks/row-source';
import { computeCancellation } from '../design/gram/factorise';
import {
  computeResponseSpread,
  type DesignFactor,
  factoriseDesign,
  type GramProblem,
  selectInitialSlices,
  selectNeededSlices,
} from '../design/gram/factorise-design';
import { hasProducts } from '../formula/terms';
import type { ColumnProjection } from '../numeric/cholesky';
import { createDoubleDoubleArray, DoubleDouble, type DoubleDoubleArray } from '../numeric/double-double';
import { drawStratifiedSample } from '../numeric/random';

export interface LeastSquares extends DesignFactor {
  /** The residual column, regressed on the kept terms. */
  fit: ColumnProjection;
  /** The factor by which a relative error in the cross-products is amplified in the residual sum of squares. */
  fitAmplification: number;
  /** The solution β. */
  coefficients: DoubleDoubleArray;
}

/** The relative error allowed in an estimate, a variance or a sum of squares. */
const TARGET_ERROR = 4e-14;
/** An estimate closer to 0 than this many standard errors need only be as exact as one that far away. */
const MIN_T_STATISTIC = 0.25;
const SAMPLE_ROWS = 384;
const MAX_PASSES = 4;

function solveFactor(designFactor: DesignFactor): LeastSquares {
  const { factor, squares, guess } = designFactor;
  const fit = factor.project(guess.length);
  const summed = computeCancellation(fit, factor.kept, squares);
  const fitAmplification = summed > 0 ? summed / Math.max(0, fit.residual.high) : 1;
  const coefficients = createDoubleDoubleArray(guess.length);
  factor.kept.forEach((term, index) => {
    new DoubleDouble().load(fit.coefficients, index).add(guess[term]).store(coefficients, term);
  });
  return { ...designFactor, fit, fitAmplification, coefficients };
}

/** The initial β: the median of y, refined by a fit to a sample where that is cheap relative to a full pass. */
async function computeInitialGuess(problem: GramProblem, context: TaskContext): Promise<Float64Array> {
  const { source } = problem;
  const guess = new Float64Array(source.termCount);
  const { values, transform } = source.outcome!;
  if (source.intercept) guess[0] = estimateLocation(values, source.rows, transform).origin;
  if (selectInitialSlices(source) > 1 || source.termCount > SAMPLE_ROWS / 4) return guess;
  const sample = selectSourceRows(source, drawStratifiedSample(source.rowCount, SAMPLE_ROWS));
  return solveFactor(await factoriseDesign({ ...problem, source: sample }, guess, 1, context)).coefficients
    .high;
}

/**
 * In double precision every residual carries the rounding error of y. That acts as extra noise, which moves each
 * estimate by the same fraction of its standard error.
 */
function hasImpreciseResiduals(
  { recipe: { terms }, frame, source: { rowCount } }: GramProblem,
  solution: LeastSquares,
): boolean {
  const { fit, factor, amplification, fitAmplification, coefficients, moments } = solution;
  const { centred, squares } = computeResponseSpread(solution);
  const signal = moments.ones === 0 ? centred : squares;
  if (signal === 0) return false;
  const fraction =
    ROUNDING_BY_SLICES[1] *
    (Math.sqrt(signal / Math.max(0, fit.residual.high)) +
      6 * Math.sqrt(amplification * fitAmplification) +
      amplification);
  if (fraction <= MIN_T_STATISTIC * TARGET_ERROR) return false;
  if (fraction > 100 * TARGET_ERROR) return true;

  const theta = createUnitConverter(terms, frame)(coefficients).high;
  const deviation = Math.sqrt(fit.residual.high / rowCount);
  const lengths = computeNormsInDataUnits(terms, frame, factor.getInverseRows(true).slice(0, terms.length));
  return factor.kept.some(
    (term) => fraction * deviation * lengths[term] > TARGET_ERROR * Math.abs(theta[term]),
  );
}

/**
 * Sums the rows, estimates from the factor how many digits that kept, and sums again with more slices if
 * they are too few. Each pass starts from the last one's solution, as in iterative refinement.
 */
export async function solveLeastSquares(problem: GramProblem, context: TaskContext): Promise<LeastSquares> {
  let guess = await computeInitialGuess(problem, context);
  let slices = selectInitialSlices(problem.source);
  // A polynomial's errors grow again on the way back to the data's units.
  const doubleTarget = TARGET_ERROR / (hasProducts(problem.recipe.terms) ? 10 : 1);
  let earlier: LeastSquares | undefined;

  for (let pass = 1; ; pass++) {
    const solution = solveFactor(await factoriseDesign(problem, guess, slices, context, earlier));
    const { amplification, fitAmplification, redundant } = solution;
    // Beyond double precision, use a tighter target, for estimates that are small by chance.
    const isDoublePrecision = slices === 1 && amplification * ROUNDING_BY_SLICES[1] <= doubleTarget;
    const target = TARGET_ERROR / (isDoublePrecision ? 1 : 100);
    let needed = selectNeededSlices(solution, target);
    const guessWasPoor = pass <= 2 && fitAmplification * ROUNDING_BY_SLICES[slices] > target;
    const staysDoublePrecision = Math.max(slices, needed) === 1 && !guessWasPoor;
    if (staysDoublePrecision && hasImpreciseResiduals(problem, solution)) needed = 2;
    const guessWasRedundant = redundant.some(({ column }) => guess[column] !== 0);
    if (pass === MAX_PASSES || (needed <= slices && !guessWasPoor && !guessWasRedundant)) return solution;
    slices = Math.max(slices, needed) as SliceCount;
    earlier = slices === 1 ? solution : undefined;
    guess = solution.coefficients.high;
  }
}
