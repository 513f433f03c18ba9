import type { TaskContext } from '../base/task-context';
import { maskRows, type Column, type Table } from './table';

export interface ColumnSummary {
  /** Of a number or a date; null where every value is missing. */
  spread: { minimum: number; maximum: number; mean: number; standardDeviation: number | null } | null;
  /** The rows in each level of a category, or in each of equal bins from the minimum to the maximum. */
  counts: number[];
}

const BIN_COUNT = 20;
const BLOCK_ROWS = 1 << 20;

/** Over all rows but those of `exclusionReasons`, such as totals. The rows that the user excluded count too. */
export async function summariseColumn(
  column: Column,
  { exclusionReasons = {} }: Table,
  context: TaskContext,
): Promise<ColumnSummary> {
  const { name, kind, levels } = column;
  const omitted = Object.keys(exclusionReasons)
    .map(Number)
    .filter((row) => !Number.isNaN(column.values[row]));
  const values = maskRows(column.values, omitted);
  const count = values.length - column.missingCount - omitted.length;
  if (kind === 'label' || count === 0) return { spread: null, counts: [] };

  async function visitBlocks(visit: (block: Float64Array) => void): Promise<void> {
    for (let start = 0; start < values.length; start += BLOCK_ROWS) {
      visit(values.subarray(start, start + BLOCK_ROWS));
      await context.checkpoint(`Summarising ${name}`, start / values.length);
    }
  }

  const range = { minimum: Infinity, maximum: -Infinity };
  await visitBlocks((block) => extendRange(range, block));
  const { minimum, maximum } = levels ? { minimum: 0, maximum: levels.length } : range;
  const bins = {
    counts: new Int32Array(levels?.length ?? BIN_COUNT),
    minimum,
    width: maximum / 2 - minimum / 2 || 1,
    sum: 0,
    squares: 0,
  };
  await visitBlocks((block) => accumulateBins(bins, block));
  if (levels) return { spread: null, counts: [...bins.counts] };

  const mean = 2 * (minimum / 2 + bins.width * (bins.sum / count));
  const variance = Math.max(0, bins.squares - bins.sum ** 2 / count) / (count - 1);
  const standardDeviation = count > 1 ? bins.width * (2 * Math.sqrt(variance)) : null;
  return { spread: { minimum, maximum, mean, standardDeviation }, counts: [...bins.counts] };
}

function extendRange(range: { minimum: number; maximum: number }, block: Float64Array): void {
  let { minimum, maximum } = range;
  for (let row = 0; row < block.length; row++) {
    if (block[row] < minimum) minimum = block[row];
    if (block[row] > maximum) maximum = block[row];
  }
  Object.assign(range, { minimum, maximum });
}

/** Bins and sums the values normalised to [0, 1], which neither overflows nor cancels. */
function accumulateBins(
  bins: { counts: Int32Array; minimum: number; width: number; sum: number; squares: number },
  block: Float64Array,
): void {
  const { counts, minimum, width } = bins;
  let sum = 0;
  let squares = 0;
  for (let row = 0; row < block.length; row++) {
    const fraction = (block[row] / 2 - minimum / 2) / width;
    if (Number.isNaN(fraction)) continue;
    counts[Math.min(counts.length - 1, (fraction * counts.length + 1e-9) | 0)]++;
    sum += fraction;
    squares += fraction * fraction;
  }
  bins.sum += sum;
  bins.squares += squares;
}
