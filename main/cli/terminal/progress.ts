import { ProgressTracker } from '#shared/base/progress-tracker';
import type { Threads } from '#shared/base/threads';
import type { Progress, TaskContext } from '#shared/base/task-context';
import { sanitiseLine } from './sanitise';

const PROGRESS_DELAY_MS = 300;
const PROGRESS_INTERVAL_MS = 100;
const BAR_WIDTH = 20;
const CLEAR_LINE = '\r\x1b[K';

let isProgressVisible = false;

export function clearProgress(): void {
  if (isProgressVisible) process.stderr.write(CLEAR_LINE);
  isProgressVisible = false;
}

function showProgress({ label, fraction }: Progress): void {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
  const bar = '█'.repeat(Math.round((fraction ?? 0) * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
  const line =
    fraction === null ? `${label}…` : `${bar} ${(fraction * 100).toFixed(0).padStart(3)}%  ${label}`;
  process.stderr.write(CLEAR_LINE + sanitiseLine(line).slice(0, (process.stderr.columns || 80) - 1));
  isProgressVisible = true;
}

/** A context that shows a progress bar on a TTY after `PROGRESS_DELAY_MS`. */
export function createTerminalContext(threads: Threads): TaskContext {
  const tracker = new ProgressTracker();
  let nextReportTime = Date.now() + PROGRESS_DELAY_MS;
  return {
    threads,
    async checkpoint(label, fraction) {
      tracker.update(label, fraction);
      if (Date.now() < nextReportTime) return;
      nextReportTime = Date.now() + PROGRESS_INTERVAL_MS;
      showProgress(tracker.read());
    },
  };
}
