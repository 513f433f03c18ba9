import { singleThread, type Threads } from './threads';

export interface Progress {
  /** What is being done, such as "Reading ex2x.dat". */
  label: string;
  /** From 0 to 1, or null where the end is unknown. */
  fraction: number | null;
}

/** What every long computation takes: its threads, progress reporting and cancellation. */
export interface TaskContext {
  readonly threads: Threads;
  /**
   * Call at least every 20 ms. It reports progress, yields to the event loop once the time slice has
   * elapsed, and throws `CancelledError` if the task has been cancelled.
   */
  checkpoint(label: string, fraction: number | null): Promise<void>;
}

export class CancelledError extends Error {}

/** For a task too short to need progress or cancellation. */
export const noopContext: TaskContext = { threads: singleThread, checkpoint: async () => {} };
