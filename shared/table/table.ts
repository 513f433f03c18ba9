import { InputError, type Notice } from '../base/notice';
import type { ImportChange, Level } from './data-spec';
import type { StudentDraw } from './generated-data';
import type { ImportMetadata } from './import-metadata';
import type { RecordMap } from './record-map';

/**
 * - `number`, and `date` in days since 1970-01-01, can enter a model as they are.
 * - `category` holds indices into `levels`.
 * - `label` (row names, an index, free text) names rows and is no predictor.
 */
export type ColumnKind = 'number' | 'category' | 'date' | 'label';

/** A cell that does not follow its column's convention. Its value is NaN. */
export interface InvalidCell {
  /** In the table as it was read, before any edit. */
  row: number;
  /** Its record in the column's own source. */
  line: number;
  text: string;
}

export interface Definition {
  expression: string;
  /** With each aggregate replaced by its value in this table. */
  frozenExpression: string;
}

export interface RowFilter extends Definition {
  /** Those that meet the condition, ascending, excluded ones too. See `listIncludedRows`. */
  rows: Int32Array;
  /** Why it cannot be applied. */
  problem?: Notice<ImportChange>;
}

export interface Column {
  /** Unique within the table. */
  name: string;
  kind: ColumnKind;
  /** One value a row, in memory from `Threads.allocate`. NaN is missing; nothing is infinite. */
  values: Float64Array;
  /** The texts that `values` index, where the column holds text. A category's order is the model's: the first is the default reference. */
  levels?: string[];
  /** For each of `levels`, the texts or codes that stand for it in a file. Absent where they were never recoded. */
  recoding?: Level[];
  /** The variable label of an SPSS or Stata file. */
  description?: string;
  missingCount: number;
  /** An unresolved error, such as an invalid value among numbers. A model that uses the column throws it. */
  problem?: Notice<ImportChange>;
  /** Ascending, those in excluded rows too. `findCellProblem` describes any subset of them. */
  invalidCells?: InvalidCell[];
  /** Values such as −999 that may be codes: the candidates for `createLikelyCodeNotices`. */
  likelyCodes?: number[];
  /** Of a computed column. Those follow the file's columns, and their cells cannot be edited. */
  definition?: Definition;
}

/** A number, a date in days or a level's text; undefined where it is missing. */
export function getCellValue({ values, levels }: Column, row: number): number | string | undefined {
  if (Number.isNaN(values[row])) return undefined;
  return levels ? levels[values[row]] : values[row];
}

/** `values` with NaN in `rows`. It is a copy unless `rows` is empty. */
export function maskRows(values: Float64Array, rows: number[]): Float64Array {
  const masked = rows.length > 0 ? values.slice() : values;
  for (const row of rows) masked[row] = NaN;
  return masked;
}

/** Throws the column's `problem`, if it has one. */
export function checkColumnProblem({ problem }: Pick<Column, 'problem'>): void {
  if (problem) throw new InputError(problem.code, problem.message, problem.fixes);
}

export interface Table {
  /** Such as "ex2x.dat + ex2y.dat". */
  name: string;
  rowCount: number;
  columns: Column[];
  /** False where the names are generated: x1, x2, … and y. */
  hasHeader: boolean;
  /** Lines such as "12,5" were taken as two numbers, and could be one with a decimal comma. */
  mayBeOneColumn?: boolean;
  /** The column that came from a y file or a y variable. */
  pairedResponse?: string;
  /** Rows that are left out of the fit, ascending. */
  excludedRows: number[];
  /** The rows to fit. Where there is a test set, this condition also leaves that out. */
  filter?: RowFilter;
  /** The rows that pass the user's own `filter` and are held out by `expression`. */
  testSet?: { expression: string; rows: Int32Array; filter?: RowFilter };
  /** By row, why the reader excluded it, such as "the sum of lines 2 to 7". */
  exclusionReasons?: Record<number, string>;
  /** The source record of each row; for a pair, in the x file. Where it is absent, row r is record r + 1. */
  records?: RecordMap;
  notices: Notice<ImportChange>[];
  /** How each source was read, x before y. Their `columns`, in order, are the table's before any edit. */
  metadataList?: ImportMetadata[];
  /** Present where the rows are one student's, and so are not those in the sources' files. */
  draw?: StudentDraw;
}

/** The table of one source, before a pair is joined. */
export type TablePart = Omit<Table, 'name' | 'excludedRows' | 'metadataList'>;
