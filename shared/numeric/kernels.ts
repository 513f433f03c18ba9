import base64 from './kernels.wasm';
import { growMemory, instantiateModule, type WasmMemory } from './web-assembly';

/** A byte offset into the kernels' memory. */
export type Address = number;

/**
 * SIMD loops over columns of doubles. `length` is a column's length in bytes, a
 * multiple of 64. A total is two doubles: a sum and its rounding errors. Where `lowOffset` is not 0, each column
 * has its low parts at that byte offset, and the arithmetic is double-double.
 */
export interface Kernels {
  /** Updates a minimum, a maximum and a total. Here `length` may be any multiple of 8. */
  summarise(summary: Address, column: Address, length: number): void;
  /** target ← the values at these byte offsets, which are 32-bit integers. */
  gather(target: Address, values: Address, offsets: Address, length: number): void;
  /** column ← (column − origin) / unit. Where `low` is not 0, it gets the rounding errors. */
  standardise(column: Address, low: Address, origin: number, unit: number, length: number): void;
  /** target ← 1 where the column equals `code`, else 0. */
  indicate(target: Address, column: Address, code: number, length: number): void;
  multiply(target: Address, a: Address, b: Address, lowOffset: number, length: number): void;
  /** target ← the rounding error of a·b. */
  writeProductErrors(target: Address, a: Address, b: Address, length: number): void;
  /** target ← Σ coefficientⱼ·columnⱼ. */
  combine(
    target: Address,
    columns: Address,
    stride: number,
    coefficients: Address,
    count: number,
    length: number,
  ): void;
  /** `combine` for `targetCount` adjacent targets, whose coefficients follow one another. */
  combineMany(
    targets: Address,
    targetCount: number,
    columns: Address,
    stride: number,
    coefficients: Address,
    count: number,
    length: number,
  ): void;
  /** target ← target + factor·column. */
  addMultiple(target: Address, column: Address, factor: number, lowOffset: number, length: number): void;
  /** target ← target + column². */
  addSquares(target: Address, column: Address, length: number): void;
  /** totalⱼ ← totalⱼ + vector·columnⱼ. */
  addProducts(
    totals: Address,
    vector: Address,
    columns: Address,
    stride: number,
    count: number,
    length: number,
  ): void;
  /** `addProducts` for `vectorCount` adjacent vectors, whose totals follow one another. */
  addProductMatrix(
    totals: Address,
    vectors: Address,
    vectorCount: number,
    columns: Address,
    stride: number,
    count: number,
    length: number,
  ): void;
  /** Adds leftᵀ·right to count × count totals, of which only the lower triangle is complete. */
  addCrossProducts(
    totals: Address,
    left: Address,
    right: Address,
    stride: number,
    count: number,
    length: number,
  ): void;
  /** column = top + rest exactly, with `top` of so few bits that `addCrossProducts` sums products of tops without rounding. */
  slice(top: Address, rest: Address, column: Address, length: number): void;
  /** Writes for each row, `listBytes` apart, a list of the columns that are not 0 in it. */
  listNonzeros(
    lists: Address,
    listBytes: number,
    columns: Address,
    stride: number,
    count: number,
    length: number,
  ): void;
  /** Adds columnsᵀ·W·columns to the lower triangle of count × count totals; if `exact`, in double-double. */
  addSparseProducts(
    totals: Address,
    lists: Address,
    listBytes: number,
    columns: Address,
    stride: number,
    count: number,
    weights: Address,
    lowOffset: number,
    exact: boolean,
    length: number,
  ): void;
  /** target ← |Mu|² for each row u. M is stored by columns, each `matrixStride` bytes long: a multiple of 64. */
  sparseSquares(
    target: Address,
    lists: Address,
    listBytes: number,
    columns: Address,
    stride: number,
    matrix: Address,
    matrixStride: number,
    length: number,
  ): void;
  /** Σ w·loss(η, y). It leaves exp(−|η|) in `decays`. Unless `weighted`, every weight must be 0 or 1. */
  logisticLoss(
    decays: Address,
    eta: Address,
    response: Address,
    weights: Address,
    weighted: boolean,
    length: number,
  ): number;
  /**
   * Σ w·loss of the softmax of 0 and `count` columns of η, where `response` holds class indices. It writes a column of
   * `probabilities` for each class, and slopes ← w(h − y) for each η. Unless `weighted`, every weight must be 0 or 1.
   */
  softmaxLoss(
    probabilities: Address,
    slopes: Address,
    eta: Address,
    stride: number,
    count: number,
    response: Address,
    weights: Address,
    weighted: boolean,
    length: number,
  ): number;
  /** Σ w·loss(η, y) for counts. slopes ← w(h − y) and curvatures ← w·h. */
  poissonLoss(
    slopes: Address,
    curvatures: Address,
    eta: Address,
    response: Address,
    weights: Address,
    length: number,
  ): number;
  /**
   * Σ w·loss(η, y), with the weighted slopes and the observed or expected curvatures, where η = h^linkExponent, or ln h
   * for an exponent of 0. The variance is h^variancePower; for a power of 1, h + h²/shape.
   */
  meanLoss(
    slopes: Address,
    curvatures: Address,
    eta: Address,
    response: Address,
    weights: Address,
    linkExponent: number,
    variancePower: number,
    shape: number,
    isObserved: boolean,
    length: number,
  ): number;
  /** The same for a loss that is quadratic up to an error of `limit`, and linear beyond. */
  huberLoss(
    slopes: Address,
    curvatures: Address,
    eta: Address,
    response: Address,
    weights: Address,
    limit: number,
    isObserved: boolean,
    length: number,
  ): number;
  /** errors ← w(h − y) and curvatures ← w·h(1 − h). */
  logisticSlopes(
    errors: Address,
    curvatures: Address,
    decays: Address,
    eta: Address,
    response: Address,
    weights: Address,
    length: number,
  ): void;
}

/** Lower addresses hold the module's static data. */
export const FIRST_ADDRESS: Address = 16_384;

/** A thread's kernels and their scratch memory, whose contents are valid until the next `await`. */
export class WasmRuntime {
  readonly kernels = instantiateModule<Kernels>(base64) as Kernels & { memory: WasmMemory };
  doubles = new Float64Array(this.kernels.memory.buffer);

  reserve(end: Address): void {
    if (end <= this.doubles.byteLength) return;
    growMemory(this.kernels.memory, end);
    this.doubles = new Float64Array(this.kernels.memory.buffer);
  }

  /** Valid until the next `reserve`. */
  view(address: Address, count: number): Float64Array {
    return this.doubles.subarray(address / 8, address / 8 + count);
  }

  fill(address: Address, count: number, value: number): void {
    this.doubles.fill(value, address / 8, address / 8 + count);
  }

  write(address: Address, values: ArrayLike<number>): void {
    this.doubles.set(values, address / 8);
  }
}

let runtime: WasmRuntime | undefined;

export const getWasmRuntime = (): WasmRuntime => (runtime ??= new WasmRuntime());
