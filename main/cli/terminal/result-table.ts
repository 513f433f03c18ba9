import type { ExportedTable } from '#shared/documents/tables/formats';
import { isTextColumn, type ResultTable, toResultTable } from '#shared/documents/tables/result-table';
import {
  formatParagraph,
  formatTextTable,
  joinBlocks,
  replaceMinusSign,
  type TerminalColumn,
} from './layout';

export function formatResultTable(table: ResultTable): string {
  const { title, header, rows, notes } = table;
  const columns = header.map((heading, index): TerminalColumn => {
    const isText = isTextColumn(table, index);
    const cells = rows.map(({ [index]: { text, isBest } }) =>
      isText ? text : replaceMinusSign(text) + (isBest ? ' *' : ''),
    );
    return { heading, align: isText ? 'left' : table.hasErrorsInCells ? 'right' : 'point', cells };
  });
  return joinBlocks(
    (title && formatParagraph(title)) + (rows.length > 0 ? formatTextTable(columns) : ''),
    notes.map((note) => formatParagraph(note)).join(''),
  );
}

export const formatExportedTable = (table: ExportedTable, title = ''): string =>
  formatResultTable(toResultTable(title, table));
