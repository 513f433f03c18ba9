/** Detects how to read a text table. Types depend on every row, so detection includes the scan. */
import { InputError, type Notice } from '../../../base/notice';
import type { TaskContext } from '../../../base/task-context';
import { isMissingText } from '../../cells/missing';
import { getColumnOptions, resolveJoinedCodes } from '../../column-options';
import { formatSourceLocation, quoteExcerpt } from '../../notices/message-parts';
import type { ImportChange, ImportOptions } from '../../data-spec';
import { createCommentFixes, createLastLineFix } from '../../notices/fixes';
import type { Convention, TextPlan } from '../../import-plan';
import { createLineError } from '../../notices/read-errors';
import type { ImportMetadata } from '../../import-metadata';
import { findRow } from '../../record-map';
import { checkFieldAmbiguities, checkLayoutAmbiguities } from './ambiguities';
import type { TextBytes } from '../encoding';
import { createScanError } from '../text-errors';
import { fitsWidth } from './find-body';
import { getSampleRows, type TableLayout } from './find-layout';
import { findSummaryRows } from './find-summaries';
import { detectHeadLayout } from './head';
import { findMargins, INDEX_NAME, isEmptyField, nameFields, planColumns } from './plan-columns';
import { splitLines } from '../records';
import { scanBody, type ScannedBody } from '../scan-body';
import { resolveConventions, type SampledField, type ResolvedField } from './resolve-conventions';
import { findLineStart, readTail, type TextTail } from './tail';

/** Fields past the last filled one that are scanned all the same, in case a later row fills them. */
const SPARE_FIELDS = 8;

/** `bodyLine` is straight after the header, so that a comment line which may be the first row is scanned too. */
function planText(
  layout: TableLayout,
  encoding: string,
): { plan: TextPlan; bodyLine: number; width: number } {
  const { sample, body, header, mayBeOneColumn } = layout;
  const rows = getSampleRows(layout);
  const lines = rows.map(sample.getText);
  const above = header && !header.isInComment && sample.records[body.first - 1];
  const bodyLine = above ? above.line + splitLines(sample.getText(above)).length + 1 : rows[0].line + 1;
  const isNarrow = header !== null && header.names.length < body.filledCount;
  const fieldCount = isNarrow
    ? header.names.length
    : Math.max((header?.names.findLastIndex(Boolean) ?? 0) + 1, body.filledCount);
  const plan = {
    ...{ encoding, separator: sample.separator, comments: sample.comments, fieldCount, mayBeOneColumn },
    headerLine: header && header.record.line + 1,
    headerInComment: header?.isInComment ?? false,
    unitsLine: header?.units ? header.units.line + 1 : null,
    firstLine: rows.length > 0 ? rows[0].line + 1 : bodyLine,
    lastLine: null,
    hasComments:
      sample.commentLines.some(({ line }) => line + 1 >= bodyLine) ||
      rows.some(({ fields }, index) => /[#%]/.test(lines[index]) && !/[#%]/.test(fields.join())),
    hasQuotes: lines.some((line) => line.includes('"')),
    rowsEndInSemicolon: sample.separator !== 'semicolon' && lines.some((line) => /;\s*([#%].*)?$/.test(line)),
  };
  return {
    plan,
    bodyLine,
    width: isNarrow ? fieldCount : Math.max(fieldCount, Math.min(body.width, fieldCount + SPARE_FIELDS)),
  };
}

/** Each field with its cells among the first rows, but for the missing ones. */
function sampleFields(layout: TableLayout, width: number, metadata: ImportMetadata): SampledField[] {
  const rows = getSampleRows(layout).filter((record) => fitsWidth(record, layout.body));
  const isEmpty = Array.from({ length: width }, (_, field) => rows.every(({ fields }) => !fields[field]));
  return nameFields(layout, isEmpty, metadata).map((name, field) => {
    const { missingCodes } = getColumnOptions(name, metadata);
    const cells = rows.map(({ fields, line }) => ({ text: fields[field] ?? '', line: line + 1 }));
    const isAmongWords = !layout.body.holdsValues[field];
    return {
      name,
      cells: cells.filter(({ text }) => !isMissingText(text, isAmongWords) && !missingCodes.includes(text)),
    };
  });
}

/** Among decimal commas, "-999,0" is one code. "98,99" is two, unless that number occurs. */
function joinDecimalCodes(fields: ResolvedField[], { options }: ImportMetadata): ImportOptions {
  const columns = fields.filter(
    ({ convention }) => convention.type === 'number' && convention.decimal === 'comma',
  );
  const resolve = (codes: string[]): string[] =>
    resolveJoinedCodes(codes, (code) =>
      columns.some(({ values }) => /,0+$/.test(code) || values.includes(Number(code.replace(',', '.')))),
    );
  const { missingCodes, columnMissingCodes } = options;
  return {
    ...options,
    ...(missingCodes && { missingCodes: resolve(missingCodes) }),
    ...(columnMissingCodes && {
      columnMissingCodes: columnMissingCodes.map(({ column, codes }) => ({ column, codes: resolve(codes) })),
    }),
  };
}

function createNoRowsError({ header, sample }: TableLayout, metadata: ImportMetadata): InputError {
  if (!header) return new InputError('no-rows', `${metadata.file.name} has no rows with any value in them.`);
  const detail = ` is a header (${quoteExcerpt(sample.getText(header.record))}), but no rows follow it.`;
  const hasComments = sample.commentLines.some(({ line }) => line > header.record.line);
  const [asRows] = createCommentFixes(metadata, 'Read lines that begin with # or % as rows');
  return createLineError(
    metadata,
    header.record.line + 1,
    'no-rows',
    detail,
    hasComments ? [asRows] : undefined,
  );
}

/** Notices for all skipped lines except blank lines and comments. `endLine` is the line after the rows. */
function createSkippedLineNotices(
  { sample, body, header }: TableLayout,
  { footer }: TextTail,
  endLine: number,
  metadata: ImportMetadata,
): Notice<ImportChange>[] {
  const notices: Notice<ImportChange>[] = [];
  const start = (header?.record ?? sample.records[body.first]).line;
  if (sample.records[0].line < start) {
    const message = `${formatSourceLocation(metadata, start + 1)}: the table starts here. What stands above it was skipped, from ${quoteExcerpt(sample.getText(sample.records[0]))} on.`;
    notices.push({ code: 'lines-skipped', severity: 'info', message });
  }
  if (header?.units) {
    const message = `${formatSourceLocation(metadata, header.units.line + 1)}: ${quoteExcerpt(sample.getText(header.units))} was taken for a row of units, not of data.`;
    notices.push({ code: 'units-row', severity: 'info', message });
  }
  if (footer) {
    const message = `${formatSourceLocation(metadata, endLine)}: ${quoteExcerpt(footer.text)} is not a row of data, so the table ends above it.`;
    const fixes = [
      createLastLineFix(metadata, endLine + footer.lineCount - 1, 'Read to the end of the file'),
    ];
    notices.push({ code: 'footer-skipped', severity: 'info', message, fixes });
  }
  return notices;
}

/** Fills in the plan's fields of `metadata`. Returns the scan under that plan, with notices of what was decided. */
export async function detectPlan(
  fullText: TextBytes,
  metadata: ImportMetadata,
  context: TaskContext,
): Promise<{ body: ScannedBody; notices: Notice<ImportChange>[] }> {
  const { lastLine, comments } = metadata.options;
  const layout = await detectHeadLayout(fullText, metadata);
  const { plan, bodyLine, width } = planText(layout, fullText.encoding);
  metadata.text = plan;
  checkLayoutAmbiguities(layout, metadata);

  const end = lastLine ? await findLineStart(fullText, lastLine + 1) : fullText.size;
  const tail = await readTail({ ...fullText, size: end }, layout, !lastLine);
  const text = { ...fullText, size: tail.footer?.position ?? end };
  const start = { line: bodyLine, position: await findLineStart(text, bodyLine) };
  const fields = sampleFields(layout, width, metadata);
  const required = plan.fieldCount;
  const stopsAtRowLikeComment =
    comments === undefined && !layout.body.holdsValues[0] && plan.separator !== 'whitespace' && required > 1;
  const missingCodes = fields.map(({ name }) => getColumnOptions(name, metadata).missingCodes);
  const isVaried = ({ cells }: SampledField): boolean =>
    2 * new Set(cells.map((cell) => cell.text)).size >= cells.length;

  async function scan(conventions: Convention[], selected?: boolean[]): Promise<ScannedBody> {
    const isSlow = conventions.some(({ type }, field) => type !== 'number' && isVaried(fields[field]));
    const scanPlan = { ...plan, stopsAtRowLikeComment, required, conventions, missingCodes, isSlow };
    const scanned = await scanBody(text, start, scanPlan, metadata, context, selected);
    if (scanned.stop !== 'end') throw await createScanError(text, scanned, metadata, plan);
    if (scanned.rowCount === 0) throw createNoRowsError(layout, metadata);
    return scanned;
  }
  const { body, settled: resolvedFields, notices } = await resolveConventions(fields, scan, metadata);
  const names = nameFields(layout, resolvedFields.map(isEmptyField), metadata);
  if (names.every((name) => name === null)) throw createNoRowsError(layout, metadata);
  if (text.size < fullText.size) plan.lastLine = body.end.line - 1;
  plan.fieldCount = Math.max(required, names.findLastIndex((name) => name !== null) + 1);
  if (plan.fieldCount > required) plan.requiredFieldCount = required;
  notices.unshift(
    ...checkFieldAmbiguities(layout, resolvedFields, metadata),
    ...createSkippedLineNotices(layout, tail, body.end.line, metadata),
  );

  const { rowCount, records } = body;
  const firstRows = getSampleRows(layout);
  const isMeasured = findMargins(layout, resolvedFields).map(
    (isMargin, field) => !isMargin && !INDEX_NAME.test(names[field] ?? ''),
  );
  const getTexts = (row: number): string[] | undefined =>
    (firstRows[row] ?? tail.rows.slice(1).at(row - rowCount))?.fields;
  metadata.summaryRows = findSummaryRows(
    { fields: resolvedFields, names, isMeasured, records, getTexts },
    metadata,
  );
  const summaryRows = new Set(metadata.summaryRows.map(({ line }) => findRow(records, line, rowCount)));
  metadata.options = joinDecimalCodes(resolvedFields, metadata);
  metadata.columns = planColumns(layout, resolvedFields, names, summaryRows, metadata);
  return { body, notices };
}
