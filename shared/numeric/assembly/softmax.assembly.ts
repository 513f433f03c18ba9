/** Several linear predictors at once, and the multinomial loss. */
import { combine } from './columns.assembly';
import { computeDecay } from './logistic.assembly';
import { loadVector, multiplyAdd, sumLanes } from './vectors.assembly';

/** Two targets at a time, so that each load of a column serves both. */
export function combineMany(
  targets: usize,
  targetCount: usize,
  columns: usize,
  stride: usize,
  coefficients: usize,
  count: usize,
  length: usize,
): void {
  const bytes = count * 8;
  for (let i: usize = 0; i < length; i += 64) {
    let t: usize = 0;
    for (; t + 2 <= targetCount; t += 2) {
      let a0 = f64x2.splat(0), a1 = a0, a2 = a0, a3 = a0, b0 = a0, b1 = a0, b2 = a0, b3 = a0;
      for (let k = coefficients + t * bytes, end = k + bytes, x = columns + i; k < end; k += 8, x += stride) {
        const a = v128.load64_splat(k), b = v128.load64_splat(k + bytes);
        const x0 = loadVector(x);
        a0 = multiplyAdd(a0, a, x0);
        b0 = multiplyAdd(b0, b, x0);
        const x1 = v128.load(x, 16);
        a1 = multiplyAdd(a1, a, x1);
        b1 = multiplyAdd(b1, b, x1);
        const x2 = v128.load(x, 32);
        a2 = multiplyAdd(a2, a, x2);
        b2 = multiplyAdd(b2, b, x2);
        const x3 = v128.load(x, 48);
        a3 = multiplyAdd(a3, a, x3);
        b3 = multiplyAdd(b3, b, x3);
      }
      const first = targets + t * stride + i, second = first + stride;
      v128.store(first, a0);
      v128.store(first, a1, 16);
      v128.store(first, a2, 32);
      v128.store(first, a3, 48);
      v128.store(second, b0);
      v128.store(second, b1, 16);
      v128.store(second, b2, 32);
      v128.store(second, b3, 48);
    }
    if (t < targetCount) combine(targets + t * stride + i, columns + i, stride, coefficients + t * bytes, count, 64);
  }
}

/** A product of this many sums of at most 50 exponentials, each at most 1, stays finite. */
const PRODUCT_BYTES: usize = 128 * 8;

export function softmaxLoss(
  probabilities: usize,
  slopes: usize,
  eta: usize,
  stride: usize,
  count: usize,
  response: usize,
  weights: usize,
  weighted: bool,
  length: usize,
): f64 {
  const zero = f64x2.splat(0);
  const one = f64x2.splat(1);
  const end = count * stride;
  let linear = zero;
  let excess = zero;
  let logarithms: f64 = 0;
  for (let i: usize = 0; i < length; i += 16) {
    const y = loadVector(response + i);
    const w = loadVector(weights + i);
    let largest = zero;
    for (let k = i; k < i + end; k += stride) largest = f64x2.pmax(largest, loadVector(eta + k));

    // The row's own class is summed apart from the others, so that 1 − h does not cancel.
    const reference = computeDecay(largest);
    v128.store(probabilities + i, reference);
    let own = v128.and(reference, f64x2.eq(y, zero));
    let others = f64x2.sub(reference, own);
    let shortfall = largest;
    for (let k = i, code = one; k < i + end; k += stride, code = f64x2.add(code, one)) {
      const x = loadVector(eta + k);
      const e = computeDecay(f64x2.sub(x, largest));
      const isOwn = f64x2.eq(y, code);
      v128.store(probabilities + stride + k, e);
      own = f64x2.add(own, v128.and(e, isOwn));
      others = f64x2.add(others, v128.andnot(e, isOwn));
      shortfall = f64x2.sub(shortfall, v128.and(x, isOwn));
    }
    const inverse = f64x2.div(one, f64x2.add(own, others));
    const ownSlope = f64x2.neg(f64x2.mul(others, inverse));
    v128.store(probabilities + i, f64x2.mul(reference, inverse));
    for (let k = i, code = one; k < i + end; k += stride, code = f64x2.add(code, one)) {
      const p = f64x2.mul(loadVector(probabilities + stride + k), inverse);
      v128.store(probabilities + stride + k, p);
      v128.store(slopes + k, f64x2.mul(w, v128.bitselect(ownSlope, p, f64x2.eq(y, code))));
    }

    // The loss is shortfall + log(1 + e). With weights of 0 and 1 the logarithms add up as in `logisticLoss`.
    linear = multiplyAdd(linear, shortfall, w);
    const e = f64x2.add(f64x2.sub(own, one), others);
    if (weighted) {
      logarithms += load<f64>(weights + i) * Math.log1p(f64x2.extract_lane(e, 0));
      logarithms += load<f64>(weights + i, 8) * Math.log1p(f64x2.extract_lane(e, 1));
      continue;
    }
    const counted = f64x2.mul(e, w);
    excess = multiplyAdd(counted, excess, f64x2.add(one, counted));
    if ((i + 16) % PRODUCT_BYTES == 0 || i + 16 == length) {
      logarithms += Math.log1p(f64x2.extract_lane(excess, 0)) + Math.log1p(f64x2.extract_lane(excess, 1));
      excess = zero;
    }
  }
  return sumLanes(linear) + logarithms;
}
