import { formatQuantity, formatList } from '../base/format';
import { getRecordNoun } from './notices/message-parts';
import type { ImportOptions } from './data-spec';
import type { ColumnPlan, TextPlan } from './import-plan';
import type { ImportMetadata } from './import-metadata';
import { separatorNames } from './text/text-errors';

/** One detected or overridden setting, such as "Separator" and "commas". */
export interface ImportStatement {
  /** The import option that overrides the setting, where the import panel shows them together. */
  option?: keyof ImportOptions;
  topic: string;
  text: string;
}

const MAX_LISTED_ROWS = 5;

const formatNames = {
  text: 'text',
  xlsx: 'Excel workbook',
  ods: 'OpenDocument spreadsheet',
  spss: 'SPSS data file',
  stata: 'Stata data file',
  mat: 'MATLAB .mat file',
  octave: 'text saved by Octave',
};

/** Such as "decimal comma, thousands separators" or "day first"; '' for plain numbers and for texts. */
export function describeConvention({ kind, convention, unit }: ColumnPlan): string {
  const notes = convention?.type === 'number' && [
    convention.decimal === 'comma' && 'decimal comma',
    convention.grouped && 'thousands separators',
    convention.affix === '%' ? 'percentages, as fractions' : convention.affix && `in ${convention.affix}`,
  ];
  const date = kind === 'date' && 'days since 1970-01-01';
  return [...(notes || []), date, unit && `unit: ${unit}`].filter(Boolean).join(', ');
}

function describeText(text: TextPlan, metadata: ImportMetadata): ImportStatement[] {
  const { columns, options, sheet, summaryRows = [] } = metadata;
  const line = getRecordNoun(metadata);
  const marks = new Set(
    columns.flatMap(({ convention }) => (convention?.type === 'number' ? convention.decimal : [])),
  );
  const missing = new Set([
    ...columns.flatMap(({ missingTexts = [], missingCodes }) =>
      missingTexts.filter((text) => !missingCodes?.includes(text)),
    ),
    ...(options.missingCodes ?? []),
    ...(options.columnMissingCodes?.flatMap(({ column, codes }) =>
      codes.map((code) => `${code} in ${column}`),
    ) ?? []),
  ]);
  const skipped = (text.headerLine ?? text.firstLine) - 1;
  const header = `${line} ${text.headerLine}${text.headerInComment ? ', in a comment' : ''}`;
  const fileStatements: ImportStatement[] = [
    { option: 'encoding', topic: 'Encoding', text: text.encoding.toUpperCase() },
    {
      option: 'separator',
      topic: 'Separator',
      text: text.fieldCount > 1 ? separatorNames[text.separator] : 'none',
    },
    { option: 'comments', topic: 'Comments', text: text.comments ? 'after % or #' : 'none' },
  ];
  return [
    ...(sheet ? [] : fileStatements),
    {
      option: 'decimal',
      topic: 'Decimal mark',
      text: marks.size > 1 ? 'by column' : ([...marks][0] ?? options.decimal ?? 'undecided'),
    },
    { topic: 'Skipped', text: skipped > 0 ? `${formatQuantity(skipped, line)} above the table` : 'nothing' },
    { option: 'header', topic: 'Header', text: text.headerLine === null ? 'none' : header },
    ...(text.unitsLine === null ? [] : [{ topic: 'Units', text: `${line} ${text.unitsLine}` }]),
    {
      topic: 'Rows',
      text: `from ${line} ${text.firstLine} to ${text.lastLine === null ? 'the end' : `${line} ${text.lastLine}`}`,
    },
    ...summaryRows
      .slice(0, MAX_LISTED_ROWS)
      .map((row) => ({ topic: `Excluded ${line} ${row.line}`, text: row.reason })),
    {
      option: 'missingCodes',
      topic: 'Missing values',
      text: formatList([...missing].map((code) => code || 'empty cells')) || 'none found',
    },
  ];
}

/** Describes how a source was read, for the import panel and for `slopewise inspect`. */
export function describeImport(metadata: ImportMetadata): ImportStatement[] {
  const { format, sheet, variables, text, encoding, columns } = metadata;
  const statements: ImportStatement[] = [{ topic: 'Format', text: formatNames[format] }];
  if (sheet) {
    const others = sheet.all.filter((name) => name !== sheet.selected);
    statements.push({
      option: 'sheet',
      topic: 'Sheet',
      text: `${sheet.selected}${others.length > 0 ? ` (also ${formatList(others)})` : ''}`,
    });
  }
  if (variables) {
    const formatShapes = (isSelected: boolean): string =>
      formatList(
        variables.all
          .filter(({ name }) => variables.selected.includes(name) === isSelected)
          .map(({ name, rows, columns }) => `${name} (${rows}×${columns})`),
      );
    statements.push({ topic: 'Variables', text: formatShapes(true) || 'none chosen' });
    if (formatShapes(false)) statements.push({ topic: 'Not read', text: formatShapes(false) });
  }
  if (encoding) {
    const codes = columns.flatMap(({ name, missingTexts = [], missingCodes = [] }) =>
      [...missingTexts, ...missingCodes].map((code) => `${code} in ${name}`),
    );
    statements.push({ option: 'encoding', topic: 'Encoding', text: encoding.toUpperCase() });
    if (codes.length > 0)
      statements.push({ option: 'missingCodes', topic: 'Missing values', text: formatList(codes) });
  }
  return text ? [...statements, ...describeText(text, metadata)] : statements;
}
