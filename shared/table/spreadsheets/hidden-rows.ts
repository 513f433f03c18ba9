import { formatQuantity, formatList } from '../../base/format';
import { createImportFix } from '../notices/fixes';
import type { ImportMetadata } from '../import-metadata';
import { createRecordMap, findRow } from '../record-map';
import type { TablePart } from '../table';

const MAX_LISTED_ROWS = 5;

/** Adds a notice for those of `sheetRows` that are in the table, and excludes them if the user has asked to. */
export function reportHiddenRows(sheetRows: number[], part: TablePart, metadata: ImportMetadata): void {
  const records = part.records ?? createRecordMap(metadata.text!.firstLine);
  const summaryLines = new Set(metadata.summaryRows?.map(({ line }) => line));
  const lines = sheetRows.filter(
    (line) => findRow(records, line, part.rowCount) >= 0 && !summaryLines.has(line),
  );
  if (lines.length === 0) return;
  if (metadata.options.excludesHiddenRows) {
    const exclusions = lines.map((line) => ({ line, reason: 'hidden in the sheet' }));
    metadata.summaryRows = [...(metadata.summaryRows ?? []), ...exclusions].sort((a, b) => a.line - b.line);
    return;
  }
  const isSingle = lines.length === 1;
  const rows =
    lines.length > MAX_LISTED_ROWS
      ? `${formatQuantity(lines.length, 'row')}, from row ${lines[0]} on`
      : `${isSingle ? 'row' : 'rows'} ${formatList(lines.map(String))}`;
  const label = `Exclude the hidden ${isSingle ? 'row' : 'rows'}`;
  part.notices.unshift({
    code: 'hidden-rows',
    severity: 'warning',
    message: `${metadata.file.name}: the sheet hides ${rows}. Hidden rows are read like any others.`,
    fixes: [createImportFix(metadata, label, { excludesHiddenRows: true }, '--exclude-hidden-rows')],
  });
}
