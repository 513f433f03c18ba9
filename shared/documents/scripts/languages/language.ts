import type { CopySource, DataColumn, MatrixSource, TextColumn, TextSource } from '../data/sources';
import type { ScriptLines, ScriptNotation } from '../notation';

/** A cell of the script's `data`. Null is missing. */
export type ScriptValue = number | string | null;

/** The language-specific code generators beyond the shared notation. All return target-language code. */
export interface ScriptLanguage {
  notation: ScriptNotation;
  expressionSyntax: {
    /** The operators, functions and constants of the expression language that this one writes differently. */
    spellings: Partial<Record<string, string>>;
    /** Precedes the name of any other function. */
    prefix: string;
    /** Absent where a function outside its domain is NaN. */
    takeRealPart?(value: string): string;
  };
  formatImports(body: string): ScriptLines;
  /** Sets `here` to the script's directory, or to the working directory where the code is pasted. */
  findDirectory: ScriptLines;
  /** Sets `file` to `path`, which is relative to `here`. */
  locateFile(path: string): string;
  /** Initialises `data` with no columns. */
  initialiseData: string;
  /** A column of `data`. */
  formatColumn(id: string): string;
  /** Reads the fields of `file` into `cells`, or raises `message` if `file` does not match `source`. */
  readCopy(source: CopySource, message: string): ScriptLines;
  /** Reads the fields of `file` into `cells`. */
  readText(source: TextSource): ScriptLines;
  /** One column of `cells`, as numbers or as text. */
  formatField(column: Omit<TextColumn, 'missingCodes'>, allNumbers: boolean): string;
  /** Absent where the language needs an add-on package for .mat files. */
  readMatrices?(source: MatrixSource): ScriptLines;
  /** A column as a literal. */
  formatValues(values: ScriptValue[], isTextColumn: boolean): string;
  /** Emitted after the last column is assigned to `data`. */
  finaliseData?: string;
  /** Replaces each of `values` in the column `id` by the label at its index, and any other value by a missing one. */
  recodeColumn(id: string, values: Exclude<ScriptValue, null>[], labels: string[]): ScriptLines;
  /** `row` is 0-based. A row past the end is appended. */
  setRow(row: number, columns: DataColumn[], values: ScriptValue[]): string;
  dropRows(rows: number[]): ScriptLines;
  keepRows(conditions: string[]): ScriptLines;
  isFinite(value: string): string;
  isAmong(value: string, values: Exclude<ScriptValue, null>[]): string;
  negateCondition(condition: string): string;
  isText(value: string, text: string): string;
  /** A condition as ones and zeros. */
  formatIndicator(condition: string): string;
  /** A column, or a formula of columns, as a plain vector. */
  formatVector(value: string): string;
  formatMatrix(columns: string[]): string;
  printTheta(names: string[]): ScriptLines;
  /** Plots only if a display and a plotting library are available. */
  formatPlot(plot: { x?: string; y: string; xLabel: string; yLabel: string }): ScriptLines;
}
