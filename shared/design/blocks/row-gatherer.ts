import type { Address, WasmRuntime } from '../../numeric/kernels';

/** Rows that span at most this multiple of their count are copied as one contiguous range, then gathered. */
const MAX_SPAN_RATIO = 3;

/** Copies the same rows of one column after another into the kernels' memory. */
export class RowGatherer {
  private readonly spanBuffer: Address;
  private rows: Int32Array | null = null;
  private start = 0;
  private count = 0;
  /** The range of table rows that contains the selection; empty where the selection is too sparse. */
  private first = 0;
  private end = 0;

  /** The number of doubles to allocate at `offsets`, for up to `capacity` rows. */
  static getScratchLength(capacity: number): number {
    return (1 + MAX_SPAN_RATIO) * capacity;
  }

  constructor(
    private readonly runtime: WasmRuntime,
    private readonly offsets: Address,
    capacity: number,
  ) {
    this.spanBuffer = offsets + 8 * capacity;
  }

  /** Selects `count` entries of `rows` from index `start`; consecutive table rows if `rows` is null. */
  selectRows(rows: Int32Array | null, start: number, count: number): void {
    this.rows = rows;
    this.start = start;
    this.count = count;
    this.first = this.end = 0;
    if (!rows || count < 64) return;
    let first = rows[start];
    let last = first;
    for (let index = start; index < start + count; index++) {
      first = Math.min(first, rows[index]);
      last = Math.max(last, rows[index]);
    }
    if (last - first >= MAX_SPAN_RATIO * count) return;
    this.first = first;
    this.end = last + 1;
    const offsets = new Int32Array(this.runtime.doubles.buffer, this.offsets, count + 4).fill(0, count);
    for (let index = 0; index < count; index++) offsets[index] = 8 * (rows[start + index] - first);
  }

  /** It may write up to three doubles past the last row. */
  copy(values: Float64Array, column: Address): void {
    const { runtime, rows, start, count } = this;
    if (!rows) {
      runtime.write(column, values.subarray(start, start + count));
    } else if (this.end > 0) {
      runtime.write(this.spanBuffer, values.subarray(this.first, this.end));
      runtime.kernels.gather(column, this.spanBuffer, this.offsets, 8 * count);
    } else {
      const { doubles } = runtime;
      for (let index = 0, offset = column / 8; index < count; index++)
        doubles[offset + index] = values[rows[start + index]];
    }
  }
}
