import { shallowRef, watch } from 'vue';
import type { FileRef } from '#shared/base/files';
import { InputError } from '#shared/base/notice';
import { isZipName } from '#shared/documents/submission/signature';
import { createWorkspace, applyTableState } from '#shared/documents/workspace/changes';
import type { Source } from '#shared/table/data-spec';
import { markUnsaved } from '../document-state';
import { reopenChangedSources } from './changed-sources';
import { confirmDiscard, openWorkbookFile, workbookFilter } from '../workbook-file';
import { canMark } from '../../marking/marking-state';
import { platform } from '../../platform/platform';
import { runQuery } from '../../state/engine/engine-client';
import { runUserAction, showToast } from '../../state/notifications';
import { trackChange } from '../../state/workspace/pending-changes';
import { documentId, replaceWorkspace, updateWorkspace, workspace } from '../../state/workspace/workspace';

const fileFilters = [
  {
    name: 'Data, workbooks and models',
    extensions: [
      'dat',
      'txt',
      'csv',
      'tsv',
      'mat',
      'xlsx',
      'ods',
      'sav',
      'zsav',
      'dta',
      'slopewise',
      'json',
      'submission',
    ],
  },
  workbookFilter,
  { name: 'All files', extensions: ['*'] },
];

/** Sources that failed to import. The open document stays open while the user overrides their options. */
export const failedSources = shallowRef<Source[] | null>(null);
/** A saved model that is open without its data. */
export const modelFile = shallowRef<FileRef | null>(null);
/** The names of the files being opened. */
export const openingFileNames = shallowRef<string | null>(null);

/** A typed or pasted table has no file on disk, so its document starts as modified. */
let pastedFile: FileRef | null = null;
let openController = new AbortController();

/** Aborts the previous open operation, and returns the signal for the next. */
function startOpenOperation(): AbortSignal {
  openController.abort();
  openController = new AbortController();
  openingFileNames.value = null;
  return openController.signal;
}

async function addRecentFiles(files: FileRef[]): Promise<void> {
  if (files.length > 0 && files.every((file) => file.path)) await platform.addRecentFiles(files);
}

/** With no sources, opens an empty canvas. */
export async function openSources(sources: Source[], signal = startOpenOperation()): Promise<void> {
  const data = { sources, edits: [] };
  try {
    const [model, layout] = await Promise.all([
      runQuery('suggestModel', { data }, signal),
      platform.getOverviewLayout(),
    ]);
    if (signal.aborted || !(await confirmDiscard())) return;
    replaceWorkspace({ ...createWorkspace(data, model), plots: layout === 'analysis' ? { layout } : {} });
    if (sources.some(({ file }) => file.id === pastedFile?.id)) markUnsaved();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (!signal.aborted) failedSources.value = sources;
    return;
  }
  await addRecentFiles(sources.map(({ file }) => file));
}

async function openModelFile(file: FileRef, signal: AbortSignal): Promise<void> {
  await runQuery('inspectModel', { file }, signal);
  if (!(await confirmDiscard())) return;
  replaceWorkspace(null);
  modelFile.value = file;
  await addRecentFiles([file]);
}

/** Detects the kind of `files` and opens them: a table, an x file with a y file, a workbook, a model or submissions. */
export async function openFiles(files: FileRef[]): Promise<void> {
  if (files.length === 0) return;
  const signal = startOpenOperation();
  openingFileNames.value = files.map(({ name }) => name).join(' + ');
  try {
    const kinds = await Promise.all(files.map((file) => runQuery('recogniseFile', { file }, signal)));
    if (kinds.includes('submission') || (canMark() && files.some(({ name }) => isZipName(name))))
      return await (await import('../../marking/open-submissions')).openSubmissions(files);
    if (files.length > 2) {
      throw new InputError(
        'too-many-files',
        `Those are ${files.length} files. Open one table, or an x file with its y file.`,
      );
    }
    const nonDataIndex = kinds.findIndex((kind) => kind !== 'data');
    if (nonDataIndex < 0) {
      const sources = files.map((file) => ({ file, options: {} }));
      if (!(await reopenChangedSources(files, signal))) await openSources(sources, signal);
    } else if (files.length > 1) {
      throw new InputError(
        'opens-alone',
        `${files[nonDataIndex].name} is a ${kinds[nonDataIndex]}, so it opens by itself.`,
      );
    } else if (kinds[0] === 'workbook') await openWorkbookFile(files[0], signal);
    else await openModelFile(files[0], signal);
  } finally {
    if (signal === openController.signal) openingFileNames.value = null;
  }
}

export const showOpenDialog = async (): Promise<void> => openFiles(await platform.chooseFiles(fileFilters));

export function openPastedTable(file: FileRef): Promise<void> {
  pastedFile = file;
  return openSources([{ file, options: {} }]);
}

export async function closeDocument(): Promise<void> {
  startOpenOperation();
  if (await confirmDiscard()) replaceWorkspace(null);
}

/** Re-imports with new options. `sources` are stored even if the import fails, so that overrides accumulate. */
export async function rereadSources(sources: Source[]): Promise<void> {
  const signal = startOpenOperation();
  const initialDocumentId = documentId.value;
  const reread = runUserAction(async () => {
    const { data, model, typedCase, comparison, exploration, inactiveTables } = workspace.value;
    const migrated = await runQuery(
      'carryOverState',
      { data, model, typedCase, comparison, exploration, inactiveTables, sources },
      signal,
    );
    if (signal.aborted || initialDocumentId !== documentId.value) return;
    updateWorkspace((current) => applyTableState(current, migrated));
  });
  await trackChange(reread);
}

export function setupOpening(): void {
  watch(documentId, () => (modelFile.value = failedSources.value = null), { flush: 'sync' });
  platform.onOpen((files) => void runUserAction(() => openFiles(files)), showToast);
}
