export interface DataColumn {
  /** An identifier that is valid in every language. */
  id: string;
  isTextColumn: boolean;
}

/** A delimited UTF-8 file whose rows lie on consecutive lines. */
export interface TextSource {
  kind: 'text';
  /** Relative to the script. */
  path: string;
  /** The lines above the first row. */
  skipLines: number;
  rowCount: number;
  fieldCount: number;
  /** A space stands for any run of spaces and tabs. */
  separator: string;
  hasQuotes: boolean;
  /** Every field of every row is a number with a decimal point. */
  allNumbers: boolean;
  columns: TextColumn[];
}

export interface TextColumn extends DataColumn {
  /** 0-based. */
  field: number;
  hasDecimalComma: boolean;
  /** Numbers that stand for a missing value, such as −999. */
  missingCodes: number[];
}

export interface MatrixSource {
  kind: 'matrices';
  path: string;
  /** `index` is 0-based, and undefined for a vector. */
  columns: (DataColumn & { variable: string; index?: number })[];
}

/** The CSV exported with a script: a header and numbers. The script verifies its header, row count and checksum. */
export interface CopySource {
  kind: 'copy';
  path: string;
  header: string;
  rowCount: number;
  /** The sum of the cells' magnitudes. */
  checksum: number;
}
