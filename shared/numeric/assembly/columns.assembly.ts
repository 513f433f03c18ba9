/** Element-wise arithmetic on columns. */
import { loadVector, multiplyAdd, computeSumError, computeProductError, accumulate } from './vectors.assembly';

const COLUMNS_PER_SWEEP: usize = 4;

export function summarise(summary: usize, column: usize, length: usize): void {
  let minimum = v128.load64_splat(summary);
  let maximum = v128.load64_splat(summary, 8);
  let sum = f64x2.splat(0);
  let i: usize = 0;
  for (; i + 32 <= length; i += 32) {
    const a = loadVector(column + i);
    const b = v128.load(column + i, 16);
    minimum = f64x2.pmin(minimum, f64x2.pmin(a, b));
    maximum = f64x2.pmax(maximum, f64x2.pmax(a, b));
    sum = f64x2.add(sum, f64x2.add(a, b));
  }
  for (; i < length; i += 8) {
    minimum = f64x2.pmin(minimum, v128.load64_splat(column + i));
    maximum = f64x2.pmax(maximum, v128.load64_splat(column + i));
    sum = f64x2.add(sum, v128.load64_zero(column + i));
  }
  store<f64>(summary, min(f64x2.extract_lane(minimum, 0), f64x2.extract_lane(minimum, 1)));
  store<f64>(summary, max(f64x2.extract_lane(maximum, 0), f64x2.extract_lane(maximum, 1)), 8);
  accumulate(summary + 16, sum);
}

export function gather(target: usize, values: usize, offsets: usize, length: usize): void {
  for (const end = target + length; target < end; target += 32, offsets += 16) {
    store<u64>(target, load<u64>(values + load<u32>(offsets)));
    store<u64>(target, load<u64>(values + load<u32>(offsets, 4)), 8);
    store<u64>(target, load<u64>(values + load<u32>(offsets, 8)), 16);
    store<u64>(target, load<u64>(values + load<u32>(offsets, 12)), 24);
  }
}

export function standardise(column: usize, low: usize, origin: f64, unit: f64, length: usize): void {
  const shift = f64x2.splat(-origin);
  const factor = f64x2.splat(1 / unit);
  if (low) {
    for (let i: usize = 0; i < length; i += 16) {
      const x = loadVector(column + i);
      v128.store(low + i, f64x2.mul(computeSumError(x, shift, f64x2.add(x, shift)), factor));
    }
  }
  for (const end = column + length; column < end; column += 32) {
    v128.store(column, f64x2.mul(f64x2.add(loadVector(column), shift), factor));
    v128.store(column, f64x2.mul(f64x2.add(v128.load(column, 16), shift), factor), 16);
  }
}

export function indicate(target: usize, column: usize, code: f64, length: usize): void {
  const expected = f64x2.splat(code);
  const one = f64x2.splat(1);
  for (let i: usize = 0; i < length; i += 16) {
    v128.store(target + i, v128.and(f64x2.eq(loadVector(column + i), expected), one));
  }
}

export function multiply(target: usize, a: usize, b: usize, lowOffset: usize, length: usize): void {
  for (let i: usize = 0; i < length; i += 16) {
    const x = loadVector(a + i);
    const y = loadVector(b + i);
    const product = f64x2.mul(x, y);
    v128.store(target + i, product);
    if (lowOffset) {
      const error = multiplyAdd(computeProductError(x, y, product), x, loadVector(b + lowOffset + i));
      v128.store(target + lowOffset + i, multiplyAdd(error, y, loadVector(a + lowOffset + i)));
    }
  }
}

export function writeProductErrors(target: usize, a: usize, b: usize, length: usize): void {
  for (let i: usize = 0; i < length; i += 16) {
    const x = loadVector(a + i);
    const y = loadVector(b + i);
    v128.store(target + i, computeProductError(x, y, f64x2.mul(x, y)));
  }
}

export function combine(
  target: usize,
  columns: usize,
  stride: usize,
  coefficients: usize,
  count: usize,
  length: usize,
): void {
  const end = coefficients + count * 8;
  let first = coefficients;
  // A few columns at a time, since the CPU prefetches only a few streams from main memory.
  do {
    const last = min(end, first + 8 * COLUMNS_PER_SWEEP);
    for (let i: usize = 0; i < length; i += 64) {
      let s0 = f64x2.splat(0), s1 = s0, s2 = s0, s3 = s0;
      if (first > coefficients) {
        s0 = loadVector(target + i);
        s1 = v128.load(target + i, 16);
        s2 = v128.load(target + i, 32);
        s3 = v128.load(target + i, 48);
      }
      for (let k = first, x = columns + i; k < last; k += 8, x += stride) {
        const coefficient = v128.load64_splat(k);
        s0 = multiplyAdd(s0, coefficient, loadVector(x));
        s1 = multiplyAdd(s1, coefficient, v128.load(x, 16));
        s2 = multiplyAdd(s2, coefficient, v128.load(x, 32));
        s3 = multiplyAdd(s3, coefficient, v128.load(x, 48));
      }
      v128.store(target + i, s0);
      v128.store(target + i, s1, 16);
      v128.store(target + i, s2, 32);
      v128.store(target + i, s3, 48);
    }
    first = last;
    columns += COLUMNS_PER_SWEEP * stride;
  } while (first < end);
}

export function addMultiple(target: usize, column: usize, factor: f64, lowOffset: usize, length: usize): void {
  const c = f64x2.splat(factor);
  for (let i: usize = 0; i < length; i += 16) {
    const before = loadVector(target + i);
    const x = loadVector(column + i);
    const product = f64x2.mul(c, x);
    const sum = f64x2.add(before, product);
    if (lowOffset) {
      const error = f64x2.add(computeSumError(before, product, sum), computeProductError(c, x, product));
      const low = f64x2.add(loadVector(target + lowOffset + i), multiplyAdd(error, c, loadVector(column + lowOffset + i)));
      const high = f64x2.add(sum, low);
      v128.store(target + i, high);
      v128.store(target + lowOffset + i, computeSumError(sum, low, high));
    } else {
      v128.store(target + i, sum);
    }
  }
}

export function addSquares(target: usize, column: usize, length: usize): void {
  for (let i: usize = 0; i < length; i += 16) {
    const x = loadVector(column + i);
    v128.store(target + i, multiplyAdd(loadVector(target + i), x, x));
  }
}
