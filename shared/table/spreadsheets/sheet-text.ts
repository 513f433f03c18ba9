/** What the spreadsheet formats share: a sheet is converted to text, and read as any text table. */

/** A sheet as UTF-8 with a line for each row and tabs between the cells. */
export interface SheetText {
  bytes: Uint8Array;
  numberRows: number;
  /** The first formula that has no saved result. */
  uncalculated?: string;
  /** The first cell with a time or duration. */
  firstTimeCell?: string;
  /** Whether a merged cell spans several rows. */
  hasMergedRows?: boolean;
  /** The hidden rows that have a value, counting from 1. */
  hiddenRows: number[];
}

export interface Sheet {
  name: string;
  isHidden: boolean;
  /** @param isForExport whether numbers and times are spelt for an export, and not for the text reader. */
  convertToText(isForExport: boolean): Promise<SheetText>;
}

/** A sheet stores days to 15 digits, so a product to 13 has no rounding noise. */
const SECONDS_DIGITS = 13;

export function formatTextField(text: string): string {
  const line = text.replace(/\p{Cc}+/gu, ' ');
  return /["#%;]/.test(line) ? `"${line.replaceAll('"', '""')}"` : line;
}

/** A number of seconds, or for an export such as 26:05:00. */
export function formatDurationField(seconds: number, isForExport?: boolean): string {
  if (!isForExport) return String(Number(seconds.toPrecision(SECONDS_DIGITS)));
  const milliseconds = Math.round(1000 * Math.abs(seconds));
  const hours = String(Math.floor(milliseconds / 3_600_000)).padStart(2, '0');
  const rest = new Date(milliseconds % 3_600_000).toISOString().slice(13, -1).replace('.000', '');
  return `${seconds < 0 ? '-' : ''}${hours}${rest}`;
}

/** A for column 0. */
export const formatColumnLetters = (column: number): string =>
  (column < 26 ? '' : formatColumnLetters(Math.floor(column / 26) - 1)) +
  String.fromCharCode(65 + (column % 26));
