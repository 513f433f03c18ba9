import type { Edit } from '../../../table/data-spec';
import { RowIndex } from '../../../table/edits/row-index';
import type { Table } from '../../../table/table';

/** The net effect of the edits. `row` indexes the file's rows, followed by the added rows. */
export interface RowChanges {
  /** Changed or added rows. `editedRow` is the index in the edited table. */
  written: { row: number; editedRow: number }[];
  /** Deleted or excluded. */
  dropped: number[];
}

export function computeRowChanges(edits: readonly Edit[], original: Table, edited: Table): RowChanges {
  const index = new RowIndex(original, edits);
  const changed = edits.map((edit) => (edit.kind === 'set' ? index.findSourceRow(edit.record) : -1));
  const deleted = index.deleted.filter((row) => row < original.rowCount);
  const added = Array.from(
    { length: index.sourceRowCount - original.rowCount },
    (_, n) => original.rowCount + n,
  );
  /** A script never writes an added row that was deleted again. */
  const getScriptRow = (editedRow: number): number => {
    const row = index.getSourceRow(editedRow);
    return row < original.rowCount ? row : editedRow + deleted.length;
  };
  const written = [...new Set([...changed, ...added])]
    .map((row) => index.findRow(row))
    .filter((editedRow) => editedRow >= 0)
    .sort((a, b) => a - b);
  return {
    written: written.map((editedRow) => ({ row: getScriptRow(editedRow), editedRow })),
    dropped: [...deleted, ...edited.excludedRows.map(getScriptRow)].sort((a, b) => a - b),
  };
}
