/** Row-wise kernels for sparse blocks. A row's list is its length in bytes, then its nonzero column indices. */
import { accumulate, loadVector, sumLanes, multiplyAdd, computeProductError, computeSumError } from './vectors.assembly';

export function listNonzeros(
  lists: usize,
  listBytes: usize,
  columns: usize,
  stride: usize,
  count: usize,
  length: usize,
): void {
  for (let row: usize = 0; row < length / 8; row++) store<u32>(lists + row * listBytes, 0);
  for (let column: usize = 0; column < count; column++, columns += stride) {
    for (let i: usize = 0; i < length; i += 64) {
      const x = columns + i;
      if (!v128.any_true(v128.or(v128.or(loadVector(x), loadVector(x + 16)), v128.or(loadVector(x + 32), loadVector(x + 48))))) continue;
      for (let k: usize = 0, list = lists + (i / 8) * listBytes; k < 64; k += 8, list += listBytes) {
        const used = load<usize>(list);
        store<usize>(list + used, column, 4);
        store<usize>(list, used + 4 * usize(load<f64>(x + k) != 0));
      }
    }
  }
}

/** These vectors hold one number, and 0 in their second lane. */
@inline
function loadLowPart(value: usize, lowOffset: usize): v128 {
  return lowOffset ? v128.load64_zero(value + lowOffset) : f64x2.splat(0);
}

export function addSparseProducts(
  totals: usize,
  lists: usize,
  listBytes: usize,
  columns: usize,
  stride: usize,
  count: usize,
  weights: usize,
  lowOffset: usize,
  exact: bool,
  length: usize,
): void {
  for (let i: usize = 0; i < length; i += 8, lists += listBytes) {
    const w = v128.load64_zero(weights + i);
    const end = lists + load<usize>(lists);
    for (let a = lists; a < end; a += 4) {
      const left = columns + load<usize>(a, 4) * stride + i;
      const x = f64x2.mul(v128.load64_zero(left), w);
      const xLow = multiplyAdd(computeProductError(v128.load64_zero(left), w, x), loadLowPart(left, lowOffset), w);
      const row = totals + 16 * count * load<usize>(a, 4);
      for (let b = lists; b <= a; b += 4) {
        const right = columns + load<usize>(b, 4) * stride + i;
        const total = row + 16 * load<usize>(b, 4);
        const y = v128.load64_zero(right);
        const product = f64x2.mul(x, y);
        if (!exact) {
          accumulate(total, product);
          continue;
        }
        const error = multiplyAdd(multiplyAdd(computeProductError(x, y, product), xLow, y), x, loadLowPart(right, lowOffset));
        const before = v128.load64_zero(total);
        const sum = f64x2.add(before, product);
        const low = f64x2.add(f64x2.add(computeSumError(before, product, sum), error), v128.load64_zero(total, 8));
        const high = f64x2.add(sum, low);
        v128.store64_lane(total, high, 0);
        v128.store64_lane(total + 8, f64x2.sub(low, f64x2.sub(high, sum)), 0);
      }
    }
  }
}

export function sparseSquares(
  target: usize,
  lists: usize,
  listBytes: usize,
  columns: usize,
  stride: usize,
  matrix: usize,
  matrixStride: usize,
  length: usize,
): void {
  for (let i: usize = 0; i < length; i += 8, lists += listBytes) {
    const end = lists + load<usize>(lists);
    let squares = f64x2.splat(0);
    for (let k: usize = 0; k < matrixStride; k += 64) {
      let s0 = f64x2.splat(0), s1 = s0, s2 = s0, s3 = s0;
      for (let a = lists; a < end; a += 4) {
        const column = load<usize>(a, 4);
        const value = v128.load64_splat(columns + column * stride + i);
        const entries = matrix + column * matrixStride + k;
        s0 = multiplyAdd(s0, value, loadVector(entries));
        s1 = multiplyAdd(s1, value, v128.load(entries, 16));
        s2 = multiplyAdd(s2, value, v128.load(entries, 32));
        s3 = multiplyAdd(s3, value, v128.load(entries, 48));
      }
      const first = multiplyAdd(f64x2.mul(s0, s0), s1, s1);
      squares = f64x2.add(squares, f64x2.add(first, multiplyAdd(f64x2.mul(s2, s2), s3, s3)));
    }
    store<f64>(target + i, sumLanes(squares));
  }
}
