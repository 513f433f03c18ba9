import { findCellProblem, listColumnProblems } from '../notices/cell-problems';
import { createLikelyCodeNotices } from '../missing-codes';
import { createRecordMap, getRecord } from '../record-map';
import { createSummaryNotices } from '../notices/summary-notices';
import { maskRows, type Table } from '../table';

/** The codes of the notices that an edit can change. */
const UPDATED_CODES = new Set([
  'stray-value',
  'repeated-header',
  'ambiguous-date',
  'likely-missing-code',
  'totals-skipped',
]);

/**
 * Makes the column problems and notices that the reader gave `original` describe `edited`. `isExcluded` takes a row
 * of `original`.
 */
export function updateNotices(original: Table, edited: Table, isExcluded: (row: number) => boolean): Table {
  const { metadataList = [], records = createRecordMap() } = original;
  const origins = metadataList.flatMap((metadata) => metadata.columns.map((plan) => ({ metadata, plan })));
  const columns = edited.columns.map((column, index) =>
    column.invalidCells
      ? {
          ...column,
          problem: findCellProblem(origins[index].metadata, origins[index].plan, column.invalidCells),
        }
      : column,
  );
  const likelyCodes = columns.flatMap((column, index) => {
    if (!column.likelyCodes) return [];
    const { metadata, plan } = origins[index];
    const values = maskRows(column.values, edited.excludedRows);
    return createLikelyCodeNotices({ name: plan.name, values }, column.likelyCodes, metadata);
  });
  const restoredLines = new Set(
    original.excludedRows.filter((row) => !isExcluded(row)).map((row) => getRecord(records, row)),
  );
  const summaries = metadataList.flatMap((metadata) =>
    createSummaryNotices(
      metadata,
      metadata.summaryRows?.filter(({ line }) => !restoredLines.has(line)) ?? [],
    ),
  );
  const notices = [
    ...listColumnProblems(columns).filter(({ code }) => UPDATED_CODES.has(code)),
    ...likelyCodes,
    ...summaries,
    ...original.notices.filter(({ code }) => !UPDATED_CODES.has(code)),
  ];
  return { ...edited, columns, notices };
}
