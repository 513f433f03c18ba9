/** A hand-out's copy of a test file, which has only the columns that the students' table has. */
import { ignoreInputError } from '../../base/ignore-input-error';
import type { TaskContext } from '../../base/task-context';
import { matchColumn } from '../../design/columns';
import { storeTableAsSource } from '../../documents/hand-out/table-source';
import type { Workspace } from '../../documents/workspace/workspace';
import type { Source } from '../../table/data-spec';
import { RowIndex } from '../../table/edits/row-index';
import type { Column, Table } from '../../table/table';
import type { Session } from '../session';
import { getPredictions } from './prediction';
import { getTable } from './table';

/**
 * Each step's model matches the test file's columns to the table's, by name or position, and recodes them.
 * Undefined where there is no test file, or no step can use it.
 * @param keptNames by index of the table's column: its name in the hand-out, or undefined if it is omitted.
 */
export async function storeTestSources(
  session: Session,
  stepWorkspaces: Workspace[],
  keptNames: (string | undefined)[],
  context: TaskContext,
): Promise<Source[] | undefined> {
  const columns = new Map<string, Column>();
  let testTable: Table | undefined;
  for (const { data, model, testSources: cases } of stepWorkspaces) {
    const predictions =
      cases && (await ignoreInputError(getPredictions(session, { source: { data, model }, cases }, context)));
    if (!predictions) continue;
    testTable = predictions.table;
    const { variables } = predictions.model.recipe;
    for (const [index, { name: stepName }] of (await getTable(session, data, context)).columns.entries()) {
      const name = keptNames[index];
      const input = predictions.inputs[variables.findIndex(({ column }) => column === stepName)];
      const column = input ?? matchColumn(testTable, stepName);
      if (name !== undefined && column && !columns.has(name)) columns.set(name, { ...column, name });
    }
  }
  if (!testTable || columns.size === 0) return undefined;

  const excluded = new Set(testTable.excludedRows);
  const table = {
    name: 'test set.csv',
    rowCount: testTable.rowCount - excluded.size,
    columns: Array.from(columns.values(), (column) => ({
      ...column,
      values: column.values.filter((_, row) => !excluded.has(row)),
      invalidCells: undefined,
    })),
  };
  const { file } = await storeTableAsSource(session.files, table, new RowIndex(testTable, []), context);
  return [{ file, options: { header: true } }];
}
