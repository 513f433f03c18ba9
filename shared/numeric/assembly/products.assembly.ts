/** Sums of products of columns. */
import { CHUNK_BYTES, loadVector, multiplyAdd, accumulate, accumulatePair } from './vectors.assembly';

export function addProducts(
  totals: usize,
  vector: usize,
  columns: usize,
  stride: usize,
  count: usize,
  length: usize,
): void {
  for (const end = totals + count * 16; totals < end; totals += 16, columns += stride) {
    let s0 = f64x2.splat(0), s1 = s0, s2 = s0, s3 = s0;
    for (let i: usize = 0; i < length; i += 64) {
      const x = columns + i;
      const y = vector + i;
      s0 = multiplyAdd(s0, loadVector(x), loadVector(y));
      s1 = multiplyAdd(s1, v128.load(x, 16), v128.load(y, 16));
      s2 = multiplyAdd(s2, v128.load(x, 32), v128.load(y, 32));
      s3 = multiplyAdd(s3, v128.load(x, 48), v128.load(y, 48));
    }
    accumulate(totals, f64x2.add(f64x2.add(s0, s1), f64x2.add(s2, s3)));
  }
}

/** Four columns from `a` by two from `b`: as many sums as the registers hold without spilling. */
function addTile(totals: usize, aStep: usize, bStep: usize, a: usize, b: usize, stride: usize, length: usize): void {
  let s00 = f64x2.splat(0), s10 = s00, s20 = s00, s30 = s00;
  let s01 = s00, s11 = s00, s21 = s00, s31 = s00;
  const twice = 2 * stride;
  const thrice = 3 * stride;
  const end = a + length;
  do {
    const b0 = loadVector(b), b1 = loadVector(b + stride);
    const a0 = loadVector(a);
    s00 = multiplyAdd(s00, a0, b0);
    s01 = multiplyAdd(s01, a0, b1);
    const a1 = loadVector(a + stride);
    s10 = multiplyAdd(s10, a1, b0);
    s11 = multiplyAdd(s11, a1, b1);
    const a2 = loadVector(a + twice);
    s20 = multiplyAdd(s20, a2, b0);
    s21 = multiplyAdd(s21, a2, b1);
    const a3 = loadVector(a + thrice);
    s30 = multiplyAdd(s30, a3, b0);
    s31 = multiplyAdd(s31, a3, b1);
    a += 16;
    b += 16;
  } while (a < end);
  accumulatePair(totals, bStep, s00, s01);
  accumulatePair(totals + aStep, bStep, s10, s11);
  accumulatePair(totals + 2 * aStep, bStep, s20, s21);
  accumulatePair(totals + 3 * aStep, bStep, s30, s31);
}

export function addProductMatrix(
  totals: usize,
  vectors: usize,
  vectorCount: usize,
  columns: usize,
  stride: usize,
  count: usize,
  length: usize,
): void {
  const rowBytes = count * 16;
  const tiled = count & ~3;
  const paired = vectorCount & ~1;
  for (let j: usize = 0; j < tiled; j += 4) {
    for (let k: usize = 0; k < paired; k += 2)
      addTile(totals + k * rowBytes + j * 16, 16, rowBytes, columns + j * stride, vectors + k * stride, stride, length);
    if (paired < vectorCount)
      addProducts(totals + paired * rowBytes + j * 16, vectors + paired * stride, columns + j * stride, stride, 4, length);
  }
  for (let k: usize = 0; k < vectorCount; k++)
    addProducts(totals + k * rowBytes + tiled * 16, vectors + k * stride, columns + tiled * stride, stride, count - tiled, length);
}

function addTiles(
  totals: usize,
  left: usize,
  right: usize,
  stride: usize,
  count: usize,
  length: usize,
): void {
  const rowBytes = count * 16;
  let i: usize = 0;
  for (; i + 4 <= count; i += 4) {
    for (let j: usize = 0; j < i + 4; j += 2) {
      addTile(totals + i * rowBytes + j * 16, rowBytes, 16, left + i * stride, right + j * stride, stride, length);
    }
  }
  const tiled = i;
  const paired = i + 2 <= count ? i + 2 : i;
  for (let j: usize = 0; paired > tiled && j < tiled; j += 4) {
    addTile(totals + i * rowBytes + j * 16, 16, rowBytes, right + j * stride, left + i * stride, stride, length);
  }
  for (; i < count; i++) {
    const j = i < paired ? tiled : 0;
    addProducts(totals + i * rowBytes + j * 16, left + i * stride, right + j * stride, stride, i + 1 - j, length);
  }
}

export function addCrossProducts(
  totals: usize,
  left: usize,
  right: usize,
  stride: usize,
  count: usize,
  length: usize,
): void {
  for (let i: usize = 0; i < length; i += CHUNK_BYTES) {
    addTiles(totals, left + i, right + i, stride, count, min(CHUNK_BYTES, length - i));
  }
}

export function slice(top: usize, rest: usize, column: usize, length: usize): void {
  let largest = f64x2.splat(0);
  for (let i: usize = 0; i < length; i += 16) largest = f64x2.pmax(largest, f64x2.abs(loadVector(column + i)));
  const bound = max(f64x2.extract_lane(largest, 0), f64x2.extract_lane(largest, 1));
  // Adding and removing 1.5·2³¹ times the bound's power of two rounds to 2⁻²¹ of that power.
  const power = reinterpret<f64>(reinterpret<u64>(bound) & 0x7ff0000000000000);
  const rounder = f64x2.splat(power * 3221225472.0);
  for (let i: usize = 0; i < length; i += 16) {
    const x = loadVector(column + i);
    const rounded = f64x2.sub(f64x2.add(x, rounder), rounder);
    v128.store(top + i, rounded);
    v128.store(rest + i, f64x2.sub(x, rounded));
  }
}
