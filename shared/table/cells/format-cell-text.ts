import { formatIsoDate } from './date';
import type { Column } from '../table';

/** A cell as text that parses to the same value: '' where it is missing, ISO 8601 for a date. */
export function formatCellText(column: Column, row: number): string {
  const value = column.values[row];
  if (Number.isNaN(value)) return '';
  if (column.levels) return column.levels[value];
  return column.kind === 'date' ? formatIsoDate(value) : String(value);
}
