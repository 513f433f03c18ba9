import { crc32 } from '@exodus/bytes/crc.js';
import type { Files } from '../../../base/files';
import type { TaskContext } from '../../../base/task-context';
import type { Design } from '../../../model/design';
import type { Edit } from '../../../table/data-spec';
import { getImportPlan, type ImportMetadata } from '../../../table/import-metadata';
import type { Column, Table } from '../../../table/table';
import { listModelColumns } from '../../../model/model-columns';
import { formatCsvLine } from '../../tables/csv';
import { createIdentifier } from './identifiers';
import { findRelativePath, getBaseName, getCopyName } from './relative-path';
import { type RowChanges, computeRowChanges } from './row-changes';
import type { CopySource, DataColumn, MatrixSource, TextSource } from './sources';
import { createTextSource, hasPortableSyntax, type UsedColumn } from './text-source';
import { type DefinitionPlan, planDefinitions } from './plan-definitions';

export interface ModelColumn extends DataColumn {
  column: Column;
}

/**
 * The source of a script's data:
 * - `files`: the user's source files, with the edits applied by the script;
 * - `inline`: literals in the script, if a source has no relative path or the language cannot parse it;
 * - `copy`: an exported CSV of the model's columns, if `inline` would exceed `MAX_INLINE_CELLS`.
 */
export type DataPlan = {
  columns: ModelColumn[];
  /** Absent where the data holds the values of the computed columns, in the filtered rows alone. */
  definitions?: DefinitionPlan;
} & (
  | { from: 'files'; sources: (TextSource | MatrixSource)[]; changes: RowChanges }
  | { from: 'inline' }
  | { from: 'copy'; source: CopySource; fingerprint: string }
);

const MAX_INLINE_CELLS = 3000;

/** The columns that the model uses, in the table's order. */
function listUsedColumns({ table, recipe: { spec } }: Design): Column[] {
  const names = new Set([...listModelColumns(spec), spec.response, spec.trials]);
  return table.columns.filter(({ name }) => names.has(name));
}

/** A computed category is numbered by its levels. */
function assignIdentifiers(columns: Column[]): ModelColumn[] {
  const ids: string[] = [];
  return columns.map((column) => {
    ids.push(createIdentifier(column.name, ids));
    return { id: ids.at(-1)!, isTextColumn: column.levels !== undefined && !column.definition, column };
  });
}

const getModelColumns = (design: Design): ModelColumn[] => assignIdentifiers(listUsedColumns(design));

/** The plan in which the script computes columns and filters rows itself; null where its data is too large to list. */
async function planComputation(
  design: Design,
  definitions: DefinitionPlan,
  dataContext: DataContext,
  readsMatrices: boolean,
  context: TaskContext,
): Promise<DataPlan | null> {
  const { table, rowCount } = design;
  const columns = assignIdentifiers(definitions.columns);
  const sources = await planSources(design, columns, dataContext, readsMatrices, context);
  // A script drops the rows that hold a missing code, and cannot keep them as missing values.
  const codedIds = sources?.flatMap((source) =>
    source.kind === 'text'
      ? source.columns.flatMap(({ id, missingCodes }) => (missingCodes.length > 0 ? id : []))
      : [],
  );
  if (
    sources &&
    !columns.some(
      ({ id, column }) => codedIds!.includes(id) && definitions.incompleteColumns.includes(column),
    )
  ) {
    const excludedRows = [...new Set([...table.excludedRows, ...definitions.undefinedRows])];
    const changes = computeRowChanges(dataContext.edits, dataContext.original, { ...table, excludedRows });
    return { from: 'files', columns, definitions, sources, changes };
  }
  return rowCount * columns.length <= MAX_INLINE_CELLS ? { from: 'inline', columns, definitions } : null;
}

function createMatrixSource(
  { variables }: ImportMetadata,
  used: UsedColumn[],
  path: string,
  rowCount: number,
): MatrixSource | null {
  const columns = [];
  for (const {
    id,
    plan: { kind, variable = '', field, missingCodes },
  } of used) {
    const shape = variables!.all.find(({ name }) => name === variable);
    if (!shape || kind !== 'number' || missingCodes?.length || !/^[A-Za-z]\w*$/.test(variable)) return null;
    const isVector = shape.rows * shape.columns === rowCount;
    if (!isVector && shape.rows !== rowCount) return null;
    columns.push({ id, isTextColumn: false, variable, index: isVector ? undefined : field });
  }
  return { kind: 'matrices', path, columns };
}

export interface DataContext {
  files: Files;
  /** The table before any edit. */
  original: Table;
  edits: readonly Edit[];
  /** The script's destination. Defaults to the directory of the first source. */
  scriptPath?: string;
  /** The path of the CSV of a `copy` plan. Defaults to `getCopyName` in the script's directory. */
  copyPath?: string;
}

async function planSources(
  design: Design,
  columns: ModelColumn[],
  { files, original, scriptPath }: DataContext,
  readsMatrices: boolean,
  context: TaskContext,
): Promise<(TextSource | MatrixSource)[] | null> {
  if (original.draw) return null;
  const ids = design.table.columns.map((column) => columns.find((used) => used.column === column)?.id);
  const sources = [];
  let firstColumn = 0;
  for (const metadata of original.metadataList ?? []) {
    const used = metadata.columns.flatMap((plan, j) =>
      ids[firstColumn + j] ? { id: ids[firstColumn + j]!, plan } : [],
    );
    firstColumn += metadata.columns.length;
    if (used.length === 0) continue;
    const { file, format } = metadata;
    const path = file.path && findRelativePath((scriptPath ??= file.path), file.path);
    if (!path || (format !== 'text' && !metadata.variables)) return null;
    const source =
      format === 'text'
        ? createTextSource(getImportPlan(metadata), used, path, original.rowCount)
        : readsMatrices && createMatrixSource(metadata, used, path, original.rowCount);
    if (!source) return null;
    if (source.kind === 'text' && !(await hasPortableSyntax(source, files, file, context))) return null;
    sources.push(source);
  }
  return sources.length > 0 ? sources : null;
}

export async function planData(
  design: Design,
  dataContext: DataContext,
  readsMatrices: boolean,
  context: TaskContext,
): Promise<DataPlan> {
  const definitions = planDefinitions(design, listUsedColumns(design));
  const plan =
    definitions && (await planComputation(design, definitions, dataContext, readsMatrices, context));
  if (plan) return plan;
  const columns = getModelColumns(design);
  if (design.rowCount * columns.length <= MAX_INLINE_CELLS) return { from: 'inline', columns };

  const header = columns.map(({ id }) => id).join(',');
  const { rowCount, rows } = design;
  let checksum = 0;
  for (const { column } of columns) {
    for (let index = 0; index < rowCount; index++)
      checksum += Math.abs(column.values[rows?.[index] ?? index]);
    await context.checkpoint('Writing the script', null);
  }
  const hash = crc32(new TextEncoder().encode(`${header},${rowCount},${checksum}`));
  const fingerprint = hash.toString(16).padStart(8, '0');
  const { scriptPath, copyPath = getCopyName(fingerprint) } = dataContext;
  const path = (scriptPath && findRelativePath(scriptPath, copyPath)) || getBaseName(copyPath);
  return {
    from: 'copy',
    columns: columns.map((column) => ({ ...column, isTextColumn: false })),
    source: { kind: 'copy', path, header, rowCount, checksum },
    fingerprint,
  };
}

const CELLS_PER_CHUNK = 20_000;

/** Yields the CSV that a `copy` plan reads: the rows used, with each categorical value as its level index. */
export async function* writeDataCopy(design: Design, context: TaskContext): AsyncGenerator<Uint8Array> {
  const columns = getModelColumns(design);
  const encoder = new TextEncoder();
  const rowsPerChunk = Math.ceil(CELLS_PER_CHUNK / columns.length);
  let text = formatCsvLine(columns.map(({ id }) => id));
  for (let index = 0; index < design.rowCount; index++) {
    const row = design.rows?.[index] ?? index;
    text += formatCsvLine(columns.map(({ column }) => column.values[row]));
    if (index % rowsPerChunk > 0) continue;
    yield encoder.encode(text);
    text = '';
    await context.checkpoint('Writing the data', index / design.rowCount);
  }
  yield encoder.encode(text);
}
