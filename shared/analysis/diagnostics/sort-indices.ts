import { forEachSlice } from '../../base/for-each-slice';
import type { TaskContext } from '../../base/task-context';

/** Few enough buckets that the end of each stays in the CPU cache. */
const DIGIT_BITS = 11;
const RADIX = 1 << DIGIT_BITS;
const LABEL = 'Sorting the rows';

/** Indices, each with one 32-bit word of its key. */
interface KeyedIndices {
  keys: Int32Array;
  order: Int32Array;
}

/** A stable counting sort of `source` into `target`, by the digit at `shift`. */
async function sortByDigit(
  { keys, order }: KeyedIndices,
  target: KeyedIndices,
  shift: number,
  context: TaskContext,
): Promise<void> {
  const offsets = new Int32Array(RADIX + 1);
  await forEachSlice(keys.length, context, LABEL, (start, end) => {
    for (let i = start; i < end; i++) offsets[((keys[i] >>> shift) & (RADIX - 1)) + 1]++;
  });
  for (let digit = 0; digit < RADIX; digit++) offsets[digit + 1] += offsets[digit];
  const { keys: targetKeys, order: targetOrder } = target;
  await forEachSlice(keys.length, context, LABEL, (start, end) => {
    for (let i = start; i < end; i++) {
      const position = offsets[(keys[i] >>> shift) & (RADIX - 1)]++;
      targetKeys[position] = keys[i];
      targetOrder[position] = order[i];
    }
  });
}

/**
 * The stable ascending permutation of `values`. An LSD radix sort on the IEEE 754 bits: unlike the built-in sort, it
 * takes linear time and can be cancelled.
 */
export async function sortIndices(values: Float64Array, context: TaskContext): Promise<Int32Array> {
  const count = values.length;
  const words = new Int32Array(values.buffer, values.byteOffset, 2 * count);
  let [current, spare] = [0, 1].map(() => ({ keys: new Int32Array(count), order: new Int32Array(count) }));
  for (const word of [0, 1]) {
    const { keys, order } = current;
    await forEachSlice(count, context, LABEL, (start, end) => {
      for (let i = start; i < end; i++) {
        if (word === 0) order[i] = i;
        // Inverting a negative number, and setting the sign bit of the others, makes bits order as values do.
        keys[i] = words[2 * order[i] + word] ^ ((words[2 * order[i] + 1] >> 31) | (word << 31));
      }
    });
    for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
      await sortByDigit(current, spare, shift, context);
      [current, spare] = [spare, current];
    }
  }
  return current.order;
}
