import type { FileRef } from '../../../base/files';
import { ignoreInputError } from '../../../base/ignore-input-error';
import type { TaskContext } from '../../../base/task-context';
import { writeDataTable } from '../../../documents/tables/data-table';
import type { DataSpec } from '../../../table/data-spec';
import { listIncludedRows } from '../../../table/included-rows';
import type { ModelRequest } from '../../requests';
import { getBestFit, getDesign } from '../../results/fit';
import { getTable } from '../../results/table';
import type { Session } from '../../session';

/** Where the model cannot be fitted, the table is written alone. */
export async function saveDataTable(
  session: Session,
  { data, model, target }: ModelRequest & { target: FileRef },
  context: TaskContext,
): Promise<{ hasFit: boolean }> {
  const table = await getTable(session, data, context);
  const fit = await ignoreInputError(getBestFit(session, { data, model }, context));
  const fitted = fit ? { fit, design: await getDesign(session, { data, model }, context) } : undefined;
  await session.files.write(target, writeDataTable(table, fitted, context));
  return { hasFit: fitted !== undefined };
}

/** Writes the rows that are neither excluded nor filtered out, without a fit. */
export async function saveIncludedRows(
  session: Session,
  { data, target }: { data: DataSpec; target: FileRef },
  context: TaskContext,
): Promise<void> {
  const table = await getTable(session, data, context);
  const rows = listIncludedRows(table);
  const columns = table.columns.map((column) =>
    rows ? { ...column, values: Float64Array.from(rows, (row) => column.values[row]) } : column,
  );
  const included = { ...table, columns, rowCount: rows?.length ?? table.rowCount };
  await session.files.write(target, writeDataTable(included, undefined, context));
}
