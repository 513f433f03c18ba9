import { matchColumn } from '../../../design/columns';
import type { Edit } from '../../../table/data-spec';
import type { Table } from '../../../table/table';

export interface ColumnRename {
  name: string;
  /** Its name in the data file. */
  original: string;
}

/** The entries of `names` that result from a rename in `edits`, with their original names. */
export function listRenames(names: string[], edits: Edit[]): ColumnRename[] {
  const getOriginalName = (name: string): string =>
    edits.reduceRight(
      (currentName, edit) =>
        edit.kind === 'rename' && edit.name === currentName ? edit.column : currentName,
      name,
    );
  return names
    .map((name) => ({ name, original: getOriginalName(name) }))
    .filter(({ name, original }) => name !== original);
}

/** Applies `renames` to a table of cases, whose header has the data file's original column names. */
export function applyRenames(table: Table, names: string[], renames: ColumnRename[] = []): Table {
  if (!table.hasHeader) return table;
  const renamed = new Map(
    renames
      .filter(({ name }) => !matchColumn(table, name))
      .map(({ name, original }) => [matchColumn(table, original), name]),
  );
  const columns = table.columns.map((column) =>
    renamed.has(column) && !names.includes(column.name) ? { ...column, name: renamed.get(column)! } : column,
  );
  return { ...table, columns };
}
