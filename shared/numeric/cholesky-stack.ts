import { FIRST_ADDRESS, WasmRuntime, type Address } from './kernels';

/**
 * Cholesky factors in double precision, kept in a WebAssembly memory of their own. For a preconditioner, which is
 * factored and applied many times, it is about five times as fast as `Cholesky`.
 */
export class CholeskyStack {
  private readonly runtime = new WasmRuntime();
  /** Bytes in a column, which is padded with zeros to whole vectors. */
  private readonly stride: number;
  private readonly vector: Address = FIRST_ADDRESS;
  private readonly scratch: Address;

  constructor(
    private readonly size: number,
    count: number,
  ) {
    this.stride = 64 * Math.ceil(size / 8);
    this.scratch = this.vector + this.stride;
    this.runtime.reserve(this.getColumn(count, 0));
  }

  /** Factors the symmetric matrix whose lower triangle `getEntry` gives. A pivot lost to rounding is raised. */
  factorise(index: number, getEntry: (row: number, column: number) => number): void {
    const { size, stride, vector, scratch, runtime } = this;
    const { kernels, doubles } = runtime;
    const first = this.getColumn(index, 0);
    for (let j = 0; j < size; j++) {
      const [column, skipped] = [this.getColumn(index, j) / 8, 64 * (j >> 3)];
      for (let k = 0; k < j; k++) doubles[vector / 8 + k] = doubles[(first + k * stride) / 8 + j];
      kernels.combine(scratch + skipped, first + skipped, stride, vector, j, stride - skipped);
      const residual = getEntry(j, j) - doubles[scratch / 8 + j];
      const pivot = Math.sqrt(Math.max(residual, 1e-12 * getEntry(j, j), 1e-290));
      doubles[column + j] = pivot;
      for (let i = j + 1; i < size; i++)
        doubles[column + i] = (getEntry(i, j) - doubles[scratch / 8 + i]) / pivot;
    }
  }

  solve(index: number, values: Float64Array): Float64Array {
    const { size, stride, vector, scratch, runtime } = this;
    const { kernels, doubles } = runtime;
    const forward = new Float64Array(size);
    runtime.fill(vector, stride / 8, 0);
    runtime.write(vector, values);
    for (let j = 0; j < size; j++) {
      const [column, skipped] = [this.getColumn(index, j), 64 * (j >> 3)];
      forward[j] = doubles[vector / 8 + j] / doubles[column / 8 + j];
      kernels.addMultiple(vector + skipped, column + skipped, -forward[j], 0, stride - skipped);
    }
    runtime.fill(vector, stride / 8, 0);
    for (let j = size - 1; j >= 0; j--) {
      const [column, skipped] = [this.getColumn(index, j), 64 * (j >> 3)];
      doubles[scratch / 8] = doubles[scratch / 8 + 1] = 0;
      kernels.addProducts(scratch, vector + skipped, column + skipped, stride, 1, stride - skipped);
      doubles[vector / 8 + j] = (forward[j] - doubles[scratch / 8]) / doubles[column / 8 + j];
    }
    return runtime.view(vector, size).slice();
  }

  private getColumn(index: number, column: number): Address {
    return this.scratch + (1 + index * this.size + column) * this.stride;
  }
}
