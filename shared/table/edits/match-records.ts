import type { TaskContext } from '../../base/task-context';
import { RowIndex } from './row-index';
import { type Column, getCellValue, type Table } from '../table';

const ROWS_PER_CHECKPOINT = 2000;

/**
 * For each of `records` in `oldTable`, the record of `newTable` that has the same values in the columns that the two
 * share: the same record if it is unchanged, else the first unmatched one. A deleted or changed row has no entry.
 */
export async function matchRecords(
  oldTable: Table,
  newTable: Table,
  records: Iterable<number>,
  context: TaskContext,
): Promise<Map<number, number>> {
  const [oldIndex, newIndex] = [new RowIndex(oldTable, []), new RowIndex(newTable, [])];
  const findNew = ({ name }: Column): Column | undefined =>
    newTable.columns.find((column) => column.name === name);
  const oldColumns = oldTable.columns.filter(findNew);
  const newColumns = oldColumns.map((column) => findNew(column)!);
  const formatRow = (columns: Column[], row: number): string =>
    JSON.stringify(columns.map((column) => getCellValue(column, row)));

  const matches = new Map<number, number>();
  const movedByValues = new Map<string, number[]>();
  for (const record of new Set(records)) {
    const [oldRow, newRow] = [oldIndex.findSourceRow(record), newIndex.findSourceRow(record)];
    if (oldRow < 0) continue;
    const values = formatRow(oldColumns, oldRow);
    if (newRow >= 0 && formatRow(newColumns, newRow) === values) matches.set(record, record);
    else if (!movedByValues.get(values)?.push(record)) movedByValues.set(values, [record]);
  }
  for (let row = 0; row < newTable.rowCount && movedByValues.size > 0; row++) {
    if (row % ROWS_PER_CHECKPOINT === 0)
      await context.checkpoint('Finding the edited rows', row / newTable.rowCount);
    const [values, record] = [formatRow(newColumns, row), newIndex.getRecord(row)];
    const moved = movedByValues.get(values);
    if (!moved || matches.get(record) === record) continue;
    matches.set(moved.pop()!, record);
    if (moved.length === 0) movedByValues.delete(values);
  }
  return matches;
}
