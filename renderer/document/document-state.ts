import { computed, shallowRef, watch } from 'vue';
import type { FileRef } from '#shared/base/files';
import { hasUnsavedWork } from '#shared/documents/workspace/unsaved-work';
import type { Workspace } from '#shared/documents/workspace/workspace';
import { createFileName } from '#shared/base/file-name';
import { documentId, openWorkspace, type UndoHistory } from '../state/workspace/workspace';

/** The workspace as opened or last saved; null if it was never written to a file. */
export const savedWorkspace = shallowRef<Workspace | null>(null);
/** The workbook that was opened or last saved; null for a data file. */
export const workbookFile = shallowRef<FileRef | null>(null);

/** Holds the changes to a scratch workspace in a file of its own. */
export interface ScratchOwner {
  isModified(): boolean;
  save(): Promise<unknown>;
  /** Resolves to whether the scratch workspace may be closed. */
  confirmClose(): Promise<boolean>;
}

/** The document while a scratch workspace is shown in its place. */
export const suspendedDocument = shallowRef<{
  workspace: Workspace;
  history: UndoHistory;
  owner?: ScratchOwner;
} | null>(null);
/** The workspace that Save and the recovery file write. */
export const documentWorkspace = computed(() => suspendedDocument.value?.workspace ?? openWorkspace.value);

watch(
  documentId,
  () => {
    savedWorkspace.value = openWorkspace.value;
    workbookFile.value = suspendedDocument.value = null;
  },
  { flush: 'sync' },
);

export const isModified = computed(
  () =>
    documentWorkspace.value !== null &&
    (!savedWorkspace.value || hasUnsavedWork(documentWorkspace.value, savedWorkspace.value)),
);

/** The workbook's name, else the lesson's, else the data's. */
export const documentName = computed(() => {
  if (!openWorkspace.value) return null;
  const { data, lesson } = openWorkspace.value;
  const dataName = data.sources.map(({ file }) => file.name).join(' + ');
  return workbookFile.value?.name || lesson?.title || dataName || 'Untitled';
});

/** Marks a document that has no file, such as a typed table, as modified. */
export function markUnsaved(): void {
  savedWorkspace.value = null;
}

/** Suggests a file name with `extension` for an export of this document. */
export function suggestFileName(extension: string): string {
  const { data, lesson } = openWorkspace.value!;
  const stripExtension = (file?: FileRef | null): string | undefined => file?.name.replace(/\.\w+$/, '');
  const stem = stripExtension(workbookFile.value) || lesson?.title || stripExtension(data.sources[0]?.file);
  return createFileName(stem ?? '', extension);
}
