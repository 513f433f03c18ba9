import { formatQuantity } from '../../base/format';
import { limits } from '../../base/limits';
import { InputError } from '../../base/notice';
import { isValueText } from '../cells/convention';
import { quoteExcerpt } from '../notices/message-parts';
import {
  createCommaFix,
  createCommentFixes,
  createImportFix,
  createLastLineFix,
  createOneColumnFix,
  createSkipFix,
  type ImportFix,
} from '../notices/fixes';
import type { TextPlan } from '../import-plan';
import { createLineError } from '../notices/read-errors';
import type { ImportMetadata, Separator } from '../import-metadata';
import { splitRecords } from '../scanner/scanner';
import { decodeText, readRange, type TextBytes } from './encoding';
import { splitLines } from './records';
import type { ScannedBody } from './scan-body';

export const separatorNames: Record<Separator, string> = {
  whitespace: 'spaces',
  tab: 'tabs',
  comma: 'commas',
  semicolon: 'semicolons',
  pipe: 'vertical bars',
};

export function createBinaryFileError(metadata: ImportMetadata, head: Uint8Array): InputError {
  const { name } = metadata.file;
  if (head[0] === 0xd0 && head[1] === 0xcf) {
    const message = `${name} is a binary file: an old .xls workbook, or one with a password. In Excel or LibreOffice, use Save As to make it .xlsx or CSV, without a password.`;
    return new InputError('binary-file', message);
  }
  const message = `${name} is a binary file, not a table. Slopewise reads text tables, and .xlsx, .ods, .sav, .dta and .mat files. If it is text in UTF-16, set the encoding.`;
  return new InputError('binary-file', message, [
    createImportFix(metadata, 'Read as UTF-16', { encoding: 'utf-16le' }, '--encoding utf-16le'),
  ]);
}

export function createLongLineError(metadata: ImportMetadata, line: number): InputError {
  const detail = ` is longer than the limit of ${limits.lineBytes / 1e6} MB a line.`;
  return createLineError(metadata, line, 'line-too-long', detail);
}

type ExpectedShape = Pick<
  TextPlan,
  'separator' | 'comments' | 'fieldCount' | 'headerLine' | 'mayBeOneColumn'
>;

function createRaggedLineError(
  bytes: Uint8Array,
  scanned: ScannedBody,
  metadata: ImportMetadata,
  shape: ExpectedShape,
): InputError {
  const { separator, comments, fieldCount, headerLine, mayBeOneColumn } = shape;
  const { line } = scanned.end;
  const splitFields = (other: Separator): string[] =>
    splitRecords(bytes, { separator: other, comments })[0]?.fields ?? [];
  const fields = splitFields(separator);
  const count = fields.length < fieldCount ? fields.length : fields.findLastIndex(Boolean) + 1;
  // Tabs that indent every row are no values.
  const firstUsed = scanned.columns.findIndex(({ missingCount }) => missingCount < scanned.rowCount);
  const indentation = separator === 'tab' ? Math.max(0, Math.min(fields.findIndex(Boolean), firstUsed)) : 0;
  const other = (Object.keys(separatorNames) as Separator[]).findLast(
    (name) =>
      name !== separator && count < fieldCount && splitFields(name).filter(Boolean).length === fieldCount,
  );

  const isFirst = scanned.rowCount === 0;
  const otherRows = `the rows ${isFirst ? 'below' : 'above'} have`;
  const expected = isFirst && headerLine ? `the header on line ${headerLine} has` : otherRows;
  const cause = other
    ? `is separated by ${separatorNames[other]}, but the rest of the table by ${separatorNames[separator]}`
    : `has ${formatQuantity(count - indentation, 'value')}, but ${expected} ${fieldCount - indentation}`;
  const skipLines = isFirst ? (headerLine ?? line) : line - 1;
  const start = createSkipFix(metadata, `Start after line ${skipLines}`, skipLines);
  const fixes: ImportFix[] = isFirst ? [start] : [createLastLineFix(metadata, line - 1)];
  // A line of words may be the header of the table, and the lines above it a preamble.
  const lines = splitLines(decodeText(bytes));
  if (!isFirst && !fields.some(isValueText) && lines.filter(Boolean).length > 3) fixes.push(start);
  if (mayBeOneColumn) fixes.push(createOneColumnFix(metadata));
  return createLineError(metadata, line, 'ragged-line', ` ${cause}: ${quoteExcerpt(lines[0], 60)}.`, fixes);
}

/** For a file that was read as pairs of integers, where one column was expected. */
export function createAmbiguousCommaError(metadata: ImportMetadata): InputError {
  const { firstLine } = metadata.text!;
  const detail = `: ${quoteExcerpt(metadata.firstLines?.[firstLine - 1] ?? '')} is ambiguous: it could be two numbers, or one with a decimal comma. Which is it?`;
  return createLineError(metadata, firstLine, 'ambiguous-number', detail, [
    createOneColumnFix(metadata),
    createCommaFix(metadata),
  ]);
}

/** The error for a scan that stopped before the end of `text`. */
export async function createScanError(
  text: TextBytes,
  scanned: ScannedBody,
  metadata: ImportMetadata,
  shape: ExpectedShape,
): Promise<InputError> {
  const { line, position } = scanned.end;
  const bytes = await readRange(text, position, limits.lineBytes + 2);
  const [firstLine] = splitLines(decodeText(bytes));
  if (scanned.stop === 'long-line' || firstLine.length > limits.lineBytes)
    return createLongLineError(metadata, line);
  if (scanned.stop === 'ragged') return createRaggedLineError(bytes, scanned, metadata, shape);
  if (scanned.stop === 'binary')
    return createLineError(metadata, line, 'binary-file', ' holds binary data. The file may be damaged.');
  if (scanned.stop === 'row-like-comment') {
    const detail = ` begins like a comment but has the shape of a row: ${quoteExcerpt(firstLine, 60)}. Which is it?`;
    return createLineError(metadata, line, 'comment-or-row', detail, createCommentFixes(metadata, 'A row'));
  }
  const detail = ` has an unclosed quote: ${quoteExcerpt(firstLine, 60)}. Close it, or remove it.`;
  return createLineError(metadata, line, 'unclosed-quote', detail);
}
