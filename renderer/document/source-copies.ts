import { watch } from 'vue';
import type { FileRef } from '#shared/base/files';
import { listAllSources } from '#shared/documents/workspace/sources';
import { platform } from '../platform/platform';
import { documentId } from '../state/workspace/workspace';
import { documentWorkspace } from './document-state';

/** Releases the copies of a document's files once another document replaces it, since undo cannot return to it. */
export function setupCopyRelease(): void {
  const documentFiles = new Map<string, FileRef>();
  watch([documentWorkspace, documentId], ([current, currentId], [previous, previousId]) => {
    const files = current ? listAllSources(current).map(({ file }) => file) : [];
    if (currentId !== previousId && current !== previous) {
      for (const { id } of files) documentFiles.delete(id);
      for (const file of documentFiles.values()) void platform.releaseCopy(file);
      documentFiles.clear();
    }
    for (const file of files) documentFiles.set(file.id, file);
  });
}
