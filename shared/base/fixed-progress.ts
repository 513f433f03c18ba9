import type { TaskContext } from './task-context';

/** A context that reports `label` and `getFraction()` in place of the progress of the fits within a longer task. */
export const overrideProgress = (
  context: TaskContext,
  label: string,
  getFraction: () => number | null,
): TaskContext => ({
  threads: context.threads,
  checkpoint: () => context.checkpoint(label, getFraction()),
});
