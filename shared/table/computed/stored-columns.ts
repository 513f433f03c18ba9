/** Computed columns as a fitted model stores them, to compute them again for new cases. */
import { limits } from '../../base/limits';
import type { Level } from '../data-spec';
import { type ColumnSet, computeColumn, isLogical } from '../expressions/compute-column';
import { listNames } from '../expressions/expression';
import { parseExpression } from '../expressions/parse-expression';
import { recodeColumn } from '../levels/recode';
import type { Column } from '../table';
import { listDependencies } from './definitions';

export interface StoredColumn {
  name: string;
  /** It has no aggregate. */
  expression: string;
  recoding?: Level[];
}

/** The computed and the file's columns that `names` depend on, themselves included, in the table's order. */
export function listRequiredColumns({ columns }: Pick<ColumnSet, 'columns'>, names: string[]): Column[] {
  const definitions = columns.flatMap(({ name, definition }) => (definition ? { name, ...definition } : []));
  const required = listDependencies(names, definitions);
  return columns.filter(({ name }) => required.has(name));
}

/** The definitions that are needed to compute the columns `names`. */
export const storeColumns = (table: ColumnSet, names: string[]): StoredColumn[] =>
  listRequiredColumns(table, names).flatMap(({ name, definition, levels, recoding }) => {
    if (!definition) return [];
    const expression = definition.frozenExpression;
    if (levels && isLogical(parseExpression(expression)))
      recoding ??= levels.map((label, index) => ({ label, values: [String(index)] }));
    return { name, expression, ...(recoding && { recoding }) };
  });

/** Appends each stored column that `table` lacks. `findColumn` looks a name up in `table`. */
export function addStoredColumns<Table extends ColumnSet>(
  table: Table,
  storedColumns: StoredColumn[],
  findColumn: (table: Table, name: string) => Column | undefined,
): Table {
  return storedColumns.reduce((extended, { name, expression, recoding }) => {
    if (extended.columns.some((column) => column.name === name)) return extended;
    const root = parseExpression(expression);
    const inputs = listNames(root).flatMap((input) => {
      const column = findColumn(extended, input);
      return column ? { ...column, name: input } : [];
    });
    const column = computeColumn(name, root, { rowCount: table.rowCount, columns: inputs });
    const recoded = recoding && recodeColumn(column, recoding, limits.levels, () => column.values);
    return { ...extended, columns: [...extended.columns, recoded ?? column] };
  }, table);
}
