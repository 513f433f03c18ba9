/** The rows that version 1 removed as totals. These criteria are frozen, since its row numbers depend on them. */
import { formatCellText } from '../../../table/cells/format-cell-text';
import type { ImportOptions } from '../../../table/data-spec';
import type { ImportMetadata } from '../../../table/import-metadata';
import type { Column, Table } from '../../../table/table';
import type { ImportDifference } from './differences';

const TOTAL_PATTERN = /^((grand |sub)?totals?|sum):?$/i;
const AVERAGE_PATTERN = /^(mean|average|avg\.?):?$/i;
const STATISTIC_PATTERN =
  /^(median|mode|min(imum)?|max(imum)?|range|count|n|s\.?[de]\.?|sem|var(iance)?|st(d|andard)?\.? ?(dev(iation)?|err(or)?)?\.?):?$/i;

const getText = (column: Column, row: number): string =>
  formatCellText(column, row) || (column.invalidCells?.find((cell) => cell.row === row)?.text ?? '');

/** The first of the trailing rows whose labels name totals, or `rowCount` if there is none. */
function findFooterRow(
  { columns, rowCount, metadataList }: Table,
  isAfterSkippedLine: (row: number) => boolean,
): number {
  let footerRow = rowCount;
  for (let row = rowCount - 1; row > 0; row--) {
    const column = columns.find((candidate) => getText(candidate, row));
    if (!column) break;
    const label = getText(column, row);
    const { levels, values } = column;
    if (levels && values.indexOf(values[row]) !== values.lastIndexOf(values[row])) break;
    const { missingTexts = [], missingCodes = [] } = metadataList!.flatMap((metadata) => metadata.columns)[
      columns.indexOf(column)
    ];
    const missingTextCount = Math.min(column.missingCount, new Set([...missingTexts, ...missingCodes]).size);
    const isRowLabelColumn = !levels || levels.length + missingTextCount === rowCount;
    if (
      TOTAL_PATTERN.test(label) ||
      (AVERAGE_PATTERN.test(label) && (isRowLabelColumn || isAfterSkippedLine(row)))
    )
      footerRow = row;
    else if (!STATISTIC_PATTERN.test(label)) break;
  }
  return footerRow;
}

/**
 * Whether most values in `row` are within 0.1% of the sum of the other rows before `end`, and at least one value is
 * over 1 / 0.45 times every other in its column.
 */
function isSumRow({ columns }: Table, row: number, end: number): boolean {
  const filledColumns = columns.flatMap(({ kind, values }) =>
    kind === 'number' && values[row] ? [values.subarray(0, end)] : [],
  );
  const isLargest = (values: Float64Array): boolean =>
    values.every((value, other) => other === row || !(Math.abs(value) > 0.45 * Math.abs(values[row])));
  function isSum(values: Float64Array): boolean {
    const sum = values.reduce((total, value, other) => (other === row ? total : total + (value || 0)), 0);
    return Math.abs(sum - values[row]) < 1e-3 * Math.abs(sum);
  }
  return (
    end > 5 &&
    filledColumns.some(isLargest) &&
    filledColumns.filter(isSum).length > Math.max(1, filledColumns.length / 2)
  );
}

/** The row indices, ascending. `isAfterSkippedLine` tests whether a blank line or a comment precedes a row. */
export function findDroppedRows(
  table: Table,
  { lastLine, skipLines }: ImportOptions,
  isAfterSkippedLine: (row: number) => boolean,
): number[] {
  const [metadata] = table.metadataList ?? [];
  if (!metadata?.text || metadata.untransposedColumns) return [];
  const end = lastLine ? table.rowCount : findFooterRow(table, isAfterSkippedLine);
  const footer = Array.from({ length: table.rowCount - end }, (_, offset) => end + offset);
  if (metadata.role !== 'table') return footer;
  if (!lastLine && isSumRow(table, end - 1, end)) return [end - 1, ...footer];
  return skipLines === undefined && !metadata.text.headerInComment && isSumRow(table, 0, end)
    ? [0, ...footer]
    : footer;
}

/** The overrides with which the source excludes exactly `droppedLines`. */
export function matchSummaryRows(
  { summaryRows = [] }: ImportMetadata,
  droppedLines: number[],
): ImportDifference[] {
  const proven = new Set(summaryRows.map(({ line }) => line));
  const summaryLines = droppedLines.filter((line) => !proven.has(line));
  const dataLines = [...proven].filter((line) => !droppedLines.includes(line));
  const describeLines = ([first, ...others]: number[], meaning: string): string =>
    `line ${first} ${others.length > 0 ? `and ${others.length} more are` : 'is'} ${meaning}`;
  return [
    { description: describeLines(summaryLines, 'left out as a total'), options: { summaryLines } },
    { description: describeLines(dataLines, 'used as data, despite holding totals'), options: { dataLines } },
  ].filter(({ options }) => (options.summaryLines ?? options.dataLines).length > 0);
}
