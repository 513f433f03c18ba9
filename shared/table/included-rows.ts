import { findFirstIndex } from '../base/find-first-index';
import { allocateBuffer } from './expressions/compute-column';
import { checkColumnProblem, type Table } from './table';

/** Whether `row` passes the table's filter, if it has one. */
export function passesFilter({ filter }: Pick<Table, 'filter'>, row: number): boolean {
  if (!filter) return true;
  const { rows } = filter;
  return rows[findFirstIndex(rows.length, (index) => rows[index] >= row)] === row;
}

/** Those of the ascending `candidateRows` that pass the filter. Undefined stands for all rows, in both. */
export function applyFilter(table: Table, candidateRows?: Int32Array): Int32Array | undefined {
  const { filter } = table;
  if (!filter) return candidateRows;
  checkColumnProblem(filter);
  if (!candidateRows) return filter.rows;
  const rows = new Int32Array(allocateBuffer(table, candidateRows.byteLength));
  let count = 0;
  for (let index = 0, position = 0; index < candidateRows.length; index++) {
    const row = candidateRows[index];
    while (position < filter.rows.length && filter.rows[position] < row) position++;
    if (filter.rows[position] === row) rows[count++] = row;
  }
  return count === candidateRows.length ? candidateRows : rows.subarray(0, count);
}

/** Those of the ascending `candidateRows`, by default all, that pass the filter and are not excluded. Null is every row. */
export function listIncludedRows(table: Table, candidateRows?: Int32Array): Int32Array | null {
  const { excludedRows, rowCount } = table;
  const passing = applyFilter(table, candidateRows);
  if (excludedRows.length === 0) return passing ?? null;
  const rows = new Int32Array(allocateBuffer(table, 4 * (passing?.length ?? rowCount)));
  let count = 0;
  for (let index = 0, position = 0; index < rows.length; index++) {
    const row = passing ? passing[index] : index;
    while (position < excludedRows.length && excludedRows[position] < row) position++;
    if (excludedRows[position] !== row) rows[count++] = row;
  }
  return rows.subarray(0, count);
}

/** The filter as the user wrote it, without the test set's condition. */
export const getUserFilter = ({ filter, testSet }: Pick<Table, 'filter' | 'testSet'>): Table['filter'] =>
  testSet ? testSet.filter : filter;
