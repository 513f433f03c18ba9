/**
 * Version 1 stored no import plan, and its edits use row indices of the table as that release imported it. Each
 * source is therefore read with the overrides that reproduce that import, and row indices are converted to records.
 */
import { findFirstIndex } from '../../../base/find-first-index';
import type { Files } from '../../../base/files';
import type { TaskContext } from '../../../base/task-context';
import type { EditedCell, Edit, ImportOptions } from '../../../table/data-spec';
import { RowIndex } from '../../../table/edits/row-index';
import { listModelColumns } from '../../../model/model-columns';
import type { StepSetup } from '../../lesson/lesson';
import type { Workspace } from '../../workspace/workspace';
import { reproduceVersion1Import, type Version1Import } from './reproduce-import';

type TableSetup = Pick<StepSetup, 'importOptions' | 'edits' | 'model'>;

/** Renames the `row` key of each edit to `record`, in place, so that the current schema can validate `settings`. */
export function renameVersion1Fields(settings: unknown): unknown {
  type EditContainer = { edits?: unknown } | undefined;
  const { data, lesson } = Object(settings) as { data?: EditContainer; lesson?: { steps?: unknown } };
  const toArray = (value: unknown): Record<string, unknown>[] =>
    Array.isArray(value) ? value.map(Object) : [];
  const containers = [data, ...toArray(lesson?.steps).map(({ setup }) => setup as EditContainer)];
  for (const edit of containers.flatMap((container) => toArray(container?.edits))) {
    if ('row' in edit) edit.record = edit.row;
    delete edit.row;
  }
  return settings;
}

/** Calls `visit` with each edit, and a function from a column's name at that point to its name in the file. */
function mapEdits<Result>(
  edits: Edit[],
  visit: (edit: Edit, getFileName: (name: string) => string) => Result,
): [Result[], (name: string) => string] {
  const fileNames = new Map<string, string>();
  const getFileName = (name: string): string => fileNames.get(name) ?? name;
  const results = edits.map((edit) => {
    if (edit.kind === 'rename') fileNames.set(edit.name, getFileName(edit.column));
    return visit(edit, getFileName);
  });
  return [results, getFileName];
}

/** The columns that the version 1 table must have had. */
function listUsedColumns({ edits, model }: TableSetup): string[] {
  const [names, getFileName] = mapEdits(edits, (edit, getFileName) =>
    ('cells' in edit ? edit.cells.map(({ column }) => column) : 'name' in edit ? [edit.name] : []).map(
      getFileName,
    ),
  );
  return [...names.flat(), ...listModelColumns(model).map(getFileName)];
}

/** In `edits`, `record` is still a row index, and the value of a text cell is a level's index. */
function convertEdits(edits: Edit[], { rows, droppedRows, levels }: Version1Import): Edit[] {
  const index = new RowIndex(rows, []);
  const skipped = [...droppedRows];
  return mapEdits(edits, (edit, getFileName): Edit => {
    if (edit.kind === 'rename') return edit;
    const convertCell = ({ column, value }: EditedCell): EditedCell => ({
      column,
      value: levels.get(getFileName(column))?.[Number(value)] ?? value,
    });
    if (edit.kind === 'add') return { ...edit, cells: edit.cells.map(convertCell) };
    if (!('record' in edit)) return edit;
    const skippedAbove = findFirstIndex(
      skipped.length,
      (skippedIndex) => skipped[skippedIndex] - skippedIndex > edit.record,
    );
    const sourceRow = edit.record + skippedAbove;
    if (edit.kind === 'delete') skipped.splice(skippedAbove, 0, sourceRow);
    const record = index.getRecord(sourceRow);
    return edit.kind === 'set'
      ? { ...edit, record, cells: edit.cells.map(convertCell) }
      : { ...edit, record };
  })[0];
}

export async function migrateVersion1Workbook(
  files: Files,
  workspace: Workspace,
  context: TaskContext,
): Promise<Workspace> {
  const { data, model, lesson } = workspace;
  const getOptions = ({ importOptions }: TableSetup): ImportOptions[] =>
    data.sources.map(({ options }, index) => importOptions[index] ?? options);
  const getKey = (tableSetup: TableSetup): string => JSON.stringify(getOptions(tableSetup));
  const currentSetup: TableSetup = { importOptions: [], edits: data.edits, model };
  const tableSetups = [currentSetup, ...(lesson?.steps.map(({ setup }) => setup) ?? [])];

  const imports = new Map<string, Version1Import>();
  for (const tableSetup of tableSetups) {
    if (imports.has(getKey(tableSetup))) continue;
    const sources = getOptions(tableSetup).map((options, index) => ({
      file: data.sources[index].file,
      options,
    }));
    const names = tableSetups
      .filter((other) => getKey(other) === getKey(tableSetup))
      .flatMap(listUsedColumns);
    imports.set(
      getKey(tableSetup),
      await reproduceVersion1Import(files, sources, [...new Set(names)], context),
    );
  }
  function convertSetup(tableSetup: TableSetup): Pick<StepSetup, 'importOptions' | 'edits'> {
    const version1Import = imports.get(getKey(tableSetup))!;
    return {
      importOptions: version1Import.importOptions,
      edits: [...version1Import.orderEdits, ...convertEdits(tableSetup.edits, version1Import)],
    };
  }

  const { importOptions, edits } = convertSetup(currentSetup);
  const sources = data.sources.map(({ file }, index) => ({
    file,
    options: importOptions[index],
    plans: [...imports.values()].flatMap(({ plans }) => plans[index] ?? []),
  }));
  const steps = lesson?.steps.map((step) => ({
    ...step,
    setup: { ...step.setup, ...convertSetup(step.setup) },
  }));
  return { ...workspace, data: { sources, edits }, ...(lesson && { lesson: { ...lesson, steps: steps! } }) };
}
