/**
 * The source record of each row: the line on which it starts in a text file, or its row in a sheet or matrix,
 * counting from 1. It is run-length encoded: row `rows[i]` is record `records[i]`, and the rows up to the next
 * entry follow consecutively. A file without blank lines, comments or quoted line breaks has one entry.
 */
export interface RecordMap {
  rows: number[];
  records: number[];
}

export const createRecordMap = (firstRecord = 1): RecordMap => ({ rows: [0], records: [firstRecord] });

/** The index of the last element of `sorted` that is at most `value`, or 0. */
function findRun(sorted: number[], value: number): number {
  let [low, high] = [0, sorted.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (sorted[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function getRecord({ rows, records }: RecordMap, row: number): number {
  const run = findRun(rows, row);
  return records[run] + row - rows[run];
}

/** The row that starts at `record`, or −1 where that record is none of the `rowCount` rows. */
export function findRow({ rows, records }: RecordMap, record: number, rowCount: number): number {
  const run = findRun(records, record);
  const row = rows[run] + record - records[run];
  return record >= records[run] && row < (rows[run + 1] ?? rowCount) ? row : -1;
}

/** Adds a row that follows all those in `map`. */
export function appendRecord({ rows, records }: RecordMap, row: number, record: number): void {
  if (rows.length > 0 && record - row === records.at(-1)! - rows.at(-1)!) return;
  rows.push(row);
  records.push(record);
}
