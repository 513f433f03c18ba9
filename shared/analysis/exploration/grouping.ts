import { formatColumnValue, listDistinctValues } from '../../design/columns';
import type { Column } from '../../table/table';

/** A column's distinct values as groups of rows. */
export interface Grouping {
  name: string;
  labels: string[];
  /** The index into `labels` of a table row, or −1 where its value is missing. */
  getGroup(row: number): number;
}

const MAX_GROUPS = 40;
/** A number with more distinct values is a measurement. */
const MAX_NUMERIC_GROUPS = 12;

/** Null where `rows` hold no value of the column, or more than `maxCount` distinct ones. */
export function createGrouping(
  column: Column,
  rows: Int32Array | null,
  maxCount = column.levels ? MAX_GROUPS : MAX_NUMERIC_GROUPS,
): Grouping | null {
  const distinctValues = listDistinctValues(column, rows, maxCount + 1);
  if (distinctValues.length === 0 || distinctValues.length > maxCount) return null;
  const indices = new Map(distinctValues.map((value, index) => [value, index]));
  const { name, values } = column;
  return {
    name,
    labels: distinctValues.map((value) => formatColumnValue(column, value)),
    getGroup: (row) => indices.get(values[row]) ?? -1,
  };
}
