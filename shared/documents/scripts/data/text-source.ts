/** Translates an import plan to the settings of another language's table reader. */
import { TextDecoder } from '@exodus/bytes/encoding-lite.js';
import type { FileRef, Files } from '../../../base/files';
import type { TaskContext } from '../../../base/task-context';
import type { ColumnPlan, ImportPlan } from '../../../table/import-plan';
import { separatorCharacters } from '../../../table/scanner/scanner';
import type { TextSource } from './sources';

export interface UsedColumn {
  id: string;
  plan: ColumnPlan;
}

const CHUNK_BYTES = 1 << 18;
/** Octave's pattern for a separator outside quotes takes quadratic time in a line's length. */
const MAX_QUOTED_LINE_LENGTH = 20_000;

const isPlainNumber = ({ convention }: ColumnPlan): boolean =>
  convention?.type === 'number' && !convention.affix && !convention.grouped;

/** Null if `plan` requires more than a separator, a line range, a decimal mark and missing codes. */
export function createTextSource(
  plan: ImportPlan,
  used: UsedColumn[],
  path: string,
  rowCount: number,
): TextSource | null {
  const text = plan.text!;
  const isSimple = ({ plan: column }: UsedColumn): boolean =>
    isPlainNumber(column) || (column.convention?.type === 'text' && !column.respellings?.length);
  if (text.encoding !== 'utf-8' || text.hasComments || text.rowsEndInSemicolon || plan.isTransposed)
    return null;
  if (!used.every(isSimple)) return null;

  const hasDecimalComma = ({ convention }: ColumnPlan): boolean =>
    convention?.type === 'number' && convention.decimal === 'comma';
  const numeric = plan.columns.filter(
    (column) => isPlainNumber(column) && !hasDecimalComma(column) && !column.missingTexts?.length,
  );
  return {
    kind: 'text',
    path,
    skipLines: text.firstLine - 1,
    rowCount,
    fieldCount: text.fieldCount,
    separator: separatorCharacters[text.separator],
    hasQuotes: text.hasQuotes,
    allNumbers: numeric.length === text.fieldCount && !text.hasQuotes,
    columns: used.map(({ id, plan: column }) => {
      const codes = isPlainNumber(column) ? (column.missingCodes ?? []) : [];
      return {
        id,
        field: column.field,
        isTextColumn: !isPlainNumber(column),
        hasDecimalComma: hasDecimalComma(column),
        missingCodes: codes.map((code) => Number(code.replace(',', '.') || NaN)).filter(Number.isFinite),
      };
    }),
  };
}

/** Matches the rows that Octave, pandas and R all split and convert as the scanner does. */
function createRowPattern({ separator, fieldCount, hasQuotes, allNumbers, columns }: TextSource): RegExp {
  const bySpaces = separator === ' ';
  const separatorClass = bySpaces ? ' \\t' : separator;
  const padding = bySpaces ? '' : ' *';
  const fields = Array.from({ length: fieldCount }, (_, field) => {
    const column = columns.find((other) => other.field === field);
    const mark = column?.hasDecimalComma ? ',' : '\\.';
    const number = `[-+]?(?:\\d+(?:${mark}\\d*)?|${mark}\\d+)(?:[eE][-+]?\\d+)?`;
    if (allNumbers) return `${padding}${number}${padding}`;
    const quotedText = bySpaces ? '[^"\\\\]*' : '(?:[^"]|"")*';
    // A comment mark or a semicolon can end a field early.
    const tokenPattern = `[^${separatorClass}\\s"${column ? '#%;' : ''}]+`;
    // Octave reads i and j as numbers. Any other text without a digit is a missing value.
    const marker = `(?![-+]?[ij]\\b)[^${separatorClass}\\s"\\d]+`;
    const [unquotedPattern, inQuotes] =
      column && !column.isTextColumn
        ? [`(?:${number}|${marker})${padding}`, `(?:${number}|NA|)`]
        : [bySpaces ? tokenPattern : `${tokenPattern}(?: +${tokenPattern})*`, `(?!\\s)${quotedText}(?<!\\s)`];
    return `${padding}(?:${unquotedPattern}${hasQuotes ? `|"${inQuotes}"` : ''})${bySpaces ? '' : '?'}`;
  });
  const margin = bySpaces ? '[ \\t]*' : '';
  const isRow = `(?![${separatorClass} ]*$)(?!\\s*(?:%|#(?!N/A)))`;
  return new RegExp(
    `^${isRow}${margin}${fields.join(bySpaces ? `[${separatorClass}]+` : `[${separatorClass}]`)}${margin}$`,
  );
}

/**
 * Whether `file` conforms to the syntax that `source` assumes. A plan does not record what the scanner accepts
 * anywhere, such as a blank line, a late comment, 1D+03 or a Unicode minus.
 */
export async function hasPortableSyntax(
  source: TextSource,
  files: Files,
  file: FileRef,
  context: TaskContext,
): Promise<boolean> {
  const rowPattern = createRowPattern(source);
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  const chunk = new Uint8Array(CHUNK_BYTES);
  let [lineIndex, partialLine] = [0, ''];
  for (let position = 0; position < file.size; position += CHUNK_BYTES) {
    await context.checkpoint('Writing the script', position / file.size);
    const stream = position + CHUNK_BYTES < file.size;
    const text = decoder.decode(chunk.subarray(0, await files.read(file, position, chunk)), { stream });
    const lines = (partialLine + text).split(/\r?\n/);
    if (stream) partialLine = lines.pop()!;
    for (const line of lines) {
      if (/[\r\f\ufffd]/.test(line) || (source.hasQuotes && line.length > MAX_QUOTED_LINE_LENGTH))
        return false;
      // pandas skips records, not lines, so an unclosed quote above the table would skip data rows too.
      if (lineIndex < source.skipLines ? line.split('"').length % 2 === 0 : !rowPattern.test(line))
        return false;
      if (++lineIndex === source.skipLines + source.rowCount) return true;
    }
  }
  return false;
}
