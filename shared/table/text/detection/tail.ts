/** The last lines of a file, where notes may follow the rows. */
import { isSummaryLabel } from '../../cells/summary-label';
import { decodeText, readRange, type TextBytes } from '../encoding';
import { fitsWidth, type TableBody } from './find-body';
import type { TableLayout } from './find-layout';
import { splitLines, splitSample, type SampleRecord } from '../records';

const TAIL_BYTES = 4096;

export interface TextTail {
  /** The last rows. The first may be only the end of one. */
  rows: SampleRecord[];
  /** The notes below them: where they start, their first line and their count of lines. */
  footer?: { position: number; text: string; lineCount: number };
}

/** The position at which `line` starts, counting from 1, or the size of a text that has fewer lines. */
export async function findLineStart(text: TextBytes, line: number): Promise<number> {
  let [current, previous] = [1, 0];
  for (let position = 0, length = 1 << 14; position < text.size; position += length, length = 1 << 20) {
    const bytes = await readRange(text, position, length);
    for (let offset = 0; offset < bytes.length; previous = bytes[offset++]) {
      if (bytes[offset] === 10 && previous === 13) continue;
      if (current === line) return position + offset;
      if (bytes[offset] === 10 || bytes[offset] === 13) current++;
    }
  }
  return text.size;
}

/** Whether a line could be a row, as "Source: the census, 2020" below rows that begin with a number cannot. */
function isRow(record: SampleRecord, body: TableBody): boolean {
  const isCaption = record.followsBlankLine && body.holdsValues[0] && /^\p{L}+: /u.test(record.fields[0]);
  return record.kinds[0] !== 'word' || (record.values > 0 && fitsWidth(record, body) && !isCaption);
}

/** Whether a line without values could be a row with missing cells, or a mistyped number such as "6o". */
function mayBeIncompleteRow(record: SampleRecord, line: string, body: TableBody): boolean {
  if (line.includes(':') || record.isProse) return false;
  const isSingleToken = !/\s/.test(line);
  if (body.holdsValues[0]) return isSingleToken && (body.filledCount === 1 || /\d/.test(line));
  const hasWordInNumericField = record.kinds.some(
    (kind, field) => kind === 'word' && body.holdsValues[field],
  );
  return isSingleToken || (fitsWidth(record, body) && !hasWordInNumericField);
}

/** Whether a line that is no row is certainly a note. One that could be a malformed row is an error instead. */
function isNote(record: SampleRecord, line: string, body: TableBody, precedesSentence: boolean): boolean {
  if (/^(\];?|`{3}|[-=+_]{3,}|END|EOF)$/.test(line)) return true;
  if (!fitsWidth(record, body) && isSummaryLabel(record.fields.slice(0, record.words).join(' '))) return true;
  // A word directly above a sentence is its heading, such as "Notes".
  if (!precedesSentence && mayBeIncompleteRow(record, line, body)) return false;
  if (!body.holdsValues[0])
    return record.followsBlankLine && (record.values === 0 || record.isProse || /^[^\d]*:/.test(line));
  const isSentence = /[\s:]/.test(line) && record.values < record.words;
  return (
    record.followsBlankLine ||
    (isSentence && body.filledCount > 1 && (record.filledCount === 1 || !fitsWidth(record, body)))
  );
}

export async function readTail(
  text: TextBytes,
  { sample, body }: TableLayout,
  mayHaveFooter: boolean,
): Promise<TextTail> {
  const row = sample.records[Math.min(body.first, sample.records.length - 1)];
  const length = TAIL_BYTES + 4 * (row.end - row.start);
  const start = Math.max(row.start, text.size - length);
  const bytes = await readRange(text, start, length);
  const { records, getText } = splitSample(bytes, sample, [0, Infinity]);

  let end = records.length;
  if (mayHaveFooter && body.holdsValues.includes(true)) {
    for (let index = end - 1; index > 0 && !isRow(records[index], body); index--) {
      const [record, next] = [records[index], records.at(index + 1)];
      const precedesSentence =
        !!next && !next.followsBlankLine && !mayBeIncompleteRow(next, getText(next).trim(), body);
      if (isNote(record, getText(record).trim(), body, precedesSentence)) end = index;
    }
  }
  const note = records.at(end);
  if (!note) return { rows: records };
  const lineCount = splitLines(decodeText(bytes.subarray(note.start)).trimEnd()).length;
  return {
    rows: records.slice(0, end),
    footer: { position: start + note.start, text: getText(note), lineCount },
  };
}
