/** Inline operations on vectors of two doubles. */

/** Products of two 22-bit slices sum exactly over 2⁹ rows, and a product of 2⁹ factors up to 2 stays finite. */
export const CHUNK_BYTES: usize = 512 * 8;

@inline
export function loadVector(address: usize): v128 {
  return v128.load(address);
}

@inline
export function multiplyAdd(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b));
}

@inline
export function sumLanes(vector: v128): f64 {
  return f64x2.extract_lane(vector, 0) + f64x2.extract_lane(vector, 1);
}

/** a + b − sum, exactly (Knuth). */
@inline
export function computeSumError(a: v128, b: v128, sum: v128): v128 {
  const bPart = f64x2.sub(sum, a);
  return f64x2.add(f64x2.sub(a, f64x2.sub(sum, bPart)), f64x2.sub(b, bPart));
}

@inline
function splitHigh(a: v128): v128 {
  const split = f64x2.mul(a, f64x2.splat(134217729));
  return f64x2.sub(split, f64x2.sub(split, a));
}

/** a·b − product, exactly (Dekker). */
@inline
export function computeProductError(a: v128, b: v128, product: v128): v128 {
  const aHead = splitHigh(a);
  const bHead = splitHigh(b);
  const aTail = f64x2.sub(a, aHead);
  const bTail = f64x2.sub(b, bHead);
  const error = multiplyAdd(f64x2.sub(f64x2.mul(aHead, bHead), product), aHead, bTail);
  return multiplyAdd(multiplyAdd(error, aTail, bHead), aTail, bTail);
}

/** Adds to a total that is kept as a sum and, in the next double, its rounding errors. */
@inline
export function accumulate(total: usize, vector: v128): void {
  const value = sumLanes(vector);
  const before = load<f64>(total);
  const sum = before + value;
  const part = sum - before;
  store<f64>(total, sum);
  store<f64>(total, load<f64>(total, 8) + (before - (sum - part) + (value - part)), 8);
}

/** The same for two totals, `step` apart, at once. */
@inline
export function accumulatePair(total: usize, step: usize, first: v128, second: v128): void {
  const values = f64x2.add(v128.shuffle<f64>(first, second, 0, 2), v128.shuffle<f64>(first, second, 1, 3));
  const a = loadVector(total);
  const b = loadVector(total + step);
  const before = v128.shuffle<f64>(a, b, 0, 2);
  const sums = f64x2.add(before, values);
  const errors = f64x2.add(v128.shuffle<f64>(a, b, 1, 3), computeSumError(before, values, sums));
  v128.store(total, v128.shuffle<f64>(sums, errors, 0, 2));
  v128.store(total + step, v128.shuffle<f64>(sums, errors, 1, 3));
}
