/**
 * The table scanner. `splitRecords` gives a file's first lines as text, for layout detection; `scanRows`
 * turns its body into columns. Plain numbers are read here, and every other text once by the host.
 */
import { skipSpaces, readNumber } from './assembly/decimal.assembly';
import { FORMAT_BYTES, readFormatted } from './assembly/formatted.assembly';
import {
  initializeFields,
  BLANK,
  BREAK,
  isSpaceSeparated,
  getByteClass,
  commentStart,
  endsRecord,
  inputEnd,
  isCommentMark,
  isDigit,
  line,
  MARK,
  MAY_END_RECORD,
  skipLineBreak,
  isQuoteBroken,
  isQuoteOpen,
  readField,
  separator,
  SEPARATOR,
  skipBlanks,
  textEnd,
  textStart,
  findLineBreak,
} from './assembly/fields.assembly';
import { scanShapes, shapeCount, Syntax } from './assembly/shapes.assembly';
import {
  appendText,
  ENTRY_BYTES,
  entries,
  clearTexts,
  internText,
  allocateTexts,
  hasNul,
} from './assembly/texts.assembly';

export { hasPercentAfterNumber } from './assembly/fields.assembly';
export { flushLongNumbers } from './assembly/long-numbers.assembly';
export { entries, entryCount, pool, poolEnd } from './assembly/texts.assembly';

/** Why scanning stopped, in the order of `stops` in scanner.ts. */
const enum Stop {
  End,
  OpenQuote,
  BrokenQuote,
  Ragged,
  LongLine,
  RowLikeComment,
  Binary,
}

/** The top half of a NaN whose bottom half is the index of a text. */
const TEXT_TAG: u32 = 0xfffc0000;

/** One byte a column: its decimal mark, or 0 where it holds no bare numbers. */
export const decimalMarks: usize = __heap_base;
/** Two bytes a column: how many columns from it on have its decimal mark, or 0 where it cannot hold bare numbers. */
let runs: usize = 0;
export let numberFormats: usize = 0;
export let input: usize = 0;
/** The columns, and after them the line of each row as an i32. */
export let cells: usize = 0;
/** Bytes from one column of `cells` to the next. */
export let stride: usize = 0;
export let rowCount = 0;
/** Where the latest record begins, in bytes and in lines. */
export let recordStart: usize = 0;
export let recordLine = 0;
/** The first field truncated by a comment, with % taking precedence over #: its column, line, start, mark and end. */
export const cut = memory.data(20, 4);
export let minimum: f64 = 0;
export let maximum: f64 = 0;

export function reserve(length: usize, width: usize, rowCapacity: usize, misalignment: usize): void {
  runs = decimalMarks + width;
  numberFormats = runs + 2 * width;
  input = ((numberFormats + FORMAT_BYTES * width + 63) & ~63) + misalignment;
  cells = (input + length + 127) & ~63;
  // An odd number of cache lines, so that the columns map to different cache sets.
  stride = ((rowCapacity * 8 + 95) & ~63) | 64;
  const pages = <i32>(allocateTexts(cells + stride * (width + 1), length, width) >> 16) + 1;
  if (pages > memory.size()) memory.grow(pages - memory.size());
  rowCount = 0;
}

/** Each record, comment lines included, takes an entry: line, start, end, and count of fields (0: a comment). */
export function splitRecords(length: usize, separatorByte: u32, comments: bool): void {
  initializeFields(input + length, separatorByte, comments);
  for (let position = input; position < inputEnd; position = skipLineBreak(position)) {
    const entry = entries + ENTRY_BYTES * rowCount;
    store<i32>(entry, line);
    store<usize>(entry, position - input, 4);
    let count = 0;
    position = skipBlanks(position);
    if (isEmptyRecord(position)) {
      position = findLineBreak(position);
      continue;
    }
    if (isCommentMark(position)) position = findLineBreak(position);
    else {
      for (let afterNumber = false; ;) {
        position = readField(position, true, afterNumber);
        appendText();
        count++;
        afterNumber =
          afterNumber || (textEnd > textStart && isDigit(textEnd - 1) && load<u8>(textStart) < 58);
        if (getByteClass(position) & BREAK) break;
        position = skipBlanks(position + 1);
        if (!isSpaceSeparated() || !endsRecord(position, afterNumber)) continue;
        position = findLineBreak(position);
        break;
      }
    }
    store<usize>(entry, position - input, 8);
    store<i32>(entry, count, 12);
    rowCount++;
  }
}

/** A blank line, or the bare separators that a spreadsheet writes for an empty row. */
function isEmptyRecord(position: usize): bool {
  while (getByteClass(position) & (SEPARATOR | BLANK)) position++;
  return (getByteClass(position) & BREAK) !== 0;
}

/** Such as "#7,red,3", which may as well be a row whose first text begins with a #. */
function isRowLike(position: usize, width: i32): bool {
  if (getByteClass(position + 1) & (BLANK | MARK)) return false;
  let count = 1;
  for (; !(getByteClass(position) & BREAK); position++) count += <i32>(load<u8>(position) === separator);
  return count >= width;
}

let numberCount = 0;

/**
 * Scans as many bare numbers as follow one another in a row, sets `numberCount`, and returns the end of the
 * last. It calls nothing, which keeps its variables in registers.
 */
function scanNumbers(position: usize, first: i32, width: i32, cell: usize): usize {
  const step = stride;
  const separatorByte = separator;
  let column = first;
  let end: usize = 0;
  do {
    const mark = <u32>load<u8>(decimalMarks + column);
    if (mark === 0 || mark === separatorByte) break;
    const next = inline.always(readNumber(position, mark, cell, false));
    const kind = getByteClass(next);
    if (next === 0 || !(kind & (SEPARATOR | BREAK))) break;
    end = next;
    column++;
    if (kind & BREAK) break;
    cell += step;
    position = skipSpaces(next + 1);
  } while (column < width);
  numberCount = column - first;
  return end;
}

function countRuns(width: i32): void {
  for (let column = width - 1, run = 0; column >= 0; column--) {
    const mark = <u32>load<u8>(decimalMarks + column);
    run = mark === <u32>load<u8>(decimalMarks + column, 1) ? run + 1 : 1;
    store<u16>(runs + 2 * column, mark === 0 || mark === separator ? 0 : run);
  }
}

function recordCut(column: i32, end: usize): void {
  const earlier = load<usize>(cut, 12);
  if (earlier !== 0 && load<u8>(earlier) >= load<u8>(commentStart)) return;
  store<i32>(cut, column);
  store<i32>(cut, line, 4);
  store<usize>(cut, textStart, 8);
  store<usize>(cut, commentStart, 12);
  store<usize>(cut, end, 16);
}

/** For any field but a bare number. Returns its end, or 0 for a quote that does not close. */
function scanField(start: usize, column: i32, mayBeLast: bool, cell: usize): usize {
  const startLine = line;
  const end = readField(start, mayBeLast, column > 0);
  if (isQuoteOpen || isQuoteBroken) return 0;
  const mark = <u32>load<u8>(decimalMarks + column);
  if (commentStart !== 0) recordCut(column, end);
  if (mark !== 0 && readNumber(textStart, mark, cell, true) === textEnd) return end;
  if (readFormatted(numberFormats + FORMAT_BYTES * column, cell)) return end;
  store<u32>(cell, internText(column, startLine));
  store<u32>(cell, TEXT_TAG, 4);
  return end;
}

/** Rows have `width` fields. Those past `required` may be absent, and any past `width` must be empty. Call `flushLongNumbers` next. */
export function scanRows(
  length: usize,
  separatorByte: u32,
  comments: bool,
  stopsAtRowLikeComment: bool,
  required: i32,
  width: i32,
  maxLineBytes: usize,
): Stop {
  initializeFields(input + length, separatorByte, comments);
  clearTexts();
  countRuns(width);
  store<usize>(cut, 0, 12);
  const end = inputEnd;
  const step = stride;
  const spaced = isSpaceSeparated();
  // Padding, and each number that it does not accept, move this on.
  let syntax = Syntax.Plain;

  for (let position = input; position < end; position = skipLineBreak(position)) {
    recordStart = position;
    recordLine = line;
    position = inline.always(skipBlanks(position));
    if (getByteClass(position) & (SEPARATOR | BREAK | MARK) && (isEmptyRecord(position) || isCommentMark(position))) {
      if (stopsAtRowLikeComment && getByteClass(position) & MARK && isRowLike(position, required)) return Stop.RowLikeComment;
      position = findLineBreak(position);
      if (position - recordStart > maxLineBytes) return Stop.LongLine;
      continue;
    }

    let column = 0;
    let cell = cells + ((<usize>rowCount) << 3);
    while (true) {
      const run = <i32>load<u16>(runs + 2 * column);
      let next: usize = 0;
      let count = 0;
      if (run > 0 && <u32>load<u8>(position) - 45 < 13) {
        const mark = load<u8>(decimalMarks + column);
        next = scanShapes(position, mark, run, cell, step, syntax);
        count = shapeCount;
      }
      if (run > 0 && count === 0) {
        next = scanNumbers(position, column, width, cell);
        count = numberCount;
        if (count > 0) syntax = min(syntax + 1, Syntax.Long);
      }
      if (count > 0) {
        column += count - 1;
        cell += step * (count - 1);
        position = next;
      } else {
        position = scanField(position, column, column >= required - 1, cell);
        if (position === 0) return isQuoteOpen ? Stop.OpenQuote : Stop.BrokenQuote;
        if (hasNul) return Stop.Binary;
      }
      column++;
      cell += step;
      if (getByteClass(position) & BREAK) break;
      position++;
      if (getByteClass(position) !== 0) {
        if (count > 0 && getByteClass(position) & BLANK) syntax = max(syntax, Syntax.Extended);
        position = inline.always(skipBlanks(position));
        if (spaced && getByteClass(position) & MAY_END_RECORD && endsRecord(position, column >= required)) {
          position = findLineBreak(position);
          break;
        }
      }
      if (column < width) continue;
      while (getByteClass(position) & (SEPARATOR | BLANK) || load<u16>(position) === 0x2222) position += load<u8>(position) === 34 ? 2 : 1;
      if (!endsRecord(position, true)) return Stop.Ragged;
      position = findLineBreak(position);
      break;
    }
    if (position - recordStart > maxLineBytes) return Stop.LongLine;
    if (column < required) return Stop.Ragged;
    for (; column < width; column++, cell += step) scanField(position, column, false, cell);
    store<i32>(cells + step * width + ((<usize>rowCount) << 2), recordLine);
    rowCount++;
  }
  recordStart = end;
  recordLine = line;
  return Stop.End;
}

/** Replaces each text index with the value that the host has written over the last two words of its entry. */
export function resolveTexts(column: usize): void {
  const start = cells + column * stride;
  for (let cell = start; cell < start + ((<usize>rowCount) << 3); cell += 8) {
    if (load<u32>(cell, 4) === TEXT_TAG)
      store<f64>(cell, load<f64>(entries + ENTRY_BYTES * load<u32>(cell), 16));
  }
}

/** Sets `minimum` and `maximum`, ignoring NaN. */
export function computeRange(column: usize): void {
  const start = cells + column * stride;
  const end = start + ((<usize>rowCount) << 3);
  let low = f64x2.splat(Infinity);
  let high = f64x2.splat(-Infinity);
  memory.fill(end, 0xff, 24); // NaN, to make up a multiple of four.
  for (let cell = start; cell < end; cell += 32) {
    low = f64x2.pmin(f64x2.pmin(low, v128.load(cell)), v128.load(cell, 16));
    high = f64x2.pmax(f64x2.pmax(high, v128.load(cell)), v128.load(cell, 16));
  }
  minimum = min(f64x2.extract_lane(low, 0), f64x2.extract_lane(low, 1));
  maximum = max(f64x2.extract_lane(high, 0), f64x2.extract_lane(high, 1));
}
