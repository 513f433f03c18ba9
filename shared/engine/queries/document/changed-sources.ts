import type { FileRef, Files } from '../../../base/files';
import type { TaskContext } from '../../../base/task-context';
import { listModelColumns } from '../../../model/model-columns';
import { replaceSetups } from '../../../documents/lesson/changes';
import type { Workspace } from '../../../documents/workspace/workspace';
import type { Edit, ImportOptions } from '../../../table/data-spec';
import { matchRecords } from '../../../table/edits/match-records';
import type { Table } from '../../../table/table';
import { getReadResult, getTable } from '../../results/table';
import type { Session } from '../../session';

const CHUNK_BYTES = 2 ** 20;

async function haveSameBytes(
  files: Files,
  first: FileRef,
  second: FileRef,
  context: TaskContext,
): Promise<boolean> {
  if (first.size !== second.size) return false;
  const [firstChunk, secondChunk] = [new Uint8Array(CHUNK_BYTES), new Uint8Array(CHUNK_BYTES)];
  for (let position = 0; position < first.size; position += CHUNK_BYTES) {
    await context.checkpoint(`Comparing ${first.name}`, position / first.size);
    // A file that is no longer readable counts as changed.
    if ((await files.read(first, position, firstChunk).catch(() => null)) === null) return false;
    await files.read(second, position, secondChunk);
    for (let index = 0; index < CHUNK_BYTES; index++)
      if (firstChunk[index] !== secondChunk[index]) return false;
  }
  return true;
}

/** Line numbers of the old file would cut or exclude other rows of the new one. */
const omitLineOptions = (options: ImportOptions): ImportOptions => ({
  ...options,
  lastLine: undefined,
  summaryLines: undefined,
  dataLines: undefined,
});

const joinNames = ({ columns }: Table): string => JSON.stringify(columns.map(({ name }) => name));

/**
 * The workspace on `files`, a later version of each of its sources. An edit follows its row's values, and is dropped
 * where that row is gone. Null if the files are unchanged, or hold another table.
 */
export async function followChangedSources(
  session: Session,
  { workspace, files }: { workspace: Workspace; files: FileRef[] },
  context: TaskContext,
): Promise<{ workspace: Workspace; droppedEditCount: number } | null> {
  const { data, model, lesson } = workspace;
  let isChanged = false;
  for (const [index, { file }] of data.sources.entries())
    isChanged ||= !(await haveSameBytes(session.files, file, files[index], context));
  if (!isChanged) return null;

  const sources = data.sources.map(({ options }, index) => ({
    file: files[index],
    options: omitLineOptions(options),
  }));
  const { table: oldTable } = await getReadResult(session, data.sources, context);
  const { table: newTable } = await getReadResult(session, sources, context);
  if (!oldTable || !newTable) return null;
  // Without paths, only the columns tell a later version from another file of the same name.
  const hasPaths = data.sources.every(({ file }, index) => file.path && files[index].path);
  if (!hasPaths && joinNames(oldTable) !== joinNames(newTable)) return null;

  const setups = lesson?.steps.map(({ setup }) => setup) ?? [];
  const edited = [data, ...setups].flatMap(({ edits }) =>
    edits.flatMap((edit) => ('record' in edit ? edit.record : [])),
  );
  const matches = await matchRecords(oldTable, newTable, edited, context);
  const dropped = new Set<string>();
  const followEdit = (edit: Edit): Edit | Edit[] => {
    if (!('record' in edit) || edit.record < 0) return edit;
    if (matches.has(edit.record)) return { ...edit, record: matches.get(edit.record)! };
    dropped.add(JSON.stringify(edit));
    return [];
  };
  const newData = { sources, edits: data.edits.flatMap(followEdit) };
  const { columns } = await getTable(session, newData, context);
  const isPresent = (used: string): boolean => columns.some(({ name }) => name === used);
  if (!listModelColumns(model).some(isPresent)) return null;

  const newSetups = setups.map((setup) => ({
    ...setup,
    importOptions: setup.importOptions.map(omitLineOptions),
    edits: setup.edits.flatMap(followEdit),
  }));
  // The edits of other sheets name lines that have not been matched.
  const inactiveTables = workspace.inactiveTables?.map((inactive) => {
    for (const edit of inactive.edits) dropped.add(JSON.stringify([inactive.selection, edit]));
    return { ...inactive, importOptions: inactive.importOptions.map(omitLineOptions), edits: [] };
  });
  return {
    workspace: { ...replaceSetups(workspace, newSetups), data: newData, inactiveTables },
    droppedEditCount: dropped.size,
  };
}
