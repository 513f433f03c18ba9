import { createRandomIntegers, type RandomIntegers } from '../../numeric/random';
import type { RunSettings } from '../run-settings';

export const DEFAULT_SEED = 1;

/** Partitions the rows into batches, reshuffled each epoch by an incremental Fisher–Yates shuffle. */
export class BatchSampler {
  epoch = 0;
  private readonly order: Int32Array;
  private drawnCount = 0;
  private readonly random: RandomIntegers;

  constructor(
    private readonly rowCount: number,
    private readonly settings: Pick<RunSettings, 'batchSize' | 'seed'>,
  ) {
    this.order = new Int32Array(rowCount);
    for (let row = 0; row < rowCount; row++) this.order[row] = row;
    this.random = createRandomIntegers(settings.seed ?? DEFAULT_SEED);
  }

  /**
   * The size of the next batch; an epoch's last may be short. Unless the user fixes it, it starts at a
   * sixteenth of the rows and doubles every fourth epoch, so the noise vanishes and the run can converge
   * (Friedlander and Schmidt, 2012).
   */
  get nextSize(): number {
    const size = this.settings.batchSize ?? Math.ceil(this.rowCount / 16) * 2 ** Math.floor(this.epoch / 4);
    return Math.min(size, this.rowCount - this.drawnCount);
  }

  /** The next rows of this epoch. They are valid until the next epoch begins. */
  drawRows(count: number): Int32Array {
    const { order, rowCount, drawnCount: first } = this;
    for (let i = first; i < first + count; i++) {
      const j = i + this.random(rowCount - i);
      const row = order[j];
      order[j] = order[i];
      order[i] = row;
    }
    this.drawnCount = (first + count) % rowCount;
    if (this.drawnCount === 0) this.epoch++;
    return order.subarray(first, first + count);
  }
}
