import { effectScope, shallowRef, watch } from 'vue';
import type { FileRef } from '#shared/base/files';
import { type Notice, InputError } from '#shared/base/notice';
import { CancelledError } from '#shared/base/task-context';
import { documentId } from './workspace/workspace';

const INFO_TIMEOUT_MS = 5000;
const MAX_TOASTS = 3;

/** The visible toasts. */
export const toasts = shallowRef<Notice[]>([]);
/** The text of the ARIA live region. */
export const announcement = shallowRef('');

function removeToasts(isRemoved: (notice: Notice) => boolean): void {
  toasts.value = toasts.value.filter((notice) => !isRemoved(notice));
}

export const dismissToast = (notice: Notice): void => removeToasts((other) => other === notice);

/**
 * Shows `notice` until it is dismissed or `isCurrent`, a reactive getter, turns false. By default that is when
 * another document replaces the open one.
 */
export function showToast(notice: Notice, isCurrent?: () => boolean): void {
  removeToasts(({ message, code }) => message === notice.message || code === 'done');
  toasts.value = [...toasts.value.slice(1 - MAX_TOASTS), notice];
  if (notice.severity === 'info') setTimeout(() => dismissToast(notice), INFO_TIMEOUT_MS);
  // Detached, so that the watcher outlives the component that called this.
  effectScope(true).run(() =>
    watch<unknown>(isCurrent ?? documentId, () => dismissToast(notice), { once: true, flush: 'sync' }),
  );
}

/** Shows a success toast and dismisses earlier error toasts. */
export function notifySuccess(message: string): void {
  removeToasts(({ severity }) => severity === 'error');
  showToast({ code: 'done', severity: 'info', message });
}

/** Reports that `target` was written. For a download, the page knows only that it has started. */
export function notifyFileWritten(target: FileRef, message = `Saved ${target.name}.`): void {
  notifySuccess(
    target.writeMode === 'download' ? `Sent ${target.name} to your browser’s downloads.` : message,
  );
}

export function announceMessage(message: string): void {
  announcement.value = message;
}

/** Runs `action`. Resolves to undefined on an `InputError`, which it displays, and on a `CancelledError`. */
export async function runUserAction<Result>(
  action: () => Result | Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await action();
  } catch (error) {
    if (error instanceof InputError) showToast(error.notice);
    else if (!(error instanceof CancelledError)) throw error;
  }
}
