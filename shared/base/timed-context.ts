import type { TaskContext } from './task-context';

export class TimeoutError extends Error {}

/**
 * A timer that excludes checkpoints, during which the engine serves other requests. Once it passes `timeoutMs`, a
 * checkpoint of `work` throws `TimeoutError`.
 */
export function createTimedContext(
  context: TaskContext,
  timeoutMs = Infinity,
): { work: TaskContext; getElapsed(): number } {
  let startedAt = performance.now();
  const timedCheckpoint: TaskContext['checkpoint'] = async (label, fraction) => {
    const pausedAt = performance.now();
    if (pausedAt - startedAt > timeoutMs) throw new TimeoutError();
    await context.checkpoint(label, fraction);
    startedAt += performance.now() - pausedAt;
  };
  return {
    work: { threads: context.threads, checkpoint: timedCheckpoint },
    getElapsed: () => performance.now() - startedAt,
  };
}
