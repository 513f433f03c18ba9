import type { RowPass } from './blocks/row-pass';

interface MissingValuesInput {
  source: { rowCount: number; termCount: number };
  columns: Float64Array[];
  /** One per table row, in memory that the threads share. A 0 becomes `mark` where any column is missing. */
  marks: Uint8Array;
  mark: number;
}

function markMissingValues(
  values: Float64Array,
  marks: Uint8Array,
  mark: number,
  start: number,
  end: number,
): number {
  let count = 0;
  for (let first = start; first < end; first += 4) {
    // Values are finite, so only a missing value makes their sum NaN.
    if (
      first + 4 <= end &&
      !Number.isNaN(values[first] + values[first + 1] + values[first + 2] + values[first + 3])
    )
      continue;
    for (let row = first; row < Math.min(first + 4, end); row++) {
      if (!Number.isNaN(values[row]) || marks[row] !== 0) continue;
      marks[row] = mark;
      count++;
    }
  }
  return count;
}

/** Marks the rows with a missing value. Its single total is their count. */
export const missingValuesPass: RowPass<MissingValuesInput> = {
  name: 'gaps',
  getResultLength: () => 1,
  estimateFlops: ({ columns }) => 10 * columns.length,
  merge: (total, part) => void (total[0] += part[0]),
  prepare:
    ({ columns, marks, mark }) =>
    (start, end) =>
      Float64Array.of(
        columns.reduce((count, values) => count + markMissingValues(values, marks, mark, start, end), 0),
      ),
};
