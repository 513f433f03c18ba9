import { formatQuantity, formatCount } from '#shared/base/format';
import type { Edit } from '#shared/table/data-spec';
import { announceMessage } from '../notifications';
import { getRowRecord } from './row-records';
import { addCellEdits } from './workspace';

/** Excludes `rows` from the fit or restores them, as one undo entry. */
export function setRowsExcluded(rows: number[], excluded: boolean): void {
  const edits = rows.map((row): Edit => ({ kind: 'exclude', record: getRowRecord(row), excluded }));
  addCellEdits(edits);
  const subject = rows.length === 1 ? `Row ${formatCount(rows[0] + 1)}` : formatQuantity(rows.length, 'row');
  announceMessage(`${subject} ${excluded ? 'excluded from' : 'restored to'} the fit.`);
}
