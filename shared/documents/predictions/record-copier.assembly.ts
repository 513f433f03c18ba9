/** Copies the records of a text table as CSV, splitting fields as the scanner does. record-copier.ts lays out its memory. */
import {
  initializeFields,
  BLANK,
  BREAK,
  isSpaceSeparated,
  getByteClass,
  endsRecord,
  isCommentMark,
  isDigit,
  isEscape,
  skipLineBreak,
  isQuoted,
  isQuoteOpen,
  readField,
  SEPARATOR,
  skipBlanks,
  textEnd,
  textStart,
  findLineBreak,
} from '../../table/scanner/assembly/fields.assembly';

/** Replaces the text from `start` to `end` with `formatCsvField` of it, and returns the new end. */
@external("host", "escapeField")
declare function escapeField(start: usize, end: usize): usize;

const QUOTE = 34;
const COMMA = 44;
const SPACE = 32;
/** '0', 9, '.', '-' and ','. V8 keeps a vector in a register only if it was loaded. */
const CHARACTERS = memory.data<u8>([48, 9, 46, 45, 44]);

/** The flags of a byte, as record-copier.ts writes them. */
const NEEDS_QUOTES = 1;
const NEEDS_HOST = 2;
const MAY_START_FORMULA = 4;
export const byteFlags = memory.data(256);

/** One byte a field: whether it is copied. */
export const fieldMask: usize = __heap_base;
/** The first record that was not copied. */
export let recordStart: usize = 0;

/** Whether the text is a signed number such as -1.5, -1,5 or +2e-3, which needs no formula escaping. */
function isSignedNumber(start: usize, end: usize): bool {
  if ((load<u8>(start) !== 43 && load<u8>(start) !== 45) || !isDigit(start + 1)) return false;
  let address = start + 1;
  while (address < end && (isDigit(address) || load<u8>(address) === 46 || load<u8>(address) === COMMA)) address++;
  if (address + 2 < end && (load<u8>(address) | 32) === 101 && (load<u8>(address + 1) === 43 || load<u8>(address + 1) === 45)) {
    for (address += 2; address < end && isDigit(address);) address++;
  }
  return address === end;
}

/** The number of fields that `copyDecimals` copied. */
let decimalCount = 0;

@inline
function findDigits(bytes: v128, zeros: v128, nines: v128): v128 {
  return i8x16.le_u(i8x16.sub(bytes, zeros), nines);
}

/**
 * Copies the consecutive decimals at `start` to `target`, 16 bytes at a time and with commas between them. Sets
 * `decimalCount`, and returns the end of the last. It may write past that end.
 */
function copyDecimals(start: usize, target: usize, separator: u32): usize {
  const separators = i8x16.splat(<i8>separator);
  const zeros = v128.load8_splat(CHARACTERS);
  const nines = v128.load8_splat(CHARACTERS, 1);
  const points = v128.load8_splat(CHARACTERS, 2);
  const minuses = v128.load8_splat(CHARACTERS, 3);
  const commas = v128.load8_splat(CHARACTERS, 4);
  let count = 0;
  let end = start;
  // Bit 0 of each says what the byte before the vector is.
  let afterSeparator: u32 = 1;
  let afterDigit: u32 = 0;
  for (let address = start; ; address += 16, target += 16) {
    const bytes = v128.load(address);
    const isSeparator = i8x16.eq(bytes, separators);
    v128.store(target, v128.bitselect(commas, bytes, isSeparator));
    const digits = <u32>i8x16.bitmask(findDigits(bytes, zeros, nines));
    const ends = <u32>i8x16.bitmask(isSeparator);
    afterSeparator |= ends << 1;
    afterDigit |= digits << 1;
    const signs = <u32>i8x16.bitmask(v128.and(i8x16.eq(bytes, minuses), findDigits(v128.load(address, 1), zeros, nines)));
    const valid = digits | <u32>i8x16.bitmask(i8x16.eq(bytes, points)) | (ends & afterDigit) | (signs & afterSeparator);
    const validEnds = ends & valid & ~(valid + 1);
    count += popcnt(validEnds);
    if (validEnds) end = address + 31 - clz(validEnds);
    if (valid === 0xffff) {
      afterSeparator >>= 16;
      afterDigit >>= 16;
      continue;
    }
    const stop = address + ctz(~valid);
    if (getByteClass(stop) & BREAK && stop > start && isDigit(stop - 1)) {
      count++;
      end = stop;
    }
    // Between spaces, "10 %" can be one field.
    decimalCount = separator === SPACE && load<u8>(end + 1) === 37 ? 0 : count;
    return end;
  }
}

/** Writes the latest field at `start`, and returns its end. */
function copyField(start: usize): usize {
  const sourceEnd = textEnd;
  let end = start;
  let flags: u32 = 0;
  for (let address = textStart; address < sourceEnd; address++) {
    if (isQuoted && address + 1 < sourceEnd && isEscape(address)) address++;
    const byte = load<u8>(address);
    flags |= load<u8>(byteFlags + byte);
    store<u8>(end++, byte);
  }
  if (end === start) return end;
  const mayBeFormula = (load<u8>(byteFlags + load<u8>(start)) & MAY_START_FORMULA) !== 0;
  if (flags & NEEDS_HOST || load<u8>(end - 1) === SPACE || (mayBeFormula && !isSignedNumber(textStart, sourceEnd)))
    return escapeField(start, end);
  if (!(flags & NEEDS_QUOTES)) return end;
  memory.copy(start + 1, start, end - start);
  store<u8>(start, QUOTE);
  store<u8>(end + 1, QUOTE);
  return end + 2;
}

/**
 * Writes each row from `output` on as its length in four bytes and then its bytes, and returns the end. It stops
 * once it has passed `outputLimit`, and unless `isLastChunk` at a record whose quote is still open at `end`.
 */
export function copyRecords(
  input: usize,
  end: usize,
  isLastChunk: bool,
  output: usize,
  outputLimit: usize,
  separator: u32,
  comments: bool,
  requiredCount: i32,
  fieldCount: i32,
): usize {
  initializeFields(end, separator, comments);
  /** Every field from this one on is copied. */
  let firstOfCopiedRun = fieldCount;
  while (firstOfCopiedRun > 0 && load<u8>(fieldMask + firstOfCopiedRun - 1)) firstOfCopiedRun--;
  let address = input;
  for (; address < end && output < outputLimit; address = skipLineBreak(findLineBreak(address))) {
    recordStart = address;
    address = skipBlanks(address);
    let content = address;
    while (getByteClass(content) & (SEPARATOR | BLANK)) content++;
    if (getByteClass(content) & BREAK || isCommentMark(address)) continue;

    let target = output + 4;
    for (let field = 0; field < fieldCount; field++) {
      const start = address;
      const decimalsEnd = field >= firstOfCopiedRun ? copyDecimals(start, target, separator) : start;
      if (decimalsEnd > start && <u32>(decimalCount - 1) < <u32>(fieldCount - field)) {
        address = decimalsEnd;
        field += decimalCount - 1;
        target += decimalsEnd - start;
        store<u8>(target++, COMMA);
      } else {
        address = readField(address, field >= requiredCount - 1, field > 0);
        if (isQuoteOpen && !isLastChunk) return output;
        if (load<u8>(fieldMask + field)) {
          target = copyField(target);
          store<u8>(target++, COMMA);
        }
      }
      if (getByteClass(address) & BREAK) continue;
      if (getByteClass(++address) === 0) continue;
      address = skipBlanks(address);
      if (isSpaceSeparated() && endsRecord(address, field + 1 >= requiredCount)) address = findLineBreak(address);
    }
    store<u32>(output, target - 1 - (output + 4));
    output = target - 1;
  }
  recordStart = address;
  return output;
}
