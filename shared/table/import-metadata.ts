import type { FileRef } from '../base/files';
import type { ImportOptions } from './data-spec';
import type { ColumnPlan, ImportPlan, SummaryRow, TextPlan } from './import-plan';

export type Separator = NonNullable<ImportOptions['separator']>;

/** A complete table, or the x or y file of a pair. It decides the names of headerless columns. */
export type SourceRole = ImportPlan['role'];

export interface VariableShape {
  name: string;
  rows: number;
  columns: number;
  isSparse?: boolean;
}

/** How one source was read, as plain data. After an input error it holds what was detected until then. */
export interface ImportMetadata {
  file: FileRef;
  /** The index in `DataSpec.sources`. */
  source: number;
  options: ImportOptions;
  role: SourceRole;
  /** The plan that the source came with. `getImportPlan` gives the one that was used. */
  plan?: ImportPlan;
  format: ImportPlan['format'];
  text?: TextPlan;
  /** Of an SPSS or Stata file. */
  encoding?: string;
  sheet?: { selected: string; all: string[] };
  variables?: { selected: string[]; all: VariableShape[] };
  columns: ColumnPlan[];
  summaryRows?: SummaryRow[];
  /** For a source with one case a column: the columns that were read before it was transposed. */
  untransposedColumns?: ColumnPlan[];
  /** The start of a text file, or of a sheet with tabs between its cells. */
  firstLines?: string[];
}

/** The plan that reads the source again as it was read. */
export function getImportPlan(metadata: ImportMetadata): ImportPlan {
  const { format, role, text, sheet, variables, columns, summaryRows = [], untransposedColumns } = metadata;
  return {
    format,
    role,
    text,
    encoding: metadata.encoding,
    sheet: sheet?.selected,
    variables: variables?.selected,
    columns: untransposedColumns ?? columns,
    summaryRows,
    isTransposed: untransposedColumns && true,
  };
}
