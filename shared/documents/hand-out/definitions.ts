import { listReferences } from '../../table/computed/definitions';
import { listRequiredColumns } from '../../table/computed/stored-columns';
import type { Edit } from '../../table/data-spec';
import type { Table } from '../../table/table';
import { getUserFilter } from '../../table/included-rows';

/** `table` without its computed columns and its filter. */
export const omitDefinitions = (table: Table): Table => ({
  ...table,
  columns: table.columns.filter(({ definition }) => !definition),
  filter: undefined,
  testSet: undefined,
});

/** `names`, and every column that they or the filter are computed from. */
export const listUsedNames = (table: Table, names: string[]): string[] =>
  listRequiredColumns(table, [...names, ...listReferences(table.filter?.expression ?? '')]).map(
    ({ name }) => name,
  );

/** The edits that define the filter of `table`, and each computed column that reads no file column outside `keptNames`. */
export function deriveDefinitions(table: Table, keptNames: string[]): Edit[] {
  const edits = table.columns.flatMap(({ name, definition, recoding }): Edit[] => {
    const isKept = listRequiredColumns(table, [name]).every(
      (input) => input.definition ?? keptNames.includes(input.name),
    );
    if (!definition || !isKept) return [];
    const edit: Edit = { kind: 'compute', column: name, expression: definition.expression };
    return recoding ? [edit, { kind: 'levels', column: name, levels: recoding }] : [edit];
  });
  const filter = getUserFilter(table);
  if (filter) edits.push({ kind: 'filter', expression: filter.expression });
  if (table.testSet) edits.push({ kind: 'hold-out', expression: table.testSet.expression });
  return edits;
}
