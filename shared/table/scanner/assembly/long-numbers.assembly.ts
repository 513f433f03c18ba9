/**
 * Rounds numbers of up to 23 digits. Parsing and rounding one is too long a chain of operations for the processor to
 * overlap with the next, so they are queued and rounded in a loop of their own.
 */
import { roundEiselLemire } from './decimal.assembly';

/** (head · 10⁸ + tail) · 10^power by `Number()`, for the few that cannot be rounded here. */
declare function parseDigits(head: u64, tail: u32, power: i32): f64;

/** An entry has a head of eight bytes, then a word each for the tail, the power, the cell and the sign. */
const ENTRY_BYTES: usize = 24;
const CAPACITY = 256;
const queue = memory.data(CAPACITY * <i32>ENTRY_BYTES, 8);
let queueEnd = queue;

@inline
export function queueLongNumber(head: u64, tail: u32, power: i32, signWord: u32, cell: usize): void {
  const entry = queueEnd;
  store<u64>(entry, head);
  store<u32>(entry, tail, 8);
  store<i32>(entry, power, 12);
  store<usize>(entry, cell, 16);
  store<u32>(entry, signWord, 20);
  queueEnd = entry + ENTRY_BYTES;
}

/** Makes the queue at least half empty, and returns how many numbers may then be added. */
@inline
export function reserveLongNumbers(): i32 {
  if (queueEnd > queue + ENTRY_BYTES * (CAPACITY / 2)) flushLongNumbers();
  return CAPACITY / 2;
}

/** Writes the cells of the queued numbers. */
export function flushLongNumbers(): void {
  for (let entry = queue, end = queueEnd; entry < end; entry += ENTRY_BYTES) {
    const head = load<u64>(entry);
    const tail = load<u32>(entry, 8);
    const power = load<i32>(entry, 12);
    let bits: u64 = 0;
    if ((head | tail) !== 0) {
      // 64 bits hold 19 digits.
      if (head < 100000000000) bits = inline.always(roundEiselLemire(head * 100000000 + tail, power, 2, true));
      if (bits === 0) bits = reinterpret<u64>(parseDigits(head, tail, power));
    }
    store<u64>(load<usize>(entry, 16), bits | ((<u64>(load<u32>(entry, 20) >> 31)) << 63));
  }
  queueEnd = queue;
}
