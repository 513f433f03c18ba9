/** The Data view's grid. A position is an index in its sorted order, and a row an index in the table. */
import { formatCount } from '../../base/format';
import { limits } from '../../base/limits';
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { findColumn } from '../../design/columns';
import { escapeFormula } from '../../documents/tables/csv';
import { formatCellText } from '../../table/cells/format-cell-text';
import type { Edit } from '../../table/data-spec';
import { RowIndex } from '../../table/edits/row-index';
import {
  type CellRange,
  checkEditSize,
  createClearEdits,
  createPasteEdits,
} from '../../table/grid/range-edits';
import { passesFilter } from '../../table/included-rows';
import { listLevelTexts, recodeColumn } from '../../table/levels/recode';
import { summariseColumn } from '../../table/summarise-column';
import { checkColumnProblem, type Table } from '../../table/table';
import type { DataRequest } from '../requests';
import { getRowOrder, type GridRequest } from '../results/row-order';
import { getReadResult, getTable } from '../results/table';
import type { Session } from '../session';
import { type ColumnRange, getTableSummary } from './data';

export interface TableRows {
  start: number;
  firstColumn: number;
  /** Each cell at full precision; '' where it is missing. */
  rows: string[][];
  /** The table's row for each of `rows`. */
  rowIndices: number[];
  /** Those that are '' in `rows` because their text is no number or date. `row` is the table's. */
  invalidCells: { row: number; column: number; text: string }[];
  /** Those of `rowIndices` that the filter leaves out. */
  filteredRows: number[];
}

export interface RangeRequest extends GridRequest {
  range: CellRange;
}

const MAX_COPIED_CELLS = 5_000_000;
const CELLS_PER_CHECKPOINT = 50_000;

/** The table's rows at the positions from `top` to `bottom`, inclusive. */
async function listRows(
  session: Session,
  request: GridRequest,
  { top, bottom }: Pick<CellRange, 'top' | 'bottom'>,
  context: TaskContext,
): Promise<{ table: Table; rows: number[] }> {
  const table = await getTable(session, request.data, context);
  const order = await getRowOrder(session, request, context);
  const start = Math.max(0, top);
  const length = Math.min(table.rowCount, bottom + 1) - start;
  return { table, rows: Array.from({ length }, (_, offset) => order?.[start + offset] ?? start + offset) };
}

export async function getTableRows(
  session: Session,
  request: GridRequest & ColumnRange & { start: number; count: number },
  context: TaskContext,
): Promise<TableRows> {
  const { data, start, count, firstColumn = 0, columnCount = Infinity } = request;
  const { table, rows: rowIndices } = await listRows(
    session,
    request,
    { top: start, bottom: start + count - 1 },
    context,
  );
  const columns = table.columns.slice(firstColumn, firstColumn + columnCount);
  const source = (await getReadResult(session, data.sources, context)).table!;
  const index = new RowIndex(source, data.edits);
  const invalidCells = columns.flatMap((column, offset) => {
    // The edited column omits the cells that were overwritten, and those of excluded rows, which are still shown.
    const isShown = (sourceRow: number, row: number): boolean =>
      rowIndices.includes(row) &&
      Number.isNaN(column.values[row]) &&
      (table.excludedRows.includes(row) || column.invalidCells!.some((cell) => cell.row === sourceRow));
    return (source.columns[firstColumn + offset]?.invalidCells ?? []).flatMap(({ row, text }) =>
      isShown(row, index.findRow(row)) ? { row: index.findRow(row), column: firstColumn + offset, text } : [],
    );
  });
  return {
    start,
    firstColumn,
    rows: rowIndices.map((row) => columns.map((column) => formatCellText(column, row))),
    rowIndices,
    invalidCells,
    filteredRows: rowIndices.filter((row) => !passesFilter(table, row)),
  };
}

export async function findRowPosition(
  session: Session,
  request: GridRequest & { row: number },
  context: TaskContext,
): Promise<number> {
  return (await getRowOrder(session, request, context))?.indexOf(request.row) ?? request.row;
}

/** The table's rows in `range`, to exclude or restore. */
export async function listRangeRows(
  session: Session,
  request: RangeRequest,
  context: TaskContext,
): Promise<number[]> {
  checkEditSize(request.range.bottom - Math.max(0, request.range.top) + 1, 'row');
  return (await listRows(session, request, request.range, context)).rows;
}

/** Tab-separated text for a spreadsheet, with the column names where `range` includes the header. */
export async function formatRange(
  session: Session,
  request: RangeRequest,
  context: TaskContext,
): Promise<string> {
  const { top, bottom, left, right } = request.range;
  const width = right - left + 1;
  if ((bottom - top) * width > MAX_COPIED_CELLS)
    throw new InputError(
      'copy-too-large',
      `A copy can hold ${formatCount(MAX_COPIED_CELLS)} cells. Export the table instead.`,
    );
  const { table, rows } = await listRows(session, request, request.range, context);
  const columns = table.columns.slice(left, right + 1);
  const formatText = (text: string): string =>
    /["\t\r\n]/.test(text) ? `"${escapeFormula(text).replaceAll('"', '""')}"` : escapeFormula(text);
  const lines = top < 0 ? [columns.map(({ name }) => formatText(name)).join('\t')] : [];
  for (const [index, row] of rows.entries()) {
    lines.push(
      columns
        .map((column) =>
          column.levels ? formatText(formatCellText(column, row)) : formatCellText(column, row),
        )
        .join('\t'),
    );
    if (index % Math.ceil(CELLS_PER_CHECKPOINT / width) === 0)
      await context.checkpoint('Copying the cells', index / rows.length);
  }
  return lines.length === 1 ? lines[0] : `${lines.join('\n')}\n`;
}

/** The edits that paste `text` at `range`, or without it clear `range`, and the range that they change. */
export async function createRangeEdits(
  session: Session,
  request: RangeRequest & { text?: string },
  context: TaskContext,
): Promise<{ edits: Edit[]; range: CellRange }> {
  const { data, range, text } = request;
  const { columns, rowCount, sourceRows } = await getTableSummary(session, request, context);
  const order = await getRowOrder(session, request, context);
  const index = new RowIndex(sourceRows, data.edits);
  const grid = {
    columns,
    rowCount,
    getRecord: (position: number) => index.getRecord(order?.[position] ?? position),
  };
  return text === undefined
    ? { edits: createClearEdits(grid, range), range }
    : createPasteEdits(grid, range, text);
}

/** A column's levels in order, or its distinct values, for the level editor. */
export async function listColumnLevels(
  session: Session,
  { data, column: name }: DataRequest & { column: string },
  context: TaskContext,
): Promise<{ text: string; count: number }[]> {
  const table = await getTable(session, data, context);
  const column = findColumn(table, name);
  checkColumnProblem(column);
  const texts = listLevelTexts(column, limits.levels);
  const levels = texts?.map((label) => ({ label, values: [label] })) ?? [];
  const category = recodeColumn(column, levels, limits.levels, () => new Float64Array(table.rowCount));
  if (!category) {
    const cause = texts
      ? 'has no values'
      : `has more than ${limits.levels} different values, the limit for a category`;
    throw new InputError(
      'too-many-levels',
      `${name} ${cause}. To group numbers into intervals, compute a column with cut().`,
    );
  }
  const { counts } = await summariseColumn(category, table, context);
  return texts!.map((text, index) => ({ text, count: counts[index] ?? 0 }));
}
