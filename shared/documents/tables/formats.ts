import { escapeXml } from '../../base/escape-xml';
import { formatNumber } from '../../base/format';
import { type CsvCell, escapeFormula, formatCsv } from './csv';

/** Any table that a view shows. Numbers are raw: each format rounds them in its own way. */
export interface ExportedTable {
  header: readonly string[];
  rows: readonly (readonly CsvCell[])[];
  /** Only the HTML format has them. */
  notes?: readonly string[];
}

interface CellFormatter {
  formatText(text: string): string;
  /** `digits` is the output of `formatNumber`. */
  formatDigits(digits: string): string;
}

const SIGNIFICANT_DIGITS = 6;

const markdownFormatter: CellFormatter = {
  formatText: (text) => text.replace(/[\\`*_[\]<>|&~$]/g, '\\$&'),
  formatDigits: (digits) => digits,
};

const latexEscapes: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '^': '\\textasciicircum{}',
  '~': '\\textasciitilde{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  // After the \\ that ends a row, [ and * would be parsed as its arguments.
  '[': '{[}',
  '*': '{*}',
};

/** The symbols in the app's labels that pdfLaTeX cannot typeset from Unicode. */
const latexSymbols: Record<string, string> = {
  α: '\\alpha',
  β: '\\beta',
  θ: '\\theta',
  λ: '\\lambda',
  χ: '\\chi',
  ŷ: '\\hat{y}',
  '∂': '\\partial',
  '∇': '\\nabla',
  '∞': '\\infty',
  '√': '\\surd',
  '‖': '\\|',
  '≤': '\\le',
  '≥': '\\ge',
  '≈': '\\approx',
  '−': '-',
  '·': '\\cdot',
};

const toAsciiDigits = (glyphText: string, digitGlyphs: string): string =>
  [...glyphText].map((glyph) => digitGlyphs.indexOf(glyph)).join('');

const latexFormatter: CellFormatter = {
  formatText: (text) =>
    text
      .replace(/[^]/gu, (character) => {
        if (character in latexSymbols) return `\\ensuremath{${latexSymbols[character]}}`;
        return latexEscapes[character] ?? ('#$%&_{}'.includes(character) ? `\\${character}` : character);
      })
      .replace(/[⁰¹²³⁴-⁹]+/g, (glyphText) => `\\textsuperscript{${toAsciiDigits(glyphText, '⁰¹²³⁴⁵⁶⁷⁸⁹')}}`)
      .replace(/[₀-₉]+/g, (glyphText) => `\\textsubscript{${toAsciiDigits(glyphText, '₀₁₂₃₄₅₆₇₈₉')}}`),
  formatDigits: (digits) =>
    `$${digits.replace(/e(.+)/, ' \\times 10^{$1}').replaceAll('−', '-').replace('∞', '\\infty')}$`,
};

/** The header and rows as escaped cells, padded to align the columns in the source text. */
function formatCells(
  { header, rows }: ExportedTable,
  formatter: CellFormatter,
): { lines: string[][]; numeric: boolean[] } {
  const formatCell = (cell: CsvCell): string => {
    if (typeof cell === 'string') return formatter.formatText(cell.replace(/[\p{Cc}\u2028\u2029]+/gu, ' '));
    return cell === null || Number.isNaN(cell)
      ? ''
      : formatter.formatDigits(formatNumber(cell, SIGNIFICANT_DIGITS));
  };
  const lines = [header, ...rows].map((row) => header.map((_, j) => formatCell(row[j] ?? null)));
  const numeric = header.map((_, j) => rows.some((row) => typeof row[j] === 'number'));
  const widths = header.map((_, j) => lines.reduce((width, line) => Math.max(width, line[j].length), 3));
  const padCell = (cell: string, j: number): string =>
    numeric[j] ? cell.padStart(widths[j]) : cell.padEnd(widths[j]);
  return { lines: lines.map((line) => line.map(padCell)), numeric };
}

export function formatMarkdownTable(table: ExportedTable): string {
  const { lines, numeric } = formatCells(table, markdownFormatter);
  const [header, ...rows] = lines;
  const rule = header.map((cell, j) => '-'.repeat(cell.length - 1) + (numeric[j] ? ':' : '-'));
  return [header, rule, ...rows].map((line) => `| ${line.join(' | ')} |\n`).join('');
}

/** A `tabular` that needs no package. */
export function formatLatexTable(table: ExportedTable): string {
  const { lines, numeric } = formatCells(table, latexFormatter);
  const [header, ...rows] = lines.map((line) => `  ${line.join(' & ')} \\\\\n`);
  const columns = numeric.map((isNumeric) => (isNumeric ? 'r' : 'l')).join('');
  const rule = '  \\hline\n';
  return `\\begin{tabular}{${columns}}\n${rule}${header}${rule}${rows.join('')}${rule}\\end{tabular}\n`;
}

/** A no-break space stops a spreadsheet from evaluating pasted text, and is invisible in a document. */
const htmlFormatter: CellFormatter = {
  formatText: (text) => (escapeFormula(text) === text ? '' : '&nbsp;') + escapeXml(text),
  formatDigits: (digits) => digits.replaceAll('−', '-'),
};

/** An HTML fragment with the three horizontal rules of a journal's table. Styles are inline, as Word requires. */
export function formatHtmlTable(table: ExportedTable): string {
  const { lines, numeric } = formatCells(table, htmlFormatter);
  const rows = lines.map((line, index) => {
    const tag = index === 0 ? 'th' : 'td';
    const rules =
      (index === 0 ? ';border-top:1px solid black' : '') +
      (index === 0 || index === lines.length - 1 ? ';border-bottom:1px solid black' : '');
    const cells = line.map(
      (cell, j) =>
        `<${tag} style="padding:2px 8px;text-align:${numeric[j] ? 'right' : 'left'}${rules}">${cell.trim()}</${tag}>`,
    );
    return `<tr>${cells.join('')}</tr>\n`;
  });
  const notes = (table.notes ?? []).map(
    (note) => `<p><small>${htmlFormatter.formatText(note)}</small></p>\n`,
  );
  return `<meta charset="utf-8">\n<table style="border-collapse:collapse">\n${rows.join('')}</table>\n${notes.join('')}`;
}

export interface TableFormat {
  name: string;
  extension: string;
  write(table: ExportedTable): string;
}

export const tableFormats: TableFormat[] = [
  { name: 'CSV', extension: 'csv', write: formatCsv },
  { name: 'Markdown', extension: 'md', write: formatMarkdownTable },
  { name: 'LaTeX', extension: 'tex', write: formatLatexTable },
];
