/** The logistic loss and its derivatives. */
import { CHUNK_BYTES, loadVector, multiplyAdd, sumLanes } from './vectors.assembly';

/** Each constant is duplicated across both lanes, since a load is cheaper than a splat. */
const EXP = memory.data<f64>(
  [
    -708, -708, 1.4426950408889634, 1.4426950408889634, 6755399441056767, 6755399441056767,
    -0.6931471803691238, -0.6931471803691238, -1.9082149292705877e-10, -1.9082149292705877e-10,
    1, 1, 1.0 / 2, 1.0 / 2, 1.0 / 6, 1.0 / 6, 1.0 / 24, 1.0 / 24, 1.0 / 120, 1.0 / 120, 1.0 / 720, 1.0 / 720,
    1.0 / 5040, 1.0 / 5040, 1.0 / 40320, 1.0 / 40320, 1.0 / 362880, 1.0 / 362880,
    1.0 / 3628800, 1.0 / 3628800, 1.0 / 39916800, 1.0 / 39916800, 1.0 / 479001600, 1.0 / 479001600,
    1.0 / 6227020800.0, 1.0 / 6227020800.0,
  ],
  16,
);

/** 1/n! + r/(n + 1)!. */
@inline
function evaluateTaylorPair(n: usize, r: v128): v128 {
  return multiplyAdd(loadVector(EXP + 64 + 16 * n), r, loadVector(EXP + 80 + 16 * n));
}

/** exp(−|η|) = 2ᵏ·exp(r) with |r| ≤ ½ ln 2, where 14 terms of the series are exact to rounding. */
@inline
export function computeDecay(eta: v128): v128 {
  const x = f64x2.neg(f64x2.abs(eta));
  // 1.5·2⁵² + 1023 rounds to an integer and leaves the exponent field of 2ᵏ in the low bits.
  const biased = multiplyAdd(loadVector(EXP + 32), x, loadVector(EXP + 16));
  const k = f64x2.sub(biased, loadVector(EXP + 32));
  const r = multiplyAdd(multiplyAdd(x, k, loadVector(EXP + 48)), k, loadVector(EXP + 64));
  const r2 = f64x2.mul(r, r);
  const r4 = f64x2.mul(r2, r2);
  const first = multiplyAdd(evaluateTaylorPair(2, r), r2, evaluateTaylorPair(4, r));
  const second = multiplyAdd(evaluateTaylorPair(6, r), r2, evaluateTaylorPair(8, r));
  const third = multiplyAdd(evaluateTaylorPair(10, r), r2, evaluateTaylorPair(12, r));
  const tail = multiplyAdd(first, r4, multiplyAdd(second, r4, third));
  const value = f64x2.mul(f64x2.add(loadVector(EXP + 80), multiplyAdd(r, r2, tail)), i64x2.shl(biased, 52));
  return v128.andnot(value, f64x2.lt(x, loadVector(EXP)));
}

function computeChunkLoss(
  decays: usize,
  eta: usize,
  response: usize,
  weights: usize,
  weighted: bool,
  length: usize,
): f64 {
  for (let i: usize = 0; i < length; i += 16) v128.store(decays + i, computeDecay(loadVector(eta + i)));

  // The loss is log(1 + e) + (step(η) − y)·η. With weights of 0 and 1 the logarithms add up to one, of
  // Π(1 + e), which is carried less 1 to keep its precision when every e is tiny.
  const zero = f64x2.splat(0);
  const one = f64x2.splat(1);
  let linear = zero;
  let excess = zero;
  for (let i: usize = 0; i < length; i += 16) {
    const x = loadVector(eta + i);
    const w = loadVector(weights + i);
    const stepError = f64x2.sub(v128.and(f64x2.gt(x, zero), one), loadVector(response + i));
    linear = multiplyAdd(linear, f64x2.mul(stepError, x), w);
    const e = f64x2.mul(loadVector(decays + i), w);
    excess = multiplyAdd(e, excess, f64x2.add(one, e));
  }
  if (!weighted) {
    const a = f64x2.extract_lane(excess, 0);
    const b = f64x2.extract_lane(excess, 1);
    return sumLanes(linear) + Math.log1p(a + b + a * b);
  }
  let logarithms: f64 = 0;
  for (let i: usize = 0; i < length; i += 8) {
    logarithms += load<f64>(weights + i) * Math.log1p(load<f64>(decays + i));
  }
  return sumLanes(linear) + logarithms;
}

export function logisticLoss(
  decays: usize,
  eta: usize,
  response: usize,
  weights: usize,
  weighted: bool,
  length: usize,
): f64 {
  let loss: f64 = 0;
  for (let i: usize = 0; i < length; i += CHUNK_BYTES) {
    loss += computeChunkLoss(decays + i, eta + i, response + i, weights + i, weighted, min(CHUNK_BYTES, length - i));
  }
  return loss;
}

export function logisticSlopes(
  errors: usize,
  curvatures: usize,
  decays: usize,
  eta: usize,
  response: usize,
  weights: usize,
  length: usize,
): void {
  const zero = f64x2.splat(0);
  const one = f64x2.splat(1);
  for (let i: usize = 0; i < length; i += 16) {
    const e = loadVector(decays + i);
    const y = loadVector(response + i);
    const w = loadVector(weights + i);
    const larger = f64x2.div(one, f64x2.add(one, e));
    const smaller = f64x2.mul(e, larger);
    const above = f64x2.sub(f64x2.sub(one, y), smaller);
    const error = v128.bitselect(above, f64x2.sub(smaller, y), f64x2.gt(loadVector(eta + i), zero));
    v128.store(errors + i, f64x2.mul(w, error));
    v128.store(curvatures + i, f64x2.mul(w, f64x2.mul(smaller, larger)));
  }
}
