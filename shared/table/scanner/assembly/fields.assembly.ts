/** Where fields, comments and records end. The input always ends with a line break. */

export const SEPARATOR = 1;
export const BREAK = 2;
export const BLANK = 4;
export const MARK = 8;
const SEMICOLON = 16;
const NUL = 32;
export const MAY_END_RECORD = BREAK | MARK | SEMICOLON;

const QUOTE = 34;
const PERCENT = 37;
const SPACE = 32;
const classes = memory.data(256);

export let separator: u32 = 0;
export let inputEnd: usize = 0;
/** Line breaks passed so far. */
export let line = 0;
/** The latest field's text, without padding or quotes. */
export let textStart: usize = 0;
export let textEnd: usize = 0;
export let isQuoted = false;
/** The start of a comment that truncated the latest field, or 0. */
export let commentStart: usize = 0;
/** Whether the latest field opened a quote that is still open at the end of the input, or is malformed. */
export let isQuoteOpen = false;
export let isQuoteBroken = false;
/** Whether some comment began with a % after a digit and a space. */
export let hasPercentAfterNumber = false;

export function getByteClass(position: usize): u32 {
  return load<u8>(classes + load<u8>(position));
}

export function isSpaceSeparated(): bool {
  return separator === SPACE;
}

export function initializeFields(end: usize, separatorByte: u32, comments: bool): void {
  inputEnd = end;
  separator = separatorByte;
  line = 0;
  hasPercentAfterNumber = false;
  memory.fill(classes, 0, 256);
  store<u8>(classes, NUL);
  store<u8>(classes + 10, BREAK);
  store<u8>(classes + 13, BREAK);
  store<u8>(classes + 59, SEMICOLON);
  store<u8>(classes + 35, comments ? MARK : 0);
  store<u8>(classes + PERCENT, comments ? MARK : 0);
  store<u8>(classes + 12, BLANK);
  store<u8>(classes + 26, BLANK); // The end-of-file mark of DOS.
  store<u8>(classes + SPACE, BLANK);
  store<u8>(classes + 9, isSpaceSeparated() ? BLANK | SEPARATOR : BLANK);
  store<u8>(classes + separator, isSpaceSeparated() ? BLANK | SEPARATOR : SEPARATOR);
}

export function skipBlanks(position: usize): usize {
  while (getByteClass(position) & BLANK) {
    // Aligned columns vary in their padding, which a byte-by-byte loop would keep mispredicting.
    position += 1 + ctz(~i8x16.bitmask(i8x16.eq(v128.load(position + 1), i8x16.splat(<i8>SPACE))));
  }
  return position;
}

export function findLineBreak(position: usize): usize {
  if (load<u16>(position - 1) === 0x2520 && isDigit(position - 2)) hasPercentAfterNumber = true;
  while (!(getByteClass(position) & BREAK)) position++;
  return position;
}

export function skipLineBreak(position: usize): usize {
  line++;
  return position + (load<u16>(position) === 0x0a0d ? 2 : 1);
}

export function isDigit(position: usize): bool {
  return <u32>load<u8>(position) - 48 < 10;
}

/** A % or a #, unless it begins a spreadsheet error such as #N/A, #DIV/0! or #NAME?. */
export function isCommentMark(position: usize): bool {
  if (!(getByteClass(position) & MARK)) return false;
  if (load<u8>(position) === PERCENT) return true;
  if (load<u32>(position) === 0x412f4e23) return false;
  let end = position + 1;
  while (<u32>load<u8>(end) - 65 < 26 || <u32>load<u8>(end) - 47 < 2) end++;
  return end < position + 4 || (load<u8>(end) !== 33 && load<u8>(end) !== 63);
}

/** Whether only a comment, or the semicolon that ends a MATLAB row, is left of the line. */
export function endsRecord(position: usize, afterNumber: bool): bool {
  if (getByteClass(position) & SEMICOLON) position = skipBlanks(position + 1);
  if (getByteClass(position) & BREAK) return true;
  return isCommentMark(position) && (afterNumber || (getByteClass(position + 1) & (BLANK | BREAK)) !== 0);
}

/** Tells "2 # note" and "red # note" from "42 %", "flat #4", "item # 4" and "#ff0000". */
function startsTrailingComment(start: usize, position: usize, afterNumber: bool): bool {
  if (!isCommentMark(position)) return false;
  const blankAfter = (getByteClass(position + 1) & (BLANK | BREAK)) !== 0;
  if (position === start) return afterNumber && blankAfter;
  const blankBefore = (getByteClass(position - 1) & BLANK) !== 0;
  if (load<u8>(position) === PERCENT) {
    const next = blankBefore ? skipBlanks(position + 1) : position + 1;
    if (getByteClass(next) & (SEPARATOR | MAY_END_RECORD) || (blankAfter && !blankBefore)) return false;
  }
  let end = start;
  while (<u32>load<u8>(end) - 43 < 15 || (end > start && (load<u8>(end) | 0x21) === 0x65)) end++;
  return (
    (end > start && skipBlanks(end) === position) ||
    (afterNumber && blankBefore && blankAfter && load<u8>(position) !== PERCENT && !isDigit(position + 2))
  );
}

/** Between spaces, and where % begins no comment, "10 %" is one field. */
function isSpaceInPercentage(position: usize): bool {
  return load<u16>(position) === 0x2520 && getByteClass(position + 1) === 0 && isDigit(position - 1) && (getByteClass(position + 2) & (BLANK | BREAK)) !== 0;
}

/** How many of the 16 bytes from `position` come before any that could be a quote, an escape, a break or a NUL. */
export function countPlainBytes(position: usize): usize {
  const bytes = v128.load(position);
  const marks = v128.or(i8x16.eq(bytes, i8x16.splat(<i8>QUOTE)), i8x16.eq(bytes, i8x16.splat(92)));
  return ctz(i8x16.bitmask(v128.or(marks, i8x16.le_u(bytes, i8x16.splat(13)))) | 0x10000);
}

/** Returns the separator or break after a well-quoted field, or 0. */
function readQuoted(start: usize): usize {
  let breaks = 0;
  let position = start + 1;
  for (; position < inputEnd; position++) {
    position += inline.always(countPlainBytes(position));
    const byte = load<u8>(position);
    if (byte === QUOTE && load<u8>(position + 1) !== QUOTE) break;
    if (isEscape(position)) position++;
    else if (byte === 10 || (byte === 13 && load<u8>(position + 1) !== 10)) breaks++;
  }
  isQuoteOpen = position >= inputEnd;
  if (isQuoteOpen) return 0;

  let end = position + 1;
  if (!(getByteClass(end) & (SEPARATOR | BREAK))) {
    end = skipBlanks(end);
    if (endsRecord(end, true)) end = findLineBreak(end);
    isQuoteBroken = !(getByteClass(end) & (SEPARATOR | BREAK)) && breaks > 0;
    if (!(getByteClass(end) & (SEPARATOR | BREAK))) return 0;
  }
  textStart = start + 1;
  textEnd = position;
  line += breaks;
  return end;
}

/** Within quotes: "" anywhere, and the \" that R's write.table uses. */
export function isEscape(position: usize): bool {
  const pair = load<u16>(position);
  return pair === 0x2222 || (pair === 0x225c && isSpaceSeparated());
}

/**
 * Returns the separator or break that ends the field. A field with malformed quotes is read verbatim.
 * Only a record's last field may hold a comment.
 */
export function readField(start: usize, mayBeLast: bool, afterNumber: bool): usize {
  isQuoteOpen = isQuoteBroken = false;
  commentStart = 0;
  if (load<u8>(start) === QUOTE) {
    const end = readQuoted(start);
    isQuoted = end !== 0;
    if (isQuoted) return end;
  }
  isQuoted = false;
  let position = start;
  for (; ; position++) {
    const kind = getByteClass(position);
    if (kind === 0) continue;
    if (kind & (SEPARATOR | BREAK) && !isSpaceInPercentage(position)) break;
    if (kind & SEMICOLON && endsRecord(position, true)) break;
    if (kind & MARK && mayBeLast && startsTrailingComment(start, position, afterNumber)) break;
  }
  textStart = start;
  textEnd = position;
  while (textEnd > start && getByteClass(textEnd - 1) & BLANK) textEnd--;
  if (getByteClass(position) & (SEPARATOR | BREAK)) return position;
  // A number and a semicolon end a row of MATLAB's, whatever follows.
  const mark = getByteClass(position) & SEMICOLON && !isDigit(textEnd - 1) ? skipBlanks(position + 1) : position;
  if (getByteClass(mark) & MARK) commentStart = mark;
  return findLineBreak(position);
}
