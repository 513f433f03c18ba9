import { shallowRef, watch } from 'vue';
import { type FileRef, WORKBOOK_EXTENSION } from '#shared/base/files';
import type { Workspace } from '#shared/documents/workspace/workspace';
import { platform } from '../platform/platform';
import { runQuery } from '../state/engine/engine-client';
import { runUserAction, notifyFileWritten } from '../state/notifications';
import { documentId, replaceWorkspace } from '../state/workspace/workspace';
import { waitForRestore, restoredWorkspace } from './recovery';
import {
  documentWorkspace,
  isModified,
  savedWorkspace,
  suggestFileName,
  suspendedDocument,
  workbookFile,
} from './document-state';

export const workbookFilter = { name: 'Slopewise workbook', extensions: ['slopewise'] };

export type UnsavedChoice = 'save' | 'discard' | 'cancel';

/** Resolves the unsaved-changes prompt; null while it is closed. */
export const unsavedPromptResolver = shallowRef<((choice: UnsavedChoice) => void) | null>(null);

export type ConflictChoice = 'replace' | 'save-as' | 'cancel';

/** Resolves the prompt about a workbook that has changed on disk; null while it is closed. */
export const conflictPromptResolver = shallowRef<((choice: ConflictChoice) => void) | null>(null);

/** The workspace that was last sent to the browser's downloads. It does not count as saved. */
export const downloadedWorkspace = shallowRef<Workspace | null>(null);

/** Serialises saves, so that the file holds the most recently requested one. */
let saveQueue: Promise<unknown> = Promise.resolve();

const joinSourceNames = ({ data }: Workspace): string => data.sources.map(({ file }) => file.name).join('/');

/** Replaces the open document, after `file` is validated and unsaved changes are resolved. Returns whether it did. */
export async function openWorkbookFile(file: FileRef, signal?: AbortSignal): Promise<boolean> {
  const opened = await runQuery('loadWorkbook', { file }, signal);
  if (signal?.aborted) return false;
  const choice = await resolveUnsavedChanges();
  if (choice === 'cancel') return false;
  if (choice === 'save') {
    // The saved workspace supersedes `file` if it overwrote it, or if it was recovered from that hand-out.
    const isSameFile = await platform.hasChanged(file);
    const isHandOut =
      savedWorkspace.value === restoredWorkspace.value &&
      (!file.path || joinSourceNames(opened) === joinSourceNames(savedWorkspace.value!));
    if (isSameFile || isHandOut) return false;
  }
  replaceWorkspace(opened);
  workbookFile.value = file;
  if (file.path) await platform.addRecentFiles([file]);
  return true;
}

async function writeWorkbookFile(target: FileRef): Promise<void> {
  const workspace = documentWorkspace.value!;
  const initialDocumentId = documentId.value;
  const result = saveQueue.then(() => runQuery('saveWorkbook', { workspace, target }));
  saveQueue = result.catch(() => {});
  await result;
  if (target.writeMode === 'download') downloadedWorkspace.value = workspace;
  else if (documentId.value === initialDocumentId) {
    savedWorkspace.value = workspace;
    workbookFile.value = target;
  }
  notifyFileWritten(target);
  if (target.path) await platform.addRecentFiles([target]);
}

export async function saveDocumentAs(): Promise<void> {
  const target = await platform.chooseTarget(suggestFileName('slopewise'), [workbookFilter]);
  if (target) await writeWorkbookFile(target);
}

/** Overwrites the workbook if it is writable and has the workbook extension; otherwise prompts for a target. */
export async function saveDocument(): Promise<void> {
  const initialDocumentId = documentId.value;
  await saveQueue;
  const file = workbookFile.value;
  const isWritable = file?.writeMode === 'in-place' || file?.path?.toLowerCase().endsWith(WORKBOOK_EXTENSION);
  const hasChanged = isWritable && (await platform.hasChanged(file!));
  if (initialDocumentId !== documentId.value) return;
  if (!file || !isWritable) return saveDocumentAs();
  if (!hasChanged) return writeWorkbookFile(file);
  if (conflictPromptResolver.value) return;
  const choice = await new Promise<ConflictChoice>((resolve) => (conflictPromptResolver.value = resolve));
  conflictPromptResolver.value = null;
  if (choice !== 'cancel') await (choice === 'replace' ? writeWorkbookFile(file) : saveDocumentAs());
}

/** Prompts if there are unsaved changes. Resolves to 'save' only if the save succeeded. */
async function resolveUnsavedChanges(): Promise<UnsavedChoice> {
  await waitForRestore();
  await saveQueue;
  if ((await suspendedDocument.value?.owner?.confirmClose()) === false) return 'cancel';
  if (!isModified.value) return 'discard';
  unsavedPromptResolver.value?.('cancel');
  const choice = await new Promise<UnsavedChoice>((resolve) => (unsavedPromptResolver.value = resolve));
  if (choice !== 'save') return choice;
  await runUserAction(saveDocument);
  return isModified.value ? 'cancel' : 'save';
}

/** Resolves to whether the open document may be closed or replaced, prompting if it has unsaved changes. */
export const confirmDiscard = async (): Promise<boolean> => (await resolveUnsavedChanges()) !== 'cancel';

watch(documentId, () => {
  conflictPromptResolver.value?.('cancel');
  downloadedWorkspace.value = null;
});
