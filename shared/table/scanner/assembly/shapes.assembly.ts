/**
 * Short numbers come in few shapes, such as -9.99999, so they need no parsing. Where a
 * field's digits lie names its shape, whose shuffle lines them up for vector products to add.
 */
import { getExactPower, INVALID_EXPONENT, isExponentMark, skipSpaces, scaleByExactPower, readPrintfExponent } from './decimal.assembly';
import { addEights, addFours, DIGIT_WEIGHTS, joinEights } from './digits.assembly';
import { BREAK, getByteClass, separator, SEPARATOR } from './fields.assembly';
import { queueLongNumber, reserveLongNumbers } from './long-numbers.assembly';

const MAX_LENGTH: usize = 15;
/** A longer number is read as a shape and a tail of this many digits. */
const TAIL_DIGITS = 8;
/**
 * A shape has a pattern, a shuffle, a divisor and a count of decimals. The pattern is the 16 bytes that end with the number, less '0',
 * with 9 for any digit and 0 for what comes before.
 */
const SHUFFLE = 16;
const DIVISOR = 32;
const DECIMALS = 40;
const SHAPE_BYTES = 48;
/** The first matches nothing. Each of the others is there twice: with a decimal point, then with a comma. */
const shapes = memory.data(2 * SHAPE_BYTES * 256, 16);
/** The index of a shape, by `getShapeKey` its pattern. */
const indices = memory.data(1 << 16);
const tailMasks = memory.data<u64>([0, 0, -1, -1]);
const constants = memory.data<u32>([0x30303030, 0x09090909, 0x0d0d0d0d]);

/** Each accepts more than the one before, and takes a little longer. */
export const enum Syntax {
  Plain,
  /** With padding or an exponent. */
  Extended,
  /** With a tail too. `flushLongNumbers` writes such a number's cell. */
  Long,
}

export let shapeCount = 0;

/** A bit for each digit, and one for the byte before the number. */
@inline
function getShapeKey(pattern: v128, length: usize, nines: v128): usize {
  return <usize>i8x16.bitmask(i8x16.eq(pattern, nines)) | (0x8000 >> length);
}

/** `markAt` counts from the end; it is `length` where there is no mark. */
function writeShape(shape: usize, length: i32, isNegative: bool, markAt: i32, mark: u32): void {
  v128.store(shape, i8x16.splat(-1), SHUFFLE);
  for (let back = 0, digits = 0; back < length; back++) {
    const byte: u32 = back === markAt ? mark : isNegative && back === length - 1 ? 45 : 57;
    store<u8>(shape + 15 - back, byte - 48);
    if (byte === 57) store<u8>(shape + 15 - digits++, 15 - back, SHUFFLE);
  }
  store<f64>(shape, getExactPower(markAt % length) * (isNegative ? -1 : 1), DIVISOR);
  store<i32>(shape, markAt % length, DECIMALS);
}

function listShapes(): void {
  memory.fill(shapes, 1, 2 * SHAPE_BYTES);
  for (let index = 1, length = 1; length <= <i32>MAX_LENGTH; length++) {
    for (let signs = 0; signs < min(2, length); signs++) {
      // A mark needs a digit on each side.
      for (let markAt = 1; markAt <= length; markAt++) {
        if (markAt < length && markAt >= length - 1 - signs) continue;
        const shape = shapes + 2 * SHAPE_BYTES * index;
        writeShape(shape, length, signs > 0, markAt, 46);
        writeShape(shape + SHAPE_BYTES, length, signs > 0, markAt, 44);
        store<u8>(indices + getShapeKey(v128.load(shape), length, i8x16.splat(9)), index++);
      }
    }
  }
}

listShapes();

@inline
function getDelimiterMask(position: usize, separators: v128, controls: v128): u64 {
  const bytes = v128.load(position);
  return <u64>(<u32>i8x16.bitmask(v128.or(i8x16.eq(bytes, separators), i8x16.le_u(bytes, controls))));
}

/** A bit for each of the 63 bytes after `position` that begins a run of separators and control characters. */
@inline
function getFieldEndMask(position: usize, separators: v128, controls: v128): u64 {
  const delimiters = (
    getDelimiterMask(position, separators, controls) |
    (getDelimiterMask(position + 16, separators, controls) << 16) |
    (getDelimiterMask(position + 32, separators, controls) << 32) |
    (getDelimiterMask(position + 48, separators, controls) << 48)
  );
  return delimiters & ~((delimiters << 1) | 1);
}

/** A mask says where the fields end, so that no number waits for the one before it. */
@inline
function scanShapeRun(position: usize, mark: u32, maxCount: i32, cell: usize, step: usize, syntax: Syntax): usize {
  const isExtended = syntax !== Syntax.Plain;
  const table = shapes + (46 - mark) * (SHAPE_BYTES / 2);
  const separatorByte = separator;
  const separators = i8x16.splat(<i8>separatorByte);
  const zeros = v128.load32_splat(constants);
  const nines = v128.load32_splat(constants, 4);
  const tens = v128.load32_splat(DIGIT_WEIGHTS);
  const hundreds = v128.load32_splat(DIGIT_WEIGHTS, 4);
  const tenThousands = v128.load32_splat(DIGIT_WEIGHTS, 8);
  const controls = v128.load32_splat(constants, 8);
  let base = position;
  let ends = getFieldEndMask(base, separators, controls);
  let remaining = maxCount;

  do {
    if (ends === 0) ends = getFieldEndMask((base += 63), separators, controls);
    const end = base + <usize>ctz(ends);
    ends &= ends - 1;
    const isLast = <u32>load<u8>(end) !== separatorByte;
    if (isLast && !(getByteClass(end) & (SEPARATOR | BREAK))) break;
    const hasExponent = isExtended && isExponentMark(load<u8>(end - 4));
    const digitsEnd = hasExponent ? end - 4 : end;
    const start = isExtended ? skipSpaces(position) : position;
    const isLong = syntax === Syntax.Long && digitsEnd - start > MAX_LENGTH;
    const shapeEnd = isLong ? digitsEnd - TAIL_DIGITS : digitsEnd;
    const length = shapeEnd - start;
    if (length > MAX_LENGTH) break;
    const digits = i8x16.sub(v128.load(shapeEnd - 16), zeros);
    const pattern = v128.and(i8x16.max_u(digits, nines), v128.load(length, tailMasks));
    const shape = table + 2 * SHAPE_BYTES * <usize>load<u8>(getShapeKey(pattern, length, nines), indices);
    if (i8x16.bitmask(i8x16.eq(pattern, v128.load(shape))) !== 0xffff) break;

    const fours = addFours(i8x16.swizzle(digits, v128.load(shape, SHUFFLE)), tens, hundreds);
    if (isLong) {
      const tail = i8x16.sub(v128.load64_splat(shapeEnd), zeros);
      const exponent = hasExponent ? readPrintfExponent(digitsEnd) : 0;
      if (exponent === INVALID_EXPONENT || !i8x16.all_true(i8x16.le_u(tail, nines))) break;
      const eights = addEights(fours, addFours(tail, tens, hundreds), tenThousands);
      const decimals = load<i32>(shape, DECIMALS);
      const power = exponent - (decimals > 0 ? decimals + TAIL_DIGITS : 0);
      queueLongNumber(joinEights(eights), i32x4.extract_lane(eights, 2), power, load<u32>(shape, DIVISOR + 4), cell);
    } else {
      const integer = <f64>joinEights(addEights(fours, fours, tenThousands));
      if (hasExponent) {
        const power = readPrintfExponent(digitsEnd) - load<i32>(shape, DECIMALS);
        if (<u32>(power + 22) > 44) break;
        store<u64>(cell, reinterpret<u64>(scaleByExactPower(integer, power)) | (load<u64>(shape, DIVISOR) & ((<u64>1) << 63)));
      } else store<f64>(cell, integer / load<f64>(shape, DIVISOR));
    }

    position = end + 1;
    cell += step;
    if (isLast) {
      remaining--;
      break;
    }
  } while (--remaining);
  shapeCount = maxCount - remaining;
  return position - 1;
}

/** Scans up to `maxCount` such numbers that follow one another in a row, sets `shapeCount`, and returns the end of the last. */
@inline
export function scanShapes(position: usize, mark: u32, maxCount: i32, cell: usize, step: usize, syntax: Syntax): usize {
  // Each call is compiled for its own constant.
  if (syntax === Syntax.Plain) return scanShapeRun(position, mark, maxCount, cell, step, Syntax.Plain);
  if (syntax === Syntax.Extended) return scanShapeRun(position, mark, maxCount, cell, step, Syntax.Extended);
  return scanShapeRun(position, mark, min(maxCount, reserveLongNumbers()), cell, step, Syntax.Long);
}
