import { formatNumber } from '../../base/format';
import type { CsvCell } from './csv';
import type { ExportedTable } from './formats';

export interface ResultCell {
  value: CsvCell;
  text: string;
  /** Marks the best of the values that it is compared with. */
  isBest?: boolean;
}

/** A table with its notes, as the window, the report and the command line show it. The first column names the rows. */
export interface ResultTable {
  title: string;
  header: string[];
  rows: ResultCell[][];
  notes: string[];
  /** How many leading columns name a row; 1 by default. */
  labelColumnCount?: number;
  /** Whether a cell holds a number and its error, so that decimal points cannot be aligned. */
  hasErrorsInCells?: boolean;
}

export const createTextCell = (text: string): ResultCell => ({ value: text, text });

export const createNumberCell = (
  value: number | null | undefined,
  format: (value: number) => string = formatNumber,
): ResultCell =>
  typeof value === 'number' ? { value, text: format(value) } : { value: null, text: formatNumber(null) };

export const listNotes = (...notes: (string | false | null | undefined)[]): string[] =>
  notes.filter((note): note is string => !!note);

export const exportResultTable = ({ header, rows, notes }: ResultTable): ExportedTable => ({
  header,
  notes,
  rows: rows.map((cells) => cells.map(({ value }) => value)),
});

export const toResultTable = (title: string, { header, rows, notes = [] }: ExportedTable): ResultTable => ({
  title,
  header: [...header],
  notes: [...notes],
  rows: rows.map((cells) =>
    cells.map((value) =>
      typeof value === 'string'
        ? createTextCell(value)
        : createNumberCell(value, (number) => formatNumber(number, 6)),
    ),
  ),
});

export const isTextColumn = ({ rows }: ResultTable, index: number): boolean =>
  typeof rows[0]?.[index].value === 'string';
