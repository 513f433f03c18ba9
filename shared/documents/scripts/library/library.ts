import type { LibraryCall } from '../../../families/library-calls';
import type { ScriptLines } from '../notation';

/** The parts of a model's call, as code. */
export interface CallParts {
  response: string;
  summands: string[];
  weights?: string;
  offset?: string;
}

/** What differs between the formula interfaces of R and statsmodels. */
export interface FormulaLibrary {
  /** Whether it has R's bases, and codes the categories of every formula as R does. */
  isNative: boolean;
  /** The identifiers that cannot name a column in a formula. */
  reservedNames: string[];
  /** The function that takes values as a category in a formula. */
  categoryFunction: string;
  /** A category with these levels, which `values` holds as text, or as the `codes`. */
  formatCategory(values: string, levels: string[], codes?: number[]): string;
  /** A category as the response of a model of several classes. */
  formatClasses(category: string): string;
  formatImports(body: string): ScriptLines;
  /** Sets `fit` and prints its summary. */
  writeFit(call: LibraryCall, parts: CallParts): ScriptLines;
}
