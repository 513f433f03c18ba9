import { readBytes, type Files } from '../base/files';
import { InputError } from '../base/notice';
import type { TaskContext } from '../base/task-context';
import { parseVersion4Header } from './matrices/mat-version-4';
import type { ImportMetadata } from './import-metadata';
import type { TablePart } from './table';
import { decodeText, openText, readRange, createMemoryText, type TextBytes } from './text/encoding';
import { readText } from './text/read-text';
import { checkUnsupportedFormat } from './unsupported-formats';

const MATRIX_OPENING = /^(\s*)(?:\w+ *= *)?\[ *(?=[-+.\d])/;
const DOCUMENT_FORMATS: [RegExp, string][] = [
  [
    /^\s*<(!doctype html|html|head|body|table)[\s>]/i,
    'a web page, not a table. If it was downloaded, download the file itself, not the page that shows it.',
  ],
  [/^\s*<\?xml\s/, 'XML, not a table. Save it as CSV or .xlsx.'],
  [/^\s*(\[\s*)?\{\s*"[^"\n]*"\s*:|^\s*\[\s*\[[^\]]*\]\s*,/, 'JSON, not a table. Save it as CSV or .xlsx.'],
];
/** The format's number from 110 to 115, the byte order and the file type. */
// eslint-disable-next-line no-control-regex
const LEGACY_STATA_HEADER = /^[n-s][\x01\x02]\x01/;
const HEAD_BYTES = 512;
const MAX_LITERAL_BYTES = 10_000_000;

/** Extracts the rows of a MATLAB matrix literal, such as A = [1 2; 3 4]. */
async function unwrapMatrixLiteral(text: TextBytes, start: string): Promise<TextBytes> {
  if (!MATRIX_OPENING.test(start) || text.size >= MAX_LITERAL_BYTES) return text;
  const literal = decodeText(await readRange(text, 0, text.size));
  if (!/^[^\]]*\];?\s*$/.test(literal)) return text;
  const rows = literal
    .replace(MATRIX_OPENING, '$1')
    .replace(/\];?/, '')
    .replace(/;(?= *[-+.\d])/g, '\n');
  return createMemoryText(new TextEncoder().encode(rows), text.encoding);
}

/** Reads one file in the format that its content shows, regardless of its extension. */
export async function readSource(
  files: Files,
  metadata: ImportMetadata,
  context: TaskContext,
): Promise<TablePart> {
  const head = await readBytes(files, metadata.file, HEAD_BYTES);
  const start = decodeText(head);
  if (/^MATLAB \d\.\d MAT-file/.test(start) || parseVersion4Header(head)) {
    metadata.format = 'mat';
    return (await import('./matrices/read-mat')).readMat(files, metadata, head, context);
  }
  if (start.startsWith('PK\x03\x04')) {
    metadata.format = 'xlsx';
    return (await import('./spreadsheets/read-spreadsheet')).readSpreadsheet(files, metadata, context);
  }
  const isSpss = /^\$FL[23]/.test(start) && head.includes(0);
  if (isSpss || start.startsWith('<stata_dta>') || LEGACY_STATA_HEADER.test(start)) {
    metadata.format = isSpss ? 'spss' : 'stata';
    return (await import('./labelled/read-labelled')).readLabelledFile(files, metadata, context);
  }
  checkUnsupportedFormat(metadata.file.name, start);
  const text = await openText(files, metadata, head);
  if (/^(#.*\r?\n)?# name: .*\r?\n# type: /.test(start)) {
    metadata.format = 'octave';
    return (await import('./matrices/read-octave')).readOctave(text, metadata, context);
  }
  const document = metadata.plan ? undefined : DOCUMENT_FORMATS.find(([pattern]) => pattern.test(start));
  if (document) throw new InputError('not-a-table', `${metadata.file.name} is ${document[1]}`);
  return readText(await unwrapMatrixLiteral(text, start), metadata, context);
}

/** The text that `metadata.text` describes, to copy cells from. */
export async function reopenText(
  files: Files,
  metadata: ImportMetadata,
  context: TaskContext,
): Promise<TextBytes> {
  if (metadata.sheet)
    return (await import('./spreadsheets/read-spreadsheet')).reopenSheet(files, metadata, context);
  const head = await readBytes(files, metadata.file, HEAD_BYTES);
  return unwrapMatrixLiteral(await openText(files, metadata, head), decodeText(head));
}
