import { FIRST_ADDRESS, type Address, type WasmRuntime } from '../../numeric/kernels';
import { Block, getBlockRowCount } from './block';
import type { RowSource } from './row-source';

/** Over all threads, since each loads only its own rows. Later rows are loaded at every visit. */
const MAX_CACHED_BYTES = 192 * 2 ** 20;

/** Small enough that a block stays in the CPU's L2 cache from the linear predictor to the gradient. */
export const getCachedRowCount = (source: RowSource): number => Math.min(2048, getBlockRowCount(source));

/** A block that keeps the rows that it has loaded, in a runtime of its own. Visitors must not modify its slots. */
export class CachedBlock extends Block {
  private readonly isLoaded: Uint8Array;
  private readonly cache: Address;

  constructor(source: RowSource, runtime: WasmRuntime) {
    super(source, false, runtime, getCachedRowCount(source));
    const maxBlockCount = Math.floor(MAX_CACHED_BYTES / (source.slotCount * this.stride));
    this.isLoaded = new Uint8Array(Math.min(maxBlockCount, Math.ceil(source.rowCount / this.capacity)));
    this.cache = this.allocateColumns(this.isLoaded.length * source.slotCount);
  }

  /** `start` must be a multiple of the capacity. */
  protected override loadRows(start: number): void {
    const index = start / this.capacity;
    const { slotCount, termCount } = this.source;
    const isCached = index < this.isLoaded.length;
    this.terms = isCached ? this.cache + index * slotCount * this.stride : FIRST_ADDRESS;
    if (!this.isLoaded[index]) this.load(start, 0);
    if (!isCached) return;
    // Kernels hold the addresses of the response and the weights, so those two columns are copied.
    for (const column of [this.response, this.weights]) {
      const stored = this.getSlot(termCount) + column - this.response;
      if (this.isLoaded[index]) this.copyColumn(column, stored);
      else this.copyColumn(stored, column);
    }
    this.isLoaded[index] = 1;
  }
}
