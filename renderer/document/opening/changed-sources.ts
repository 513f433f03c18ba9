import type { FileRef } from '#shared/base/files';
import { formatQuantity, formatList } from '#shared/base/format';
import { runQuery } from '../../state/engine/engine-client';
import { showToast } from '../../state/notifications';
import { openWorkspace, updateWorkspace } from '../../state/workspace/workspace';
import { isModified, workbookFile } from '../document-state';

/** Compares by name where a path is missing, as for browser files and a workbook's embedded sources. */
const isSameFile = (first: FileRef, second: FileRef): boolean =>
  first.path && second.path ? first.path === second.path : first.name === second.name;

/** Migrates the workspace to `opened` if those are newer versions of its sources. Returns whether it did. */
export async function reopenChangedSources(openedFiles: FileRef[], signal: AbortSignal): Promise<boolean> {
  const workspace = openWorkspace.value;
  if (workspace?.data.sources.length !== openedFiles.length || !(isModified.value || workbookFile.value))
    return false;
  const files = workspace.data.sources.flatMap(
    ({ file }) => openedFiles.find((other) => isSameFile(file, other)) ?? [],
  );
  if (files.length < openedFiles.length) return false;
  const result = await runQuery('followChangedSources', { workspace, files }, signal);
  if (!result || signal.aborted) return false;
  if (openWorkspace.value !== workspace) return reopenChangedSources(openedFiles, signal);
  updateWorkspace(() => result.workspace);

  const { droppedEditCount } = result;
  const droppedEditsClause =
    droppedEditCount > 0
      ? `, apart from ${formatQuantity(droppedEditCount, 'edit')} to rows that were not found again`
      : '';
  const message = `Opened the changed ${formatList(files.map(({ name }) => name))}. Your model, edits and notes are carried over${droppedEditsClause}. Undo returns to the earlier data.`;
  const isCurrent = (): boolean => openWorkspace.value?.data.sources[0]?.file.id === files[0].id;
  showToast({ code: 'source-reopened', severity: 'warning', message }, isCurrent);
  return true;
}
