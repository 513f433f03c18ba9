import { computed } from 'vue';
import { RowIndex } from '#shared/table/edits/row-index';
import { tableSummaryQuery } from '../engine/shared-queries';
import { workspace } from './workspace';

const rowIndex = computed(
  () => new RowIndex(tableSummaryQuery.data.value?.sourceRows ?? { rowCount: 0 }, workspace.value.data.edits),
);

/** The record by which an edit names `row` of the open table. It follows an edit at once, before any query does. */
export const getRowRecord = (row: number): number => rowIndex.value.getRecord(row);
