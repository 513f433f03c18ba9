import { InputError } from '#shared/base/notice';
import { noopContext } from '#shared/base/task-context';
import { getTable } from '#shared/engine/results/table';
import { formatCellText } from '#shared/table/cells/format-cell-text';
import { openContents } from './memory-files';

/** The table in `{ name: content }`, or in one file's content. */
export function readTestTable(contents, options = {}, context = noopContext) {
  const isOneFile = typeof contents === 'string' || contents instanceof Uint8Array;
  const { session, data } = openContents(isOneFile ? { 'data.txt': contents } : contents, options);
  return getTable(session, data, context);
}

/** Numbers as numbers, missing values as null, and all else as text. */
export function getTableCells({ columns }) {
  const getColumnCells = (column) =>
    Array.from(column.values, (value, row) => {
      if (Number.isNaN(value)) return null;
      return column.kind === 'number' ? value : formatCellText(column, row);
    });
  return Object.fromEntries(columns.map((column) => [column.name, getColumnCells(column)]));
}

export async function getReadError(...request) {
  const outcome = await readTestTable(...request).catch((error) => error);
  if (outcome instanceof InputError) return outcome.notice;
  throw outcome instanceof Error
    ? outcome
    : new Error(`It opened: ${JSON.stringify(getTableCells(outcome))}`);
}
