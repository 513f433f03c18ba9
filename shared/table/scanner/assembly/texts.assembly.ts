/** The texts of one chunk of input, for the host to decode in one call: each ends with a NUL. */
import { isEscape, countPlainBytes, isQuoted, textEnd, textStart } from './fields.assembly';

const BUCKET_BITS = 15;
const BUCKETS: u32 = 1 << BUCKET_BITS;
/** Knuth's multiplier for hashing. */
const GOLDEN_RATIO: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;
/** An entry is six words: column, count, first line, next in its bucket, text, length. */
export const ENTRY_BYTES: usize = 24;

export let pool: usize = 0;
export let poolEnd: usize = 0;
export let entries: usize = 0;
export let entryCount = 0;
export let hasNul = false;
let buckets: usize = 0;

/** Allocates memory at `free` for the texts of `length` bytes in `width` columns, and returns the new `free`. */
export function allocateTexts(free: usize, length: usize, width: usize): usize {
  buckets = free;
  entries = buckets + 4 * BUCKETS;
  pool = poolEnd = entries + ENTRY_BYTES * (length / 2 + width + 1);
  entryCount = 0;
  hasNul = false;
  return pool + length + width + 32;
}

export function clearTexts(): void {
  memory.fill(buckets, 0, 4 * BUCKETS);
}

/** Appends the latest field, unescaped. */
export function appendText(): void {
  let target = poolEnd;
  const end = textEnd;
  for (let position = textStart; position < end; position++) {
    const count = min(inline.always(countPlainBytes(position)), end - position);
    v128.store(target, v128.load(position));
    target += count;
    position += count;
    if (position === end) break;
    if (isQuoted && position + 1 < end && isEscape(position)) position++;
    if (load<u8>(position) === 0) hasNul = true;
    else store<u8>(target++, load<u8>(position));
  }
  store<u8>(target, 0);
  poolEnd = target + 1;
}

/** Up to eight of the `length` bytes from `position`. */
function loadWord(position: usize, length: usize): u64 {
  return load<u64>(position) << (64 - 8 * <u64>min(length, 8));
}

function hashText(text: usize, length: usize, column: i32): u32 {
  let hash = <u64>column;
  for (let position: usize = 0; position < length; position += 8) {
    const word = hash ^ inline.always(loadWord(text + position, length - position));
    hash = (word ^ (word >> 32)) * GOLDEN_RATIO;
  }
  return <u32>(hash >> (64 - BUCKET_BITS));
}

function isSameText(first: usize, second: usize, length: usize): bool {
  for (let position: usize = 0; position < length; position += 8) {
    if (inline.always(loadWord(first + position, length - position)) !== inline.always(loadWord(second + position, length - position))) return false;
  }
  return true;
}

/** The index of the latest field among the distinct texts, so that the host reads each text only once. */
export function internText(column: i32, line: i32): u32 {
  const text = poolEnd;
  appendText();
  const length = poolEnd - text;
  const bucket = buckets + 4 * hashText(text, length, column);

  for (let link = load<u32>(bucket); link !== 0;) {
    const entry = entries + ENTRY_BYTES * (link - 1);
    if (
      load<i32>(entry) === column &&
      load<usize>(entry, 20) === length &&
      isSameText(load<usize>(entry, 16), text, length)
    ) {
      store<i32>(entry, load<i32>(entry, 4) + 1, 4);
      poolEnd = text;
      return link - 1;
    }
    link = load<u32>(entry, 12);
  }
  const entry = entries + ENTRY_BYTES * entryCount;
  store<i32>(entry, column);
  store<i32>(entry, 1, 4);
  store<i32>(entry, line, 8);
  store<u32>(entry, load<u32>(bucket), 12);
  store<usize>(entry, text, 16);
  store<usize>(entry, length, 20);
  store<u32>(bucket, ++entryCount);
  return entryCount - 1;
}
