import { InputError, type Notice } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { formatCellText } from '../../table/cells/format-cell-text';
import type { DecimalMark } from '../../table/cells/number';
import type { ImportChange, Source } from '../../table/data-spec';
import { describeConvention, describeImport, type ImportStatement } from '../../table/describe-import';
import type { ImportMetadata } from '../../table/import-metadata';
import { SourceError } from '../../table/notices/read-errors';
import type { SourceRows } from '../../table/edits/row-index';
import { summariseColumn, type ColumnSummary } from '../../table/summarise-column';
import type { Column, Table } from '../../table/table';
import type { DataRequest } from '../requests';
import { getReadResult, getSecondaryTable, getTable } from '../results/table';
import type { CacheKind, Session } from '../session';
import { getUserFilter } from '../../table/included-rows';
import { isCodedColumn } from '../../table/levels/coded-column';

/** `levels` are given for a category only. */
export type ColumnOutline = Omit<Column, 'values'> & {
  /** In its file. */
  decimalMark?: DecimalMark;
  /** Whether its numbers may be the codes of categories. */
  isCoded?: boolean;
  holdsText: boolean;
};

export interface TableSummary extends Omit<Table, 'columns' | 'metadataList' | 'filter' | 'testSet'> {
  columns: ColumnOutline[];
  /** `rowCount` rows meet it. */
  filter?: { expression: string; rowCount: number };
  /** The condition of the rows that are held out. */
  testCondition?: string;
}

export interface ImportReport {
  /** x before y, each with the first `rows` of its first columns. */
  sources: (ImportMetadata & { statements: ImportStatement[]; columnNotes: string[]; rows: string[][] })[];
  /** Why there is no table, if there is none. */
  error: Notice<ImportChange> | null;
  /** Which of `sources` the error names, and the line if it names one. */
  errorLocation: { sourceIndex: number; line?: number } | null;
  /** As it was read, before any edit. */
  table: TableSummary | null;
}

const PREVIEW_ROWS = 30;
const PREVIEW_COLUMNS = 50;
const summaries: CacheKind<ColumnSummary> = { capacity: 200 };

function summariseTable({
  name,
  rowCount,
  hasHeader,
  pairedResponse,
  excludedRows,
  exclusionReasons,
  notices,
  columns,
  metadataList = [],
  ...conditions
}: Table): TableSummary {
  const filter = getUserFilter(conditions);
  const decimalMarks = metadataList.flatMap((metadata) =>
    metadata.columns.map(({ convention }) =>
      convention?.type === 'number' ? convention.decimal : undefined,
    ),
  );
  const outlines = columns.map(
    ({ name, kind, levels, missingCount, problem, definition, description }, index) => ({
      name,
      kind,
      levels: kind === 'category' ? levels : undefined,
      missingCount,
      problem,
      definition,
      description,
      holdsText: levels !== undefined,
      isCoded: isCodedColumn(columns[index]) || undefined,
      decimalMark: decimalMarks[index],
    }),
  );
  return {
    name,
    rowCount,
    hasHeader,
    pairedResponse,
    excludedRows,
    exclusionReasons,
    notices,
    columns: outlines,
    filter: filter && { expression: filter.expression, rowCount: filter.rows.length },
    testCondition: conditions.testSet?.expression,
  };
}

function formatRows(columns: Column[], start: number, end: number): string[][] {
  return Array.from({ length: Math.max(0, end - start) }, (_, index) =>
    columns.map((column) => formatCellText(column, start + index)),
  );
}

/** `sourceRows` is part of this response so that a front end never has a table without the records of its rows. */
export async function getTableSummary(
  session: Session,
  { data }: DataRequest,
  context: TaskContext,
): Promise<TableSummary & { sourceRows: SourceRows }> {
  const [table, attempt] = await Promise.all([
    getTable(session, data, context),
    getReadResult(session, data.sources, context),
  ]);
  const { rowCount, records } = attempt.table!;
  return { ...summariseTable(table), sourceRows: { rowCount, records } };
}

/** Some columns, by default all. */
export interface ColumnRange {
  firstColumn?: number;
  columnCount?: number;
}

export async function getColumnSummaries(
  session: Session,
  { data, firstColumn = 0, columnCount = Infinity }: DataRequest & ColumnRange,
  context: TaskContext,
): Promise<{ firstColumn: number; summaries: ColumnSummary[] }> {
  const table = await getTable(session, data, context);
  const edits = data.edits.filter(({ kind }) => kind !== 'exclude' && kind !== 'rename');
  const results: ColumnSummary[] = [];
  for (const [offset, column] of table.columns.slice(firstColumn, firstColumn + columnCount).entries()) {
    const key = [
      data.sources,
      edits,
      table.exclusionReasons,
      firstColumn + offset,
      column.definition && data.edits,
    ];
    results.push(
      await session
        .getCache(summaries)
        .get(key, context, (context) => summariseColumn(column, table, context)),
    );
  }
  return { firstColumn, summaries: results };
}

/** How the sources were read. For an unreadable file it gives the raw lines and the settings detected so far. */
export async function getImportReport(
  session: Session,
  { data }: DataRequest,
  context: TaskContext,
): Promise<ImportReport> {
  const { metadataList, table, error: inputError } = await getReadResult(session, data.sources, context);
  const sources = metadataList.map((metadata, index) => {
    const firstColumn = index === 0 ? 0 : metadataList[0].columns.length;
    const columns =
      table?.columns.slice(firstColumn, firstColumn + Math.min(PREVIEW_COLUMNS, metadata.columns.length)) ??
      [];
    return {
      ...metadata,
      statements: describeImport(metadata),
      columnNotes: metadata.columns.map(describeConvention),
      rows: formatRows(columns, 0, Math.min(PREVIEW_ROWS, table?.rowCount ?? 0)),
    };
  });
  if (table) return { sources, error: null, errorLocation: null, table: summariseTable(table) };
  return {
    sources,
    error: inputError.notice as Notice<ImportChange>,
    errorLocation:
      inputError instanceof SourceError
        ? {
            sourceIndex: metadataList.findIndex(({ source }) => source === inputError.source),
            line: inputError.line,
          }
        : null,
    table: null,
  };
}

/** Reads `sources` without evicting the open data, and returns the error. Null if they are readable. */
export async function findReadError(
  session: Session,
  { sources }: { sources: Source[] },
  context: TaskContext,
): Promise<Notice | null> {
  try {
    await getSecondaryTable(session, sources, context);
    return null;
  } catch (error) {
    if (error instanceof InputError) return error.notice;
    throw error;
  }
}
