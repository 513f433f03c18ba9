import type { TaskContext } from './task-context';

const SLICE_LENGTH = 1 << 16;

/** Visits 0 to `count` in slices, with a checkpoint between them. For loops that spend under 300 ns an element. */
export async function forEachSlice(
  count: number,
  context: TaskContext,
  label: string,
  visit: (start: number, end: number) => void,
): Promise<void> {
  for (let start = 0; start < count; start += SLICE_LENGTH) {
    if (start > 0) await context.checkpoint(label, start / count);
    visit(start, Math.min(count, start + SLICE_LENGTH));
  }
}
