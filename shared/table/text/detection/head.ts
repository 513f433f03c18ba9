import { limits } from '../../../base/limits';
import { InputError } from '../../../base/notice';
import { formatSourceLocation } from '../../notices/message-parts';
import { createCommentFixes, createSkipFix } from '../../notices/fixes';
import type { ImportMetadata } from '../../import-metadata';
import { checkSize } from '../../notices/size-limits';
import { decodeText, readRange, type TextBytes } from '../encoding';
import { createBinaryFileError, createLongLineError } from '../text-errors';
import { fitsWidth } from './find-body';
import { findLayout, type TableLayout } from './find-layout';
import { splitLines, findCompleteLinesEnd } from '../records';

export const INITIAL_SAMPLE_BYTES = 16_384;
const MAX_SAMPLE_BYTES = 4_194_304;
const MIN_SAMPLE_ROWS = 12;
const MAX_PREVIEW_LINES = 200;
const MAX_PREVIEW_LENGTH = 400;

function isBinary(bytes: Uint8Array): boolean {
  const start = bytes.subarray(0, 1024);
  const controls = start.filter((byte) => byte < 9 || (byte > 13 && byte < 26)).length;
  return bytes.includes(0) || controls > start.length / 20 || decodeText(start).startsWith('%PDF-');
}

export function getPreviewLines(bytes: Uint8Array): string[] {
  const lines = splitLines(decodeText(bytes));
  if (!lines.at(-1)) lines.pop();
  return lines.slice(0, MAX_PREVIEW_LINES).map((line) => line.slice(0, MAX_PREVIEW_LENGTH));
}

/** Whether the sample ends in rows with values. Anything else may yet turn out to be a long preamble. */
function isSampleSufficient({ sample, body, header }: TableLayout, length: number): boolean {
  const rows = sample.records.slice(body.first).slice(-MIN_SAMPLE_ROWS);
  const areRows =
    rows.every((row) => fitsWidth(row, body) && (header || !row.isProse)) && body.holdsValues.includes(true);
  return (
    body.filledCount > limits.columns || (rows.length === MIN_SAMPLE_ROWS && (areRows || length > 200_000))
  );
}

/** Reads a growing prefix of the file until its layout is determined. */
export async function detectHeadLayout(text: TextBytes, metadata: ImportMetadata): Promise<TableLayout> {
  const { file, options } = metadata;
  for (let length = INITIAL_SAMPLE_BYTES; ; length *= 4) {
    const all = await readRange(text, 0, length);
    if (isBinary(all)) throw createBinaryFileError(metadata, all);
    const lines = splitLines(decodeText(all));
    metadata.firstLines = getPreviewLines(all);
    const tooLong = lines.findIndex((line) => line.length > limits.lineBytes);
    if (tooLong >= 0) throw createLongLineError(metadata, tooLong + 1);

    const isComplete = length >= text.size;
    const bytes = isComplete ? all : all.subarray(0, findCompleteLinesEnd(all));
    const layout = findLayout(bytes, metadata.sheet ? { ...options, separator: 'tab' } : options);
    if (layout && (isComplete || length >= MAX_SAMPLE_BYTES || isSampleSufficient(layout, length))) {
      const { line } = layout.sample.records[layout.body.first] ?? layout.sample.records.at(-1);
      checkSize(formatSourceLocation(metadata, line + 1), 0, layout.body.filledCount);
      return layout;
    }
    if (!isComplete && length < 4 * MAX_SAMPLE_BYTES) continue;

    const sourceName = metadata.sheet ? `The sheet “${metadata.sheet.selected}” of ${file.name}` : file.name;
    if (lines.every((line) => /^[\s,;]*$/.test(line)))
      throw new InputError('empty-file', `${sourceName} is empty.`);
    if (options.skipLines) {
      const message = `${sourceName} has no rows after line ${options.skipLines}.`;
      throw new InputError('no-rows', message, [createSkipFix(metadata, 'Skip no lines', 0)]);
    }
    const message = `${sourceName} has no rows: every line is blank or a comment that begins with % or #.`;
    throw new InputError(
      'no-rows',
      message,
      createCommentFixes(metadata, 'Read those lines as rows').slice(0, 1),
    );
  }
}
