/** CSV serialisation (RFC 4180), with escaping against spreadsheet formula injection. */

/** Null and NaN are written as an empty field. */
export type CsvCell = string | number | null;

const FORMULA_PREFIX_PATTERN = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;
const SIGNED_NUMBER_PATTERN = /^[+-]\.?\d[\d.,]*(e[+-]?\d+)?%?$/i;
const NEEDS_QUOTES = /[",;\t\r\n#%]|^\s| $/;

/**
 * Prefixes an apostrophe to text that a spreadsheet would evaluate, as OWASP advises. "-1" and "-1,5%" are
 * unchanged.
 */
export function escapeFormula(text: string): string {
  return FORMULA_PREFIX_PATTERN.test(text) && !SIGNED_NUMBER_PATTERN.test(text) ? `'${text}` : text;
}

export function formatCsvField(cell: CsvCell): string {
  if (cell === null) return '';
  if (typeof cell === 'number') return Number.isNaN(cell) ? '' : String(cell);
  const text = escapeFormula(cell);
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Ends with a line feed. */
export function formatCsvLine(cells: readonly CsvCell[]): string {
  return `${cells.map(formatCsvField).join(',')}\n`;
}

export function formatCsv(table: {
  header: readonly string[];
  rows: readonly (readonly CsvCell[])[];
}): string {
  return formatCsvLine(table.header) + table.rows.map(formatCsvLine).join('');
}
