/** Σ a[aStart + k]·b[bStart + k] over k < count. */
export function dotSlices(
  a: Float64Array,
  aStart: number,
  b: Float64Array,
  bStart: number,
  count: number,
): number {
  let even = 0;
  let odd = 0;
  let k = 0;
  for (; k + 1 < count; k += 2) {
    even += a[aStart + k] * b[bStart + k];
    odd += a[aStart + k + 1] * b[bStart + k + 1];
  }
  return even + odd + (k < count ? a[aStart + k] * b[bStart + k] : 0);
}

export const sumValues = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

export const dot = (a: Float64Array, b: Float64Array): number => dotSlices(a, 0, b, 0, a.length);

/** a + factor·b. */
export function addScaled(a: Float64Array, factor: number, b: Float64Array): Float64Array {
  const sum = new Float64Array(a.length);
  for (let index = 0; index < sum.length; index++) sum[index] = a[index] + factor * b[index];
  return sum;
}

export const computeMaxNorm = (values: Float64Array): number =>
  values.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0);
