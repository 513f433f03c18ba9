/**
 * Numbers of about 104 bits, each the unevaluated sum of two doubles.
 * The error-free sum is Knuth's and the error-free product Dekker's.
 */

const SPLITTER = 2 ** 27 + 1;

/** An array of double-doubles. `high` alone holds them rounded to doubles. */
export interface DoubleDoubleArray {
  high: Float64Array;
  low: Float64Array;
}

export const createDoubleDoubleArray = (length: number): DoubleDoubleArray => ({
  high: new Float64Array(length),
  low: new Float64Array(length),
});

export const toDoubleDoubleArray = (values: ArrayLike<number>): DoubleDoubleArray => ({
  high: Float64Array.from(values),
  low: new Float64Array(values.length),
});

/** a·b − fl(a·b), exactly. */
function computeProductError(a: number, b: number, product: number): number {
  const aSplit = SPLITTER * a;
  const aHead = aSplit - (aSplit - a);
  const aTail = a - aHead;
  const bSplit = SPLITTER * b;
  const bHead = bSplit - (bSplit - b);
  const bTail = b - bHead;
  return aHead * bHead - product + aHead * bTail + aTail * bHead + aTail * bTail;
}

/** a + b − fl(a + b), exactly. */
export function computeSumError(a: number, b: number, sum: number): number {
  const bPart = sum - a;
  return a - (sum - bPart) + (b - bPart);
}

/** A double-double, mutated in place so that loops allocate nothing. */
export class DoubleDouble {
  high = 0;
  low = 0;

  set(high: number, low = 0): this {
    this.high = high + low;
    this.low = computeSumError(high, low, this.high);
    return this;
  }

  load(array: DoubleDoubleArray, index: number): this {
    return this.set(array.high[index], array.low[index]);
  }

  store(array: DoubleDoubleArray, index: number): void {
    array.high[index] = this.high;
    array.low[index] = this.low;
  }

  negate(): this {
    return this.set(-this.high, -this.low);
  }

  add(high: number, low = 0): this {
    const sum = this.high + high;
    return this.set(sum, computeSumError(this.high, high, sum) + (this.low + low));
  }

  multiply(high: number, low = 0): this {
    const product = this.high * high;
    return this.set(
      product,
      computeProductError(this.high, high, product) + (this.high * low + this.low * high),
    );
  }

  divide(high: number, low = 0): this {
    const quotient = this.high / high;
    const product = quotient * high;
    const remainder =
      this.high - product - computeProductError(quotient, high, product) + this.low - quotient * low;
    return this.set(quotient, remainder / high);
  }

  sqrt(): this {
    const root = Math.sqrt(this.high);
    const square = root * root;
    return this.set(
      root,
      (this.high - square - computeProductError(root, root, square) + this.low) / (2 * root),
    );
  }

  /** Becomes Σ a[aStart + k]·b[bStart + k] over k < count. */
  dot(a: DoubleDoubleArray, aStart: number, b: DoubleDoubleArray, bStart: number, count: number): this {
    let total = 0;
    let error = 0;
    for (let k = 0; k < count; k++) {
      const x = a.high[aStart + k];
      const y = b.high[bStart + k];
      const product = x * y;
      const sum = total + product;
      error +=
        computeSumError(total, product, sum) +
        computeProductError(x, y, product) +
        (x * b.low[bStart + k] + a.low[aStart + k] * y);
      total = sum;
    }
    return this.set(total, error);
  }
}
