import { formatQuantity, formatCount, formatNumber } from '#shared/base/format';
import { getTable } from '#shared/engine/results/table';
import { formatShortList } from '#shared/design/columns';
import { formatCellText } from '#shared/table/cells/format-cell-text';
import { formatIsoDate } from '#shared/table/cells/date';
import type { DataSpec } from '#shared/table/data-spec';
import { describeConvention, describeImport } from '#shared/table/describe-import';
import { getImportPlan } from '#shared/table/import-metadata';
import { type ColumnSummary, summariseColumn } from '#shared/table/summarise-column';
import type { Column, Table } from '#shared/table/table';
import { session, context } from '../engine';
import type { ImportFlags } from '../options/import';
import {
  joinBlocks,
  formatLabelledLines,
  formatParagraph,
  replaceMinusSign,
  type TerminalColumn,
  formatTextTable,
} from '../terminal/layout';
import { formatNoticeJson, formatNoticesText } from '../terminal/notices';
import { printText, printJson } from '../terminal/output';

const PREVIEW = { rows: 5, columns: 8, characters: 20 };

interface ColumnDescription {
  column: Column;
  spread: ColumnSummary['spread'];
  /** The format of its cells; empty for plain numbers. */
  note: string;
}

function describeValues({ column, spread, note }: ColumnDescription): string {
  if (column.kind === 'label') return 'names the rows';
  if (column.levels)
    return `${formatQuantity(column.levels.length, 'level')}: ${formatShortList(column.levels)}`;
  if (!spread) return 'empty';
  const formatValue =
    column.kind === 'date'
      ? formatIsoDate
      : (value: number): string => replaceMinusSign(formatNumber(value, 6));
  const mean = column.kind === 'date' ? '' : `, mean ${formatValue(spread.mean)}`;
  return `${formatValue(spread.minimum)} to ${formatValue(spread.maximum)}${mean}${note && ` (${note})`}`;
}

function formatPreviewRows({ columns, rowCount }: Table): string {
  const truncateText = (text: string): string =>
    text.length > PREVIEW.characters ? `${text.slice(0, PREVIEW.characters - 1)}…` : text;
  const rows = Array.from({ length: Math.min(rowCount, PREVIEW.rows) }, (_, row) => row);
  const visibleColumns = columns.slice(0, PREVIEW.columns).map((column): TerminalColumn => ({
    heading: truncateText(column.name),
    align: column.kind === 'number' ? 'point' : 'left',
    cells: rows.map(
      (row) =>
        (column.levels ? truncateText(formatCellText(column, row)) : formatCellText(column, row)) || 'NA',
    ),
  }));
  const ellipsisColumns: TerminalColumn[] =
    columns.length > PREVIEW.columns ? [{ heading: '…', align: 'left', cells: rows.map(() => '…') }] : [];
  return formatTextTable([
    { heading: 'Row', align: 'right', cells: rows.map((row) => String(row + 1)) },
    ...visibleColumns,
    ...ellipsisColumns,
  ]);
}

export async function runInspectCommand(data: DataSpec, flags: ImportFlags): Promise<void> {
  const table = await getTable(session, data, context);
  const metadataList = table.metadataList ?? [];
  const notes = metadataList.flatMap((metadata) => metadata.columns.map(describeConvention));
  const descriptions: ColumnDescription[] = [];
  for (const [index, column] of table.columns.entries()) {
    descriptions.push({
      column,
      spread: (await summariseColumn(column, table, context)).spread,
      note: notes[index] ?? '',
    });
  }
  const problems = table.columns.flatMap(({ problem }) => problem ?? []);
  const notices = [
    ...new Map([...table.notices, ...problems].map((notice) => [notice.message, notice])).values(),
  ];

  if (flags.json) {
    return printJson({
      name: table.name,
      rowCount: table.rowCount,
      hasHeader: table.hasHeader,
      excludedRows: table.excludedRows.map((row) => ({
        row: row + 1,
        reason: table.exclusionReasons?.[row],
      })),
      columns: descriptions.map(({ column: { name, kind, missingCount, levels, description }, spread }) => ({
        ...{
          name,
          label: description,
          type: kind,
          missingCount,
          levels: kind === 'category' ? levels : undefined,
        },
        ...spread,
      })),
      sources: metadataList.map((metadata) => {
        const { file, format, text, sheet, variables } = metadata;
        const selections = Object.entries({ sheet, variables }).map(([key, selection]) => [
          key,
          selection && { chosen: selection.selected, all: selection.all },
        ]);
        return {
          name: file.name,
          format,
          ...text,
          ...Object.fromEntries(selections),
          plan: getImportPlan(metadata),
        };
      }),
      notices: notices.map(formatNoticeJson),
    });
  }
  return printText(
    joinBlocks(
      formatParagraph(
        `${table.name}: ${formatQuantity(table.rowCount, 'row')}, ${formatQuantity(table.columns.length, 'column')}${table.excludedRows.length > 0 ? `, ${formatQuantity(table.excludedRows.length, 'row')} excluded` : ''}`,
      ),
      ...metadataList.map((metadata) =>
        formatLabelledLines([
          ['File', metadata.file.name],
          ...describeImport(metadata).map(({ topic, text }): [string, string] => [topic, text]),
        ]),
      ),
      formatTextTable([
        { heading: 'Column', align: 'left', cells: table.columns.map(({ name }) => name) },
        { heading: 'Type', align: 'left', cells: table.columns.map(({ kind }) => kind) },
        {
          heading: 'Missing',
          align: 'right',
          cells: table.columns.map(({ missingCount }) => formatCount(missingCount)),
        },
        { heading: 'Values', align: 'left', cells: descriptions.map(describeValues) },
      ]),
      formatLabelledLines(
        table.columns.flatMap(({ name, description }): [string, string][] =>
          description ? [[name, description]] : [],
        ),
      ),
      formatPreviewRows(table),
      formatNoticesText(notices),
    ),
  );
}
