/** The losses of a positive mean with a power or log link, and Huber's loss, with their derivatives. */
import { computeDecay } from './logistic.assembly';
import { loadVector, multiplyAdd, sumLanes } from './vectors.assembly';

/** 2/3, 2/5, …, 2/21, each in both lanes. */
const ATANH = memory.data<f64>(
  [
    2.0 / 3, 2.0 / 3, 2.0 / 5, 2.0 / 5, 2.0 / 7, 2.0 / 7, 2.0 / 9, 2.0 / 9, 2.0 / 11, 2.0 / 11,
    2.0 / 13, 2.0 / 13, 2.0 / 15, 2.0 / 15, 2.0 / 17, 2.0 / 17, 2.0 / 19, 2.0 / 19, 2.0 / 21, 2.0 / 21,
  ],
  16,
);

@inline
function evaluateSeriesPair(n: usize, z: v128): v128 {
  return multiplyAdd(loadVector(ATANH + 16 * n), z, loadVector(ATANH + 16 + 16 * n));
}

/**
 * ln(a / b) = k·ln 2 + 2·atanh((a − c) / (a + c)), where c = 2ᵏ·b is within a factor of √2 of a. The subtraction
 * is exact, so the result keeps its relative precision where a is close to b. `difference` is a − b, used where k = 0.
 */
@inline
function computeLogRatio(a: v128, b: v128, difference: v128): v128 {
  const halfRootTwo = i64x2.splat(0x3fe6a09e667f3bcd);
  const exponent = v128.and(i64x2.sub(f64x2.div(a, b), halfRootTwo), i64x2.splat(0xfff0000000000000));
  const c = i64x2.add(b, exponent);
  // The biased k, as the low bits of 2⁵².
  const biased = v128.or(i64x2.shr_u(i64x2.add(exponent, f64x2.splat(1)), 52), f64x2.splat(4503599627370496));
  const k = f64x2.sub(biased, f64x2.splat(4503599627370496 + 1023));
  const numerator = v128.bitselect(difference, f64x2.sub(a, c), f64x2.eq(b, c));
  const s = f64x2.div(numerator, f64x2.add(a, c));
  const z = f64x2.mul(s, s);
  const z2 = f64x2.mul(z, z);
  const z4 = f64x2.mul(z2, z2);
  const first = multiplyAdd(evaluateSeriesPair(0, z), z2, evaluateSeriesPair(2, z));
  const second = multiplyAdd(evaluateSeriesPair(4, z), z2, evaluateSeriesPair(6, z));
  const series = multiplyAdd(first, z4, multiplyAdd(second, z4, evaluateSeriesPair(8, z)));
  return multiplyAdd(multiplyAdd(f64x2.add(s, s), f64x2.mul(s, z), series), k, f64x2.splat(Math.LN2));
}

/** means ← h, and rates ← h′/h. Outside the link's domain h is 0 or less, infinite, or NaN. */
function invertLink(means: usize, rates: usize, eta: usize, exponent: f64, length: usize): void {
  const zero = f64x2.splat(0);
  const one = f64x2.splat(1);
  if (exponent == 0) {
    for (let i: usize = 0; i < length; i += 16) {
      const x = loadVector(eta + i);
      const decay = computeDecay(x);
      v128.store(means + i, v128.bitselect(f64x2.div(one, decay), decay, f64x2.gt(x, zero)));
      v128.store(rates + i, one);
    }
    return;
  }
  for (let i: usize = 0; i < length; i += 16) {
    const x = loadVector(eta + i);
    const reciprocal = f64x2.div(one, x);
    let mean = x;
    if (exponent == -1) mean = reciprocal;
    else if (exponent == -2) mean = f64x2.sqrt(reciprocal);
    else if (exponent == 0.5) mean = f64x2.mul(x, f64x2.abs(x));
    v128.store(means + i, mean);
    v128.store(rates + i, f64x2.mul(reciprocal, f64x2.splat(1 / exponent)));
  }
}

export function meanLoss(
  slopes: usize,
  curvatures: usize,
  eta: usize,
  response: usize,
  weights: usize,
  linkExponent: f64,
  variancePower: i32,
  shape: f64,
  isObserved: bool,
  length: usize,
): f64 {
  invertLink(slopes, curvatures, eta, linkExponent, length);
  const zero = f64x2.splat(0);
  const one = f64x2.splat(1);
  const half = f64x2.splat(0.5);
  const infinity = f64x2.splat(Infinity);
  let total = zero;
  for (let i: usize = 0; i < length; i += 16) {
    const mean = loadVector(slopes + i);
    const rate = loadVector(curvatures + i);
    const y = loadVector(response + i);
    const w = loadVector(weights + i);
    const residual = f64x2.sub(y, mean);
    // With V the variance function, `precision` is h/V and `elasticity` is h·V′/V.
    let loss = zero, precision = mean, elasticity = f64x2.splat(<f64>variancePower);
    if (variancePower == 0) {
      loss = f64x2.mul(half, f64x2.mul(residual, residual));
    } else if (variancePower == 1) {
      const size = f64x2.splat(shape);
      const shifted = f64x2.add(mean, size);
      const countPart = v128.and(f64x2.mul(y, computeLogRatio(y, mean, residual)), f64x2.gt(y, zero));
      loss = f64x2.sub(countPart, f64x2.mul(f64x2.add(y, size), computeLogRatio(f64x2.add(y, size), shifted, residual)));
      precision = f64x2.div(size, shifted);
      elasticity = f64x2.sub(f64x2.splat(2), precision);
    } else {
      precision = f64x2.div(one, mean);
      const excess = f64x2.mul(residual, precision);
      if (variancePower == 2) loss = f64x2.sub(excess, computeLogRatio(y, mean, residual));
      else {
        loss = f64x2.div(f64x2.mul(excess, excess), f64x2.add(y, y));
        precision = f64x2.mul(precision, precision);
      }
    }
    const isValid = v128.and(f64x2.gt(mean, zero), f64x2.lt(mean, infinity));
    // The rows that pad a block have weight 0, and may lie outside the link's domain.
    const isUsed = f64x2.ne(w, zero);
    loss = v128.bitselect(f64x2.pmax(loss, zero), infinity, isValid);
    total = f64x2.add(total, v128.and(f64x2.mul(w, loss), isUsed));
    const factor = f64x2.mul(w, f64x2.mul(rate, precision));
    let bend = mean;
    if (isObserved) bend = multiplyAdd(mean, residual, f64x2.add(f64x2.splat(linkExponent - 1), elasticity));
    v128.store(slopes + i, v128.and(f64x2.neg(f64x2.mul(residual, factor)), isUsed));
    v128.store(curvatures + i, v128.and(f64x2.mul(factor, f64x2.mul(rate, bend)), isUsed));
  }
  return sumLanes(total);
}

export function huberLoss(
  slopes: usize,
  curvatures: usize,
  eta: usize,
  response: usize,
  weights: usize,
  limit: f64,
  isObserved: bool,
  length: usize,
): f64 {
  let total = f64x2.splat(0);
  for (let i: usize = 0; i < length; i += 16) {
    const w = loadVector(weights + i);
    const error = f64x2.sub(loadVector(eta + i), loadVector(response + i));
    const clipped = f64x2.pmax(f64x2.pmin(error, f64x2.splat(limit)), f64x2.splat(-limit));
    const slope = f64x2.mul(w, clipped);
    total = multiplyAdd(total, slope, multiplyAdd(error, clipped, f64x2.splat(-0.5)));
    v128.store(slopes + i, slope);
    v128.store(curvatures + i, isObserved ? v128.and(w, f64x2.eq(error, clipped)) : w);
  }
  return sumLanes(total);
}
