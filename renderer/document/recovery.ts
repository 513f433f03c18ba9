import { shallowRef, watch } from 'vue';
import { InputError } from '#shared/base/notice';
import type { Workspace } from '#shared/documents/workspace/workspace';
import { platform } from '../platform/platform';
import { runQuery } from '../state/engine/engine-client';
import { runUserAction, showToast } from '../state/notifications';
import { documentId, openWorkspace, replaceWorkspace } from '../state/workspace/workspace';
import { documentWorkspace, isModified, markUnsaved } from './document-state';

const MIN_WRITE_DELAY_MS = 1000;
/** The maximum fraction of time spent writing recovery files, so large data is written less often. */
const MAX_TIME_FRACTION = 0.03;

/** The workspace that was restored from a recovery file. */
export const restoredWorkspace = shallowRef<Workspace | null>(null);

let writeDelayMs = MIN_WRITE_DELAY_MS;
let timer: number | undefined;
let writeController: AbortController | undefined;
let hasRecoveryFile = false;
let hasRestoredFile = false;
let hasWarned = false;
/** Serialises restore, write and discard, so that a late write cannot recreate a discarded file. */
let taskQueue: Promise<unknown> = Promise.resolve();
let restorePromise: Promise<unknown> = taskQueue;

function enqueueTask(task: () => Promise<void>): Promise<unknown> {
  const result = taskQueue.then(() => runUserAction(task));
  taskQueue = result.catch(() => {});
  return result;
}

function notifyWhileUnsaved(code: string, message: string): void {
  const initialDocumentId = documentId.value;
  showToast(
    { code, severity: 'warning', message },
    () => isModified.value && documentId.value === initialDocumentId,
  );
}

/** Deletes the crashed session's recovery file, the only copy until this window has written its own. */
async function discardRestoredFile(): Promise<void> {
  if (hasRestoredFile) await platform.discardRecoveredWork();
  hasRestoredFile = false;
}

async function restoreWorkspace(): Promise<void> {
  const file = await platform.readRecoveredWork();
  if (!file) return;
  try {
    replaceWorkspace(await runQuery('loadWorkbook', { file }));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (error.notice.code === 'workbook-damaged') await platform.discardRecoveredWork();
    // Stays visible when another document opens.
    return showToast(error.notice, () => true);
  }
  markUnsaved();
  hasRestoredFile = true;
  restoredWorkspace.value = openWorkspace.value;
  const message = 'Slopewise closed last time before this work was saved. It is back: save it to keep it.';
  notifyWhileUnsaved('work-recovered', message);
}

async function writeRecoveryFile(): Promise<void> {
  const target = await platform.getRecoveryTarget();
  timer = undefined;
  if (!target || !isModified.value) return;
  const startTime = performance.now();
  writeController = new AbortController();
  hasRecoveryFile = true;
  try {
    const workspace = documentWorkspace.value!;
    await runQuery('saveWorkbook', { workspace, target, name: 'a recovery copy' }, writeController.signal);
    writeDelayMs = Math.max(MIN_WRITE_DELAY_MS, (performance.now() - startTime) / MAX_TIME_FRACTION);
    await discardRestoredFile();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const message = `Your work would not survive a crash, because no recovery copy can be kept. ${error.message}`;
    if (!hasWarned) notifyWhileUnsaved('no-recovery', message);
    hasWarned = true;
  }
}

/** Deletes the recovery files, after the workspace is saved or deliberately discarded. */
export async function discardRecovery(): Promise<void> {
  clearTimeout(timer);
  timer = undefined;
  writeController?.abort();
  await enqueueTask(async () => {
    if (hasRecoveryFile) await platform.discardRecovery();
    hasRecoveryFile = false;
    await discardRestoredFile();
  });
}

/** Resolves once the start-up restore has finished. */
export const waitForRestore = (): Promise<unknown> => restorePromise;

/** Restores a crashed session's workspace, then writes a recovery file whenever there are unsaved changes. */
export function setupRecovery(): void {
  restorePromise = enqueueTask(restoreWorkspace);
  watch(documentId, () => {
    writeDelayMs = MIN_WRITE_DELAY_MS;
    hasWarned = false;
  });
  watch([documentWorkspace, isModified], () => {
    if (isModified.value)
      timer ??= window.setTimeout(() => void enqueueTask(writeRecoveryFile), writeDelayMs);
    else if (hasRecoveryFile || hasRestoredFile) void discardRecovery();
    hasWarned &&= isModified.value;
  });
}
