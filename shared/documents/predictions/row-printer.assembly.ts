/** Prints rows of numbers and text as UTF-8, in AssemblyScript. row-printer.ts lays out its memory. */

/** Writes a number that `printNumber` does not, and returns the address after it. */
@external("host", "printRareNumber")
declare function printRareNumber(address: usize, value: f64): usize;

const POWERS = memory.data<f64>([
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
]);
/** Adding 2⁵² rounds to an integer, and leaves it in the low bits. */
const TO_INTEGER: f64 = 4503599627370496;

@inline
function getHighPart(value: f64): f64 {
  const split = value * 134217729.0;
  return split - (split - value);
}

/** `condition ? a : b`. V8 compiles `select` to a branch, which random digits would mispredict. */
@inline
function selectBranchless(condition: bool, a: i32, b: i32): i32 {
  return b ^ ((a ^ b) & -i32(condition));
}

/**
 * Dekker's product gives magnitude · power exactly, with 17 digits before the point. Those are rounded to 15 or
 * 16 digits where that stays within half a unit in the last place of the double.
 */
@inline
function computeSeventeenDigits(magnitude: f64, power: f64): u64 {
  const high = magnitude * power;
  const a = getHighPart(magnitude);
  const b = getHighPart(power);
  const low = a * b - high + a * (power - b) + (magnitude - a) * b + (magnitude - a) * (power - b);
  const carry = nearest(low);
  const fraction = low - carry;
  const seventeen = i64(high) + i64(carry);
  const halfUlp = reinterpret<f64>((reinterpret<u64>(magnitude) & 0x7ff0000000000000) - (u64(53) << 52)) * power;

  const lastThree = i32(u64(seventeen) % 1000);
  const toFifteen = i32(u32(lastThree + 50) / 100) * 100 - lastThree;
  const roundsTieUp = fraction == 0 ? i32((u32(lastThree) / 10) & 1) : i32(fraction > 0);
  const toSixteen = i32(u32(lastThree + 4 + roundsTieUp) / 10) * 10 - lastThree;
  const fallbackOffset = selectBranchless(abs(f64(toSixteen) - fraction) < halfUlp, toSixteen, 0);
  return seventeen + selectBranchless(abs(f64(toFifteen) - fraction) < halfUlp, toFifteen, fallbackOffset);
}

/*
 * A decimal takes 20 bytes: how many digits it has, or 0 for a number that the host prints; how many come before the point;
 * and, from byte 3, the digits. It is made in three steps, each applied to all fields of a row.
 * One step is a short chain of operations, so the processor can work on several numbers at once.
 */

@inline
function findDecimalExponent(decimal: usize, magnitude: f64): void {
  const isInFastRange = magnitude >= 1e-5 && magnitude < 1e15;
  store<u8>(decimal, isInFastRange || magnitude == 0);
  if (!isInFastRange) {
    store<i8>(decimal, 1, 1);
    return;
  }
  // 1233 / 4096 is log₁₀ 2, so this is the number of digits before the point, or one too few.
  const integerDigits = (((i32(reinterpret<u64>(magnitude) >> 52) - 1023) * 1233) >> 12) + 1;
  store<i8>(decimal, integerDigits + i32(magnitude * load<f64>(POWERS + 8 * (17 - integerDigits)) >= 1e17), 1);
}

/** Leaves the first nine and the last eight digits of the shortest decimal that reads back as `magnitude`, as integers. */
@inline
function findDigits(decimal: usize, magnitude: f64): void {
  // Most input numbers have at most nine significant digits, and one division tests whether nine round-trip.
  const integerDigits = i32(load<i8>(decimal, 1));
  const shortPower = load<f64>(POWERS + 8 * max(9 - integerDigits, 0));
  const rounded = magnitude * shortPower + TO_INTEGER;
  let nine = reinterpret<u64>(rounded) - reinterpret<u64>(TO_INTEGER);
  let eight: u64 = 0;
  if (integerDigits > 9 || (rounded - TO_INTEGER) / shortPower != magnitude) {
    const digits = computeSeventeenDigits(magnitude, load<f64>(POWERS + 8 * (17 - integerDigits)));
    nine = digits / 100000000;
    eight = digits - nine * 100000000;
  }
  if (nine - 100000000 >= 900000000 && magnitude != 0) store<u8>(decimal, 0);
  store<u32>(decimal, u32(nine), 4);
  store<u32>(decimal, u32(eight), 8);
}

/** The upper and lower four digits of `value`, in the low and high 32 bits of the result. */
@inline
function splitFourDigitGroups(value: u32): u64 {
  const high = value / 10000;
  return u64(high) | (u64(value - high * 10000) << 32);
}

@inline
function encodeDigits(decimal: usize): void {
  const nine = load<u32>(decimal, 4);
  const first = nine / 100000000;
  const fours = i64x2(splitFourDigitGroups(nine - first * 100000000), splitFourDigitGroups(load<u32>(decimal, 8)));
  const hundreds = i32x4.shr_u(i32x4.mul(fours, i32x4.splat(10486)), 20);
  const twos = v128.or(hundreds, i32x4.shl(i32x4.sub(fours, i16x8.mul(hundreds, i16x8.splat(100))), 16));
  const tens = i16x8.shr_u(i16x8.mul(twos, i16x8.splat(103)), 10);
  const digits = v128.or(tens, i16x8.shl(i16x8.sub(twos, i16x8.mul(tens, i16x8.splat(10))), 8));
  store<u8>(decimal, 33 - clz(i8x16.bitmask(i8x16.gt_s(digits, i8x16.splat(0)))));
  store<u8>(decimal, 48 + first, 3);
  v128.store(decimal, v128.or(digits, i8x16.splat(48)), 4);
}

/** As JavaScript prints it. It may write 40 bytes. */
@inline
function printNumber(address: usize, value: f64, decimal: usize): usize {
  const count = i32(load<u8>(decimal));
  if (count == 0) return printRareNumber(address, value);
  const integerDigits = i32(load<i8>(decimal, 1));
  const first = load<u8>(decimal, 3);
  const rest = v128.load(decimal, 4);
  store<u8>(address, 45);
  address += usize(value < 0);

  // Below 1, "0.000…" comes first and the point that follows falls past the end. This avoids a branch.
  store<u64>(address, 0x3030303030302e30);
  address += selectBranchless(integerDigits <= 0, 2 - integerDigits, 0);
  const point = selectBranchless(integerDigits <= 0, 17, integerDigits);
  const laneIndices = v128(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  store<u8>(address, first);
  v128.store(address, rest, 1);
  store<u8>(address + point, 46);
  v128.store(address + point, i8x16.swizzle(rest, i8x16.add(laneIndices, i8x16.splat(i8(point - 1)))), 1);
  return address + selectBranchless(count > point, count + 1, selectBranchless(count > integerDigits, count, integerDigits));
}

/** `text` is the address of a 32-bit length followed by bytes. It may write 16 bytes past the end. */
@inline
function printText(address: usize, text: usize): usize {
  const length = load<u32>(text);
  v128.store(address, v128.load(text, 4));
  if (length > 16) memory.copy(address, text + 4, length);
  return address + length;
}

@inline
function loadCell(field: usize, row: usize): f64 {
  return load<f64>(load<usize>(field) + 8 * row);
}

/**
 * Each field takes 40 bytes: the addresses of its doubles and of the texts before a cell, after it and in
 * place of a NaN; then 1 where the doubles are the addresses of texts; then the buffer of a decimal. Returns the
 * address after the last byte.
 */
export function printRows(address: usize, fields: usize, fieldCount: usize, rowCount: usize): usize {
  const end = fields + 40 * fieldCount;
  for (let row: usize = 0; row < rowCount; row++) {
    for (let field = fields; field < end; field += 40) findDecimalExponent(field + 20, abs(loadCell(field, row)));
    for (let field = fields; field < end; field += 40) {
      if (load<u8>(field + 20)) findDigits(field + 20, abs(loadCell(field, row)));
    }
    for (let field = fields; field < end; field += 40) if (load<u8>(field + 20)) encodeDigits(field + 20);
    for (let field = fields; field < end; field += 40) {
      const value = loadCell(field, row);
      if (value != value) {
        address = printText(address, load<u32>(field, 12));
        continue;
      }
      address = printText(address, load<u32>(field, 4));
      address = load<u32>(field, 16) ? printText(address, usize(value)) : printNumber(address, value, field + 20);
      address = printText(address, load<u32>(field, 8));
    }
  }
  return address;
}
