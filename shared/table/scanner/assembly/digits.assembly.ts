/** Right-aligned digits to integers, by vector products. */

/** V8 would build a constant vector anew at each use, but keeps one that was loaded in a register. */
export const DIGIT_WEIGHTS = memory.data<u32>([0x0a010a01, 0x00010064, 0x00012710]);

/** Adds the digits in pairs and then in fours. */
@inline
export function addFours(digits: v128, tens: v128, hundreds: v128): v128 {
  return i32x4.dot_i16x8_s(i16x8.shr_u(i16x8.mul(digits, tens), 8), hundreds);
}

@inline
export function addEights(first: v128, second: v128, tenThousands: v128): v128 {
  return i32x4.dot_i16x8_s(i16x8.narrow_i32x4_s(first, second), tenThousands);
}

/** The integer of the first two lanes. */
@inline
export function joinEights(eights: v128): i64 {
  const pair = <u64>i64x2.extract_lane(eights, 0);
  return <i64>(<u32>pair) * 100000000 + <i64>(pair >> 32);
}
