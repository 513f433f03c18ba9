import { isDeepEqual } from '../../base/deep-equal';
import type { TaskContext } from '../../base/task-context';
import {
  type ColumnReferences,
  mapColumnReferences,
  mapOptionColumns,
} from '../../documents/workspace/column-references';
import type { InactiveTable, TableState } from '../../documents/workspace/workspace';
import { createDefaultModel } from '../../model/default-model';
import { listModelColumns } from '../../model/model-columns';
import type { ModelSpec } from '../../model/model-spec';
import type { Edit, ImportOptions, Source } from '../../table/data-spec';
import type { ReadResult } from '../../table/try-read-table';
import type { Table } from '../../table/table';
import { getReadResult, getTable } from './table';
import type { Session } from '../session';

/** For each source, its sheet or its variables; empty for a text file. */
const getSelection = ({ metadataList }: ReadResult): string[][] =>
  metadataList
    .toSorted((a, b) => a.source - b.source)
    .map(({ sheet, variables }) => (sheet ? [sheet.selected] : (variables?.selected ?? [])));

const listNames = ({ columns }: Table): string[] => columns.map(({ name }) => name);

const omitUnchanged = (options: ImportOptions, oldOptions: ImportOptions): ImportOptions =>
  Object.fromEntries(
    Object.entries(options).filter(
      ([key, value]) => !isDeepEqual(value, oldOptions[key as keyof ImportOptions]),
    ),
  );

/** The text that a level has in `table`, in the first row that has it in `oldTable`. */
function findLevel(oldTable: Table | undefined, table: Table, index: number, level: string): string {
  const [oldColumn, column] = [oldTable?.columns[index], table.columns[index]];
  if (!oldColumn?.levels || !column.levels || column.levels.includes(level)) return level;
  const row =
    oldTable!.rowCount === table.rowCount ? oldColumn.values.indexOf(oldColumn.levels.indexOf(level)) : -1;
  return column.levels[column.values[row]] ?? level;
}

/**
 * The edits, overrides and model once the open files are read as `sources` says. Those of a deselected sheet or set
 * of variables are saved in `inactiveTables`, and restored from there. A changed file keeps them, by column name.
 */
export async function carryOverState(
  session: Session,
  {
    data,
    model,
    typedCase,
    comparison,
    exploration,
    inactiveTables = [],
    sources: requested,
  }: TableState & { sources: Source[] },
  context: TaskContext,
): Promise<TableState> {
  const oldResult = await getReadResult(session, data.sources, context);
  const isSuggested =
    oldResult.table && isDeepEqual(createDefaultModel(await getTable(session, data, context)), model);
  const findInactive = (selection: string[][]): InactiveTable[] =>
    inactiveTables.filter((inactive) => isDeepEqual(inactive.selection, selection));
  const oldSelection = getSelection(oldResult);
  const previous: InactiveTable = {
    selection: oldSelection,
    importOptions: data.sources.map(({ options }) => options),
    columns: oldResult.table
      ? listNames(oldResult.table)
      : (findInactive(oldSelection).at(-1)?.columns ?? []),
    edits: data.edits,
    model,
  };

  const isSameFile = requested.every(({ file }, index) => file.id === data.sources[index]?.file.id);
  let sources = isSameFile ? requested : requested.map(({ file, options }) => ({ file, options }));
  const readSources = (): Promise<ReadResult> => getReadResult(session, sources, context);
  const changes = requested.map(({ options }, index) =>
    omitUnchanged(options, data.sources[index]?.options ?? {}),
  );
  const selection = isSameFile ? getSelection(await readSources()) : oldSelection;
  const isSameSelection = isDeepEqual(selection, oldSelection);
  const stored = findInactive(selection);
  let carried: ColumnReferences & { edits: Edit[] } = {
    model,
    typedCase,
    comparison,
    exploration,
    edits: isSameSelection ? data.edits : (stored.at(-1)?.edits ?? []),
  };
  sources = sources.map((source, index) => {
    if (isDeepEqual(selection[index], oldSelection[index])) return source;
    const { sheet, variables } = source.options;
    return {
      ...source,
      options: { ...stored.at(-1)?.importOptions[index], ...changes[index], sheet, variables },
    };
  });

  let { table } = await readSources();
  const hasSameColumns = isSameSelection && table?.columns.length === previous.columns.length;
  if (table && hasSameColumns && isSameFile) {
    const [rereadTable, names] = [table, listNames(table)];
    carried = mapColumnReferences(carried, previous.columns, names, (index, level) =>
      findLevel(oldResult.table, rereadTable, index, level),
    );
    const mapName = (name: string): string => names[previous.columns.indexOf(name)] ?? name;
    const mapped = sources.map((source) => ({
      ...source,
      options: mapOptionColumns(source.options, mapName),
    }));
    if (!isDeepEqual(mapped, sources)) sources = mapped;
    ({ table } = await readSources());
  }

  const nextData = { sources, edits: carried.edits };
  if (table) {
    const edited = await getTable(session, nextData, context);
    const names = new Set(listNames(edited));
    const hasAllColumns = (spec: ModelSpec): boolean =>
      listModelColumns(spec).every((name) => names.has(name));
    const restored = hasSameColumns && oldResult.table ? [] : stored.map((inactive) => inactive.model);
    carried.model =
      [...restored, ...(isSuggested ? [] : [carried.model])].findLast(hasAllColumns) ??
      createDefaultModel(edited);
  }
  const isSuperseded = ({ selection, columns }: InactiveTable): boolean =>
    isDeepEqual(selection, oldSelection) && columns.length === previous.columns.length;
  const others = inactiveTables.filter((inactive) => !isSuperseded(inactive));
  const keptInactiveTables = table && hasSameColumns ? others : [...others, previous];
  return {
    data: nextData,
    model: carried.model,
    typedCase: carried.typedCase,
    comparison: carried.comparison,
    exploration: carried.exploration,
    inactiveTables: keptInactiveTables.length > 0 ? keptInactiveTables : undefined,
  };
}
