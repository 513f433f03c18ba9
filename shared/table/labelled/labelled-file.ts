/** What SPSS and Stata files share: a dictionary of labelled variables, followed by fixed-width rows. */

export interface Variable {
  name: string;
  description?: string;
  /** By code. */
  valueLabels?: Map<number | string, string>;
  /** Converts a stored value to days since 1970-01-01. Present for a date. */
  toEpochDays?: (value: number) => number;
  /** Whether the file declares that `value` stands for a missing one. */
  isUserMissing?: (value: number | string) => boolean;
}

/** Reads a variable's value from the row at `offset`. NaN and '' are missing. */
export type FieldReader =
  | { readNumber: (view: DataView, offset: number) => number }
  | { readText: (bytes: Uint8Array, offset: number) => string };

export interface LabelledFile {
  encoding: string;
  variables: (Variable & FieldReader)[];
  rowCount: number;
  rowBytes: number;
  /** The rows, in chunks with arbitrary boundaries. */
  readChunks(): AsyncGenerator<Uint8Array>;
  /** The variable by which SPSS weights the cases. */
  weightName?: string;
}
