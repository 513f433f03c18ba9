/** Digits to correctly rounded doubles. Whatever cannot be decided here is left to the host's `Number()`. */
/* eslint-disable no-loss-of-precision -- AssemblyScript has 64-bit integers. */

/** ⌊10^power · 2^k⌋, with k such that the top bit is set. */
declare function powerOfTen(power: i32): u64;

const MAX_POWER = 350;
export const INVALID_EXPONENT = 1000;
const powerSignificands = memory.data(8 * (2 * MAX_POWER + 1), 8);
const integerPowers = memory.data<u64>([1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000]);
/** By the count of digits in a word: moves them to its top and adds ten times each to the next, in one product. */
const pairWeights = memory.data<u64>([0, 0x01 << 56, 0xa01 << 48, 0xa01 << 40, 0xa01 << 32, 0xa01 << 24, 0xa01 << 16, 0xa01 << 8, 0xa01]);
const exactPowers = memory.data<f64>([
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
  1e20, 1e21, 1e22,
]);

@inline
export function getExactPower(power: i32): f64 {
  return load<f64>(<usize>power << 3, exactPowers);
}

/** Clinger: for up to 15 digits and a power within ±22, both operands are exact, so one operation rounds correctly. */
@inline
export function scaleByExactPower(integer: f64, power: i32): f64 {
  return power <= 0 ? integer / getExactPower(-power) : integer * getExactPower(power);
}

function isSign(byte: u32): bool {
  return ((byte - 43) & ~2) === 0;
}

/** E, e, and Fortran's D and d. */
@inline
export function isExponentMark(byte: u32): bool {
  return (byte | 0x21) === 0x65;
}

/** The sign and two digits that printf writes after the mark at `position`; far out of range for anything else. */
@inline
export function readPrintfExponent(position: usize): i32 {
  const sign = <i32>load<u8>(position, 1);
  const tens = <u32>load<u8>(position, 2) - 48;
  const units = <u32>load<u8>(position, 3) - 48;
  // The comma, 44, lies between the two signs.
  return isSign(sign) && tens < 10 && units < 10 ? (44 - sign) * (10 * tens + units) : INVALID_EXPONENT;
}

/** Past any spaces. Aligned columns vary in their padding, which a byte-by-byte loop would keep mispredicting. */
@inline
export function skipSpaces(position: usize): usize {
  while (load<u8>(position) === 32) position += <usize>ctz(load<u64>(position) ^ 0x2020202020202020) >> 3;
  return position;
}

/** The top 64 bits of a 128-bit product. */
function multiplyHigh(a: u64, b: u64): u64 {
  const low = (a >> 32) * (b & 0xffffffff) + (((a & 0xffffffff) * (b & 0xffffffff)) >> 32);
  const middle = (a & 0xffffffff) * (b >> 32) + (low & 0xffffffff);
  return (a >> 32) * (b >> 32) + (low >> 32) + (middle >> 32);
}

/**
 * The bits of significand · 10^power, by Eisel and Lemire's method with one 64-bit product. The product
 * is too small by less than `errorBound`, so the answer is 0 (undecided) where it is that close below a tie.
 */
export function roundEiselLemire(significand: u64, power: i32, errorBound: u64, mayCall: bool): u64 {
  if (abs(power) > MAX_POWER) return 0;
  const slot = powerSignificands + <usize>((power + MAX_POWER) << 3);
  if (load<u64>(slot) === 0) {
    if (!mayCall) return 0;
    store<u64>(slot, powerOfTen(power));
  }

  const leadingZeros = clz(significand);
  const product = inline.always(multiplyHigh(significand << leadingZeros, load<u64>(slot)));
  const spareBits = 10 + (product >> 63);
  const half = (<u64>1) << (spareBits - 1);
  if (half - (product & (2 * half - 1)) <= errorBound) return 0;

  // 217706 / 2^16 ≈ log₂ 10.
  const exponent = <i32>spareBits + ((power * 217706) >> 16) - <i32>leadingZeros + 1075;
  if (exponent < 0 || exponent > 2043) return 0;
  return ((<u64>exponent) << 52) + (((product >> (spareBits - 1)) + 1) >> 1);
}

/** For more digits than 64 bits hold: keeps the first 19 significant ones. `power` is that of the last digit. */
function roundTruncated(start: usize, end: usize, power: i32): u64 {
  let significand: u64 = 0;
  let errorBound: u64 = 2;
  for (let position = start; position < end; position++) {
    const digit = <u32>load<u8>(position) - 48;
    if (digit > 9) continue;
    if (significand < 1000000000000000000) significand = significand * 10 + digit;
    else {
      power++;
      errorBound = 22;
    }
  }
  return significand === 0 ? 0 : roundEiselLemire(significand, power, errorBound, true);
}

/**
 * Stores the number that starts at `position` in `cell`, and returns where it ends; 0 if there is none.
 * Without `mayCall` it also gives 0 for the few numbers that need another function.
 */
export function readNumber(position: usize, decimalMark: u32, cell: usize, mayCall: bool): usize {
  const first = position;
  position += <usize>isSign(load<u8>(position));
  const start = position;
  let significand: u64 = 0;
  let byte = <u32>load<u8>(position);
  if (byte - 48 < 10) {
    significand = byte - 48;
    for (byte = load<u8>(++position); byte - 48 < 10; byte = load<u8>(++position)) significand = significand * 10 + (byte - 48);
  }
  let digits = <i32>(position - start);
  let power = 0;

  if (byte === decimalMark) {
    const fraction = ++position;
    let count: usize;
    // Eight digits at a time: find the first byte that is no digit, then add in pairs, fours and eights.
    do {
      let word = load<u64>(position) ^ 0x3030303030303030;
      count = <usize>ctz(((word + 0x7676767676767676) | word) & 0x8080808080808080) >> 3;
      word = ((word * load<u64>(count << 3, pairWeights)) >> 8) & 0x00ff00ff00ff00ff;
      word = ((word * 0x640001) >> 16) & 0x0000ffff0000ffff;
      significand = significand * load<u64>(count << 3, integerPowers) + ((word * 0x271000000001) >> 32);
      position += count;
    } while (count === 8);
    power = <i32>(fraction - position);
    digits -= power;
    byte = load<u8>(position);
  }
  const digitsEnd = position;

  if (isExponentMark(byte)) {
    const usual = readPrintfExponent(position);
    if (usual !== INVALID_EXPONENT && <u32>load<u8>(position, 4) - 48 > 9) {
      power += usual;
      position += 4;
    } else {
      const exponentSign = <i32>load<u8>(position, 1);
      position += 1 + <usize>isSign(exponentSign);
      const exponentStart = position;
      let exponent = 0;
      for (byte = load<u8>(position); byte - 48 < 10; byte = load<u8>(++position)) exponent = exponent * 10 + (byte - 48);
      if (position - exponentStart - 1 > 5) return 0;
      power += select<i32>(-exponent, exponent, exponentSign === 45);
    }
  }

  let bits: u64;
  if (<u32>(digits - 1) < 15 && <u32>(power + 22) <= 44) {
    bits = reinterpret<u64>(scaleByExactPower(<f64>(<i64>significand), power));
  } else if (digits > 19) {
    bits = mayCall ? roundTruncated(start, digitsEnd, power) : 0;
    if (bits === 0) return 0;
  } else if (significand !== 0) {
    bits = inline.always(roundEiselLemire(significand, power, 2, mayCall));
    if (bits === 0) return 0;
  } else if (digits > 0) bits = 0;
  else return 0;
  store<u64>(cell, bits | ((<u64>(load<u8>(first) === 45)) << 63));
  return position;
}
