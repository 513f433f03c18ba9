/** Input that two plans explain, with different tables. Each check throws an `InputError` whose fixes select a plan. */
import { InputError, type Notice } from '../../../base/notice';
import { isValueText } from '../../cells/convention';
import { formatSourceLocation, quoteExcerpt } from '../../notices/message-parts';
import type { ImportChange } from '../../data-spec';
import {
  createCommaFix,
  createCommentFixes,
  createImportFix,
  createOneColumnFix,
  createSkipFix,
} from '../../notices/fixes';
import { createLineError } from '../../notices/read-errors';
import type { ImportMetadata } from '../../import-metadata';
import { areLikeNames, isLowerCase } from './find-header';
import { getSampleRows, type TableLayout } from './find-layout';
import type { SampleRecord } from '../records';
import type { ResolvedField } from './resolve-conventions';

/** This many evenly spaced numbers before the commas are a column of their own. */
const MIN_COUNTED_ROWS = 10;

/** An error whose message quotes `record` before `detail`. */
function createRecordError(
  { sample }: TableLayout,
  metadata: ImportMetadata,
  record: SampleRecord,
  ...[code, detail, fixes]: ConstructorParameters<typeof InputError>
): InputError {
  return createLineError(
    metadata,
    record.line + 1,
    code,
    `: ${quoteExcerpt(sample.getText(record))} ${detail}`,
    fixes,
  );
}

/** Whether every line is like "1,5, 2,25", where only the commas before a space may be separators. */
function hasCommasOfTwoKinds(layout: TableLayout): boolean {
  const { sample, body, header } = layout;
  if (sample.separator !== 'comma' || (header?.names.length ?? 0) >= body.filledCount) return false;
  const rows = getSampleRows(layout).map((row) =>
    sample
      .getText(row)
      .trim()
      .split(/ ?,[ \t]/),
  );
  const isRegular = (cells: string[]): boolean =>
    cells.length === rows[0].length &&
    cells.every((cell) => !/^\s/.test(cell) && (!cell.includes(',') || isValueText(cell)));
  return rows.length > 1 && rows[0].length > 1 && rows[0].length < body.filledCount && rows.every(isRegular);
}

/** Words such as "age height" straight above rows that have more values: a title, or too few names. */
function findShortHeader({ sample, body, header }: TableLayout): SampleRecord | undefined {
  const [above, row] = [sample.records[body.first - 1], sample.records[body.first]];
  if (
    header ||
    !above ||
    row.followsBlankLine ||
    above.filledCount < 2 ||
    above.filledCount >= body.filledCount
  )
    return undefined;
  const words = above.fields;
  const mayLackOne = above.filledCount === body.filledCount - 1 && !isLowerCase(words.slice(1));
  return areLikeNames(words) && (isLowerCase(words) || mayLackOne) ? above : undefined;
}

/**
 * Whether every space-separated row has a % after a number, and the rest of the row may be cells too: it ends in a
 * number, or has as many words in every row.
 */
function mayHavePercentColumn(layout: TableLayout): boolean {
  const rows = getSampleRows(layout);
  if (layout.sample.separator !== 'whitespace' || rows.length === 0) return false;
  const remainders = rows.map((row) => /^[^%#]*\d %(\s.*|)$/.exec(layout.sample.getText(row))?.[1].trim());
  if (!remainders.every((remainder) => remainder !== undefined) || rows[0].fields.join().includes('%'))
    return false;
  const wordCounts = new Set(remainders.map((remainder) => remainder.split(/\s+/).length));
  return (
    (rows.length > 1 && wordCounts.size === 1) ||
    remainders.every((remainder) => /^$|(^|\s)[-+]?[.,]?\d[\d.,]*( %)?$/.test(remainder))
  );
}

/** Throws for an ambiguity in the first lines. */
export function checkLayoutAmbiguities(layout: TableLayout, metadata: ImportMetadata): void {
  const { sample, body } = layout;
  const { separator, skipLines, header, comments } = metadata.options;
  const rows = getSampleRows(layout);

  const factor = sample.records
    .slice(0, body.first + 1)
    .find((record) => /^\s*1\.0+e[-+]\d+ \*\s*$/.test(sample.getText(record)));
  if (factor) {
    const detail =
      'is a factor that MATLAB took out of every number to display it. Save the matrix with writematrix, or display it after “format long g”.';
    throw createRecordError(layout, metadata, factor, 'common-factor', detail);
  }
  if (!separator && hasCommasOfTwoKinds(layout)) {
    const detail =
      'is ambiguous: some of its commas could be within numbers. If they are, save the file with semicolons or tabs between its columns.';
    throw createRecordError(layout, metadata, rows[0], 'ambiguous-number', detail, [
      createCommaFix(metadata, 'Every comma is a separator'),
    ]);
  }
  if (comments === undefined && mayHavePercentColumn(layout)) {
    const detail = 'is ambiguous: the % could begin a comment or be part of the cell. Which is it?';
    throw createRecordError(
      layout,
      metadata,
      rows[0],
      'comment-or-text',
      detail,
      createCommentFixes(metadata, 'Part of the cell'),
    );
  }
  const names = skipLines === undefined && header === undefined && findShortHeader(layout);
  if (names) {
    const detail = `has ${names.filledCount} names, but the rows below have ${body.filledCount} values. A column may lack its name, or a number may have a space in it.`;
    const fixes = [createSkipFix(metadata, 'It is a title', names.line + 1)];
    if (names.filledCount === body.filledCount - 1)
      fixes.push(createImportFix(metadata, 'The first column names the rows', { header: true }, '--header'));
    throw createRecordError(layout, metadata, names, 'ragged-line', detail, fixes);
  }
}

/** Some programs begin a file with its counts of rows and columns, which under two columns look like a row. */
function checkSizeLine(layout: TableLayout, rowCount: number, metadata: ImportMetadata): void {
  const [first, ...rows] = getSampleRows(layout);
  if (
    layout.header ||
    metadata.options.skipLines !== undefined ||
    first.fields.join() !== `${rowCount - 1},2`
  )
    return;
  if (rows.length < 4 || !rows.every(({ fields }) => fields.some((field) => /[.,]/.test(field)))) return;
  const detail = 'could be a row, or the size of the table below it. Which is it?';
  const fixes = [
    createSkipFix(metadata, 'The size', first.line + 1),
    createSkipFix(metadata, 'A row', first.line),
  ];
  throw createRecordError(layout, metadata, first, 'size-or-row', detail, fixes);
}

/** Lines that are all like 1,234 may hold two numbers or one. */
function checkThousands(
  layout: TableLayout,
  fields: ResolvedField[],
  metadata: ImportMetadata,
): Notice<ImportChange>[] {
  if (!layout.mayBeOneColumn || fields.some(({ minimum, maximum }) => Math.max(-minimum, maximum) > 999))
    return [];
  const rows = getSampleRows(layout);
  if (!rows.every((row) => /^\s*-?\d{1,3},\d{3}\s*([%#].*)?$/.test(layout.sample.getText(row)))) return [];

  const numbers = rows.map((row) => Number(row.fields[0]));
  const fixes = [createOneColumnFix(metadata)];
  if (!numbers.includes(0)) {
    const label = 'One column with thousands separators';
    fixes.push(
      createImportFix(
        metadata,
        label,
        { separator: 'tab', decimal: 'point' },
        '--separator tab --decimal point',
      ),
    );
  }
  const step = numbers[1] - numbers[0];
  if (
    rows.length >= MIN_COUNTED_ROWS &&
    step !== 0 &&
    numbers.every((number, row) => number === numbers[0] + row * step)
  ) {
    const message = `${formatSourceLocation(metadata, rows[0].line + 1)}: ${quoteExcerpt(layout.sample.getText(rows[0]))} was read as two numbers, because those before the commas go up in even steps.`;
    return [{ code: 'may-be-one-column', severity: 'info', message, fixes }];
  }
  const detail = 'is ambiguous: it could be two numbers or one. Which is it?';
  throw createRecordError(layout, metadata, rows[0], 'ambiguous-number', detail, [
    createCommaFix(metadata),
    ...fixes,
  ]);
}

/**
 * A mark within the last cell may be part of it. It begins a comment only among numbers, where it begins whole lines
 * too or is a # before words, and never in a percentage such as "50 % off".
 */
function checkComment({ sample }: TableLayout, field: ResolvedField, metadata: ImportMetadata): void {
  const cut = field.cutPercentage ? { ...field.cutPercentage, mark: '%' } : field.cut;
  if (!cut || metadata.options.comments) return;
  const beginsLines = sample.commentLines.some((line) => sample.getText(line).trim().startsWith(cut.mark));
  const isLikeComment = beginsLines || (cut.mark === '#' && !/#\s*\d/.test(cut.text));
  if (isLikeComment && field.convention.type !== 'text' && !field.cutPercentage) return;
  const detail = `: in ${quoteExcerpt(cut.text)}, the ${cut.mark} could begin a comment or be part of the cell. Which is it?`;
  throw createLineError(
    metadata,
    cut.line,
    'comment-or-text',
    detail,
    createCommentFixes(metadata, 'Part of the cell'),
  );
}

/** Throws for an ambiguity that only the full scan reveals. */
export function checkFieldAmbiguities(
  layout: TableLayout,
  fields: ResolvedField[],
  metadata: ImportMetadata,
): Notice<ImportChange>[] {
  checkSizeLine(layout, fields[0].values.length, metadata);
  for (const field of fields) checkComment(layout, field, metadata);
  return checkThousands(layout, fields, metadata);
}
