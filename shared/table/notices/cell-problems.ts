/** Invalid and ambiguous cells in a column of numbers or dates. A model that uses the column throws an `InputError`. */
import { formatQuantity } from '../../base/format';
import type { Notice } from '../../base/notice';
import { formatSourceLocation, quoteExcerpt, quoteShellArgument } from './message-parts';
import type { ImportChange } from '../data-spec';
import { createImportFix, createLastLineFix, createInvalidAsMissingFix, createColumnTypeFix } from './fixes';
import type { ColumnPlan } from '../import-plan';
import type { ImportMetadata } from '../import-metadata';
import type { Column, InvalidCell } from '../table';

type Problem = Notice<ImportChange>;

/** Concatenated files repeat their header. */
function describeRepeatedHeader(metadata: ImportMetadata, line: number): Problem {
  const missingCodes = [
    ...(metadata.options.missingCodes ?? []),
    ...metadata.columns.map(({ name }) => name),
  ];
  const option = `--missing=${quoteShellArgument(missingCodes.join(','))}`;
  return {
    code: 'repeated-header',
    severity: 'error',
    message: `${formatSourceLocation(metadata, line)} repeats the header. It may begin another table, or more rows of this one.`,
    fixes: [
      createImportFix(metadata, 'More rows of this table', { missingCodes }, option),
      createLastLineFix(metadata, line - 1),
    ],
  };
}

function describeInvalidCells(
  metadata: ImportMetadata,
  { name, convention }: ColumnPlan,
  { text, line }: InvalidCell,
  count: number,
): Problem {
  if (text === name && metadata.text?.headerLine) return describeRepeatedHeader(metadata, line);
  const number = /\d/.test(text) ? 'a number written like the others' : 'a finite number';
  const expected = convention?.type === 'date' ? 'a date' : number;
  const others = `, and neither ${count === 2 ? 'is' : 'are'} ${formatQuantity(count - 1, 'other value')}`;
  const fixes = [createInvalidAsMissingFix(metadata, `Treat ${count > 1 ? 'them' : 'it'} as missing`, name)];
  if (convention)
    fixes.push(createColumnTypeFix(metadata, 'Read the column as categories', name, 'category'));
  if (line === metadata.text?.firstLine) {
    const skipLines = line - 1;
    const label = 'Use that line as the header';
    fixes.push(createImportFix(metadata, label, { header: true, skipLines }, `--header --skip ${skipLines}`));
  }
  const location = convention ? formatSourceLocation(metadata, line) : `${metadata.file.name}, row ${line}`;
  const message = `${location}: ${quoteExcerpt(text)} in column ${quoteExcerpt(name)} is not ${expected}${count > 1 ? others : ''}.`;
  return { code: 'stray-value', severity: 'error', message, fixes };
}

/** The problem of a column in which `cells` are still invalid: neither corrected, deleted nor excluded. */
export function findCellProblem(
  metadata: ImportMetadata,
  column: ColumnPlan,
  cells: InvalidCell[],
  count = cells.length,
): Problem | undefined {
  if (cells.length > 0) return describeInvalidCells(metadata, column, cells[0], count);
  if (!column.ambiguousDate) return undefined;
  const { text, line } = column.ambiguousDate;
  return {
    code: 'ambiguous-date',
    severity: 'error',
    message: `${formatSourceLocation(metadata, line)}: the date ${quoteExcerpt(text)} in column ${quoteExcerpt(column.name)} is ambiguous. Does the day or the month come first?`,
    fixes: [
      createImportFix(metadata, 'Day first', { dateOrder: 'dmy' }, '--date-order dmy'),
      createImportFix(metadata, 'Month first', { dateOrder: 'mdy' }, '--date-order mdy'),
    ],
  };
}

/** The problems of `columns` as table notices: they are errors only for a model that uses the column. */
export const listColumnProblems = (columns: Column[]): Problem[] =>
  columns.flatMap(({ problem }) => (problem ? { ...problem, severity: 'warning' as const } : []));
