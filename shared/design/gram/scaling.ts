import type { Term } from '../../formula/term-spec';
import { DoubleDouble } from '../../numeric/double-double';
import { expressTermsInBasis, computeTermUnit, type LinearCombination, type CoordinateFrame } from '../basis';
import type { Moments } from './moments';

/** A scaled term is (term − centre) / scale. The intercept has centre 0 and scale 1. */
export interface Scaling {
  centres: number[];
  scales: number[];
}

/** Values within this relative difference differ only by rounding, as in a file written with 15 digits. */
export const INPUT_ROUNDING = 1e-14;

/** A weighted mean, and the weighted sums of squares about 0 and about that mean. */
export interface Spread {
  mean: number;
  squares: number;
  centred: number;
}

export function computeSpread({ products, size, ones }: Moments, combination: LinearCombination): Spread {
  const value = new DoubleDouble();
  const computeInnerProduct = (left: LinearCombination, right: LinearCombination): DoubleDouble => {
    const total = new DoubleDouble();
    for (const a of left) {
      for (const b of right) {
        value
          .load(products, a.term * size + b.term)
          .multiply(a.factor.high, a.factor.low)
          .multiply(b.factor.high, b.factor.low);
        total.add(value.high, value.low);
      }
    }
    return total;
  };
  const unity = [{ term: ones, factor: new DoubleDouble().set(1) }];
  const count = computeInnerProduct(unity, unity);
  const varying = combination.filter(({ term }) => term !== ones);
  const sum = computeInnerProduct(varying, unity);
  const explained = new DoubleDouble()
    .set(sum.high, sum.low)
    .multiply(sum.high, sum.low)
    .divide(count.high, count.low);
  const centred = Math.max(
    0,
    computeInnerProduct(varying, varying).add(-explained.high, -explained.low).high,
  );
  const mean = computeInnerProduct(combination, unity).divide(count.high, count.low).high;
  return { mean, centred, squares: centred + count.high * mean * mean };
}

export interface TermSpreads extends Scaling {
  /** Each term's standard deviation over its unit; 0 for a constant. */
  deviations: number[];
  /** The maximum relative error in the moments for which these are accurate to double precision. */
  tolerance: number;
}

/** Each term's mean and sample standard deviation, from moments without weights. */
export function measureTerms(
  terms: Term[],
  frame: CoordinateFrame,
  moments: Moments,
  rowCount: number,
): TermSpreads {
  const intercept = moments.ones === 0;
  const spreads: TermSpreads = { centres: [], scales: [], deviations: [], tolerance: Infinity };
  expressTermsInBasis(terms, frame).forEach((combination, index) => {
    const { mean, squares, centred } = computeSpread(moments, combination);
    const unit = computeTermUnit(terms[index], frame);
    const isIntercept = intercept && index === 0;
    const noise = INPUT_ROUNDING ** 2 * squares;
    const deviation = centred > noise ? Math.sqrt(centred / (rowCount - 1)) : 0;
    spreads.centres.push(intercept && !isIntercept ? mean * unit : 0);
    spreads.scales.push(deviation > 0 ? deviation * unit : 1);
    spreads.deviations.push(deviation);
    const summed = moments.products.high[index * moments.size + index];
    if (summed > 0 && !isIntercept)
      spreads.tolerance = Math.min(spreads.tolerance, Math.max(1e-12 * centred, noise) / summed);
  });
  return spreads;
}
