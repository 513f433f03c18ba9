/**
 * A scratch workspace is shown in place of the document, as a student's work on an assignment is. It never reaches the
 * document's file or a recovery file, and closing it returns to the document with its undo history.
 */
import type { Workspace } from '#shared/documents/workspace/workspace';
import { getHistory, replaceWorkspace } from '../state/workspace/workspace';
import {
  documentWorkspace,
  savedWorkspace,
  type ScratchOwner,
  suspendedDocument,
  workbookFile,
} from './document-state';

function replaceKeepingFile(...args: Parameters<typeof replaceWorkspace>): void {
  const [saved, file] = [savedWorkspace.value, workbookFile.value];
  replaceWorkspace(...args);
  savedWorkspace.value = saved;
  workbookFile.value = file;
}

export function openScratchWorkspace(scratch: Workspace, owner?: ScratchOwner): void {
  const history = suspendedDocument.value?.history ?? getHistory();
  const workspace = documentWorkspace.value!;
  replaceKeepingFile(scratch);
  suspendedDocument.value = { workspace, history, owner };
}

export function closeScratchWorkspace(): void {
  const suspended = suspendedDocument.value;
  if (suspended) replaceKeepingFile(suspended.workspace, suspended.history);
}
