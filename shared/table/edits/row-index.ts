import { findFirstIndex } from '../../base/find-first-index';
import type { Edit } from '../data-spec';
import { createRecordMap, findRow, getRecord } from '../record-map';
import type { Table } from '../table';

/** The rows of a table as it was read, before any edit. */
export type SourceRows = Pick<Table, 'records' | 'rowCount'>;

/**
 * Converts between the three ways to name a row: its `record`, which edits use; its `sourceRow`, the index among the
 * rows that were read, followed by the added ones; and its `row`, the index that is left once rows are deleted.
 */
export class RowIndex {
  /** The rows that were read or added. */
  readonly sourceRowCount: number;
  /** Source rows, ascending. */
  readonly deleted: number[];
  private readonly source: Required<SourceRows>;

  constructor({ records = createRecordMap(), rowCount }: SourceRows, edits: readonly Edit[]) {
    this.source = { records, rowCount };
    this.sourceRowCount = rowCount + edits.filter(({ kind }) => kind === 'add').length;
    const deleted = edits.map((edit) => (edit.kind === 'delete' ? this.findSourceRow(edit.record) : -1));
    this.deleted = [...new Set(deleted)].filter((sourceRow) => sourceRow >= 0).sort((a, b) => a - b);
  }

  /** −1 where `record` is no row under the present import options. */
  findSourceRow(record: number): number {
    const { records, rowCount } = this.source;
    if (record >= 0) return findRow(records, record, rowCount);
    return rowCount - record <= this.sourceRowCount ? rowCount - record - 1 : -1;
  }

  /** −1 where `sourceRow` is deleted. */
  findRow(sourceRow: number): number {
    const before = findFirstIndex(this.deleted.length, (index) => this.deleted[index] >= sourceRow);
    return this.deleted[before] === sourceRow ? -1 : sourceRow - before;
  }

  getSourceRow(row: number): number {
    return row + findFirstIndex(this.deleted.length, (index) => this.deleted[index] - index > row);
  }

  getRecord(row: number): number {
    const { records, rowCount } = this.source;
    const sourceRow = this.getSourceRow(row);
    return sourceRow < rowCount ? getRecord(records, sourceRow) : rowCount - sourceRow - 1;
  }
}
