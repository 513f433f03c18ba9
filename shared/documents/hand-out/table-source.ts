/** Serialises a table as an in-memory CSV source, with the import plan that reads it. */
import { concatBytes } from '../../base/concat-bytes';
import type { Files } from '../../base/files';
import type { TaskContext } from '../../base/task-context';
import { formatIsoDate } from '../../table/cells/date';
import type { Source } from '../../table/data-spec';
import type { ColumnPlan, Convention, ImportPlan } from '../../table/import-plan';
import type { RowIndex } from '../../table/edits/row-index';
import type { Column, Table } from '../../table/table';

const CELLS_PER_BLOCK = 50_000;

/** Omits the formula escaping of `formatCsvField`, which would rename a level. No spreadsheet opens this file. */
const quoteField = (text: string): string => `"${text.replaceAll('"', '""')}"`;

function chooseMissingCode({ levels = [] }: Column): string {
  let code = 'NA';
  while (levels.some((level) => level.toUpperCase() === code)) code += '_';
  return code;
}

function getConvention({ levels, kind }: Column): Convention {
  if (levels) return { type: 'text' };
  if (kind === 'date') return { type: 'date', order: 'dmy' };
  return { type: 'number', decimal: 'point', affix: '', grouped: false };
}

function createFormatter(column: Column, index: RowIndex): (row: number) => string {
  const { values, levels, kind, invalidCells = [] } = column;
  const missingCode = chooseMissingCode(column);
  const invalidTexts = new Map(invalidCells.map(({ row, text }) => [index.findRow(row), quoteField(text)]));
  return (row) => {
    const value = values[row];
    if (Number.isNaN(value)) return invalidTexts.get(row) ?? missingCode;
    if (levels) return quoteField(levels[value]);
    return kind === 'date' ? formatIsoDate(value) : String(value);
  };
}

/** The plan of a CSV that has the line `header`, with its line feed, and then the values of `columns`. */
export function createPlan(columns: Column[], header: string): ImportPlan {
  const planColumn = (column: Column, field: number): ColumnPlan => ({
    name: column.name,
    kind: column.kind,
    description: column.description,
    field,
    convention: getConvention(column),
    missingCodes: column.missingCount > 0 ? [chooseMissingCode(column)] : undefined,
    similarLevels: 'keep',
  });
  const text = {
    encoding: 'utf-8',
    separator: 'comma',
    headerLine: 1,
    headerInComment: false,
    unitsLine: null,
    firstLine: header.split('\n').length,
    lastLine: null,
    fieldCount: columns.length,
    comments: false,
    hasComments: false,
    hasQuotes: true,
    rowsEndInSemicolon: false,
  } as const;
  return { format: 'text', role: 'table', text, columns: columns.map(planColumn), summaryRows: [] };
}

/** `index` is the `RowIndex` of the edits that produced the table. */
export async function storeTableAsSource(
  files: Files,
  { name, columns, rowCount }: Pick<Table, 'name' | 'columns' | 'rowCount'>,
  index: RowIndex,
  context: TaskContext,
): Promise<Source> {
  const header = `${columns.map((column) => quoteField(column.name)).join(',')}\n`;
  const formatters = columns.map((column) => createFormatter(column, index));
  const encoder = new TextEncoder();
  const blocks = [encoder.encode(header)];
  const blockRows = Math.ceil(CELLS_PER_BLOCK / columns.length);
  for (let start = 0; start < rowCount; start += blockRows) {
    await context.checkpoint(`Writing ${name}`, start / rowCount);
    let text = '';
    for (let row = start; row < Math.min(start + blockRows, rowCount); row++)
      text += `${formatters.map((format) => format(row)).join(',')}\n`;
    blocks.push(encoder.encode(text));
  }
  const file = await files.store(name, concatBytes(blocks));
  return { file, options: {}, plans: [{ options: {}, plan: createPlan(columns, header) }] };
}
