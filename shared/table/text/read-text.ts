/** Reads a text table by its plan: the one that the source came with, or else a detected one. */
import { InputError, type Notice } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { formatSourceLocation, quoteExcerpt } from '../notices/message-parts';
import type { ImportChange } from '../data-spec';
import { createImportFix } from '../notices/fixes';
import type { Convention, ImportPlan } from '../import-plan';
import type { ImportMetadata } from '../import-metadata';
import { findRow } from '../record-map';
import { checkSize } from '../notices/size-limits';
import { createSummaryNotices } from '../notices/summary-notices';
import type { TablePart } from '../table';
import { buildColumn } from './build-column';
import { detectPlan } from './detection/detect-plan';
import { readRange, type TextBytes } from './encoding';
import { createScanError } from './text-errors';
import { INITIAL_SAMPLE_BYTES, getPreviewLines } from './detection/head';
import { scanBody, startScanWorkers, type ScannedBody } from './scan-body';
import { findLineStart } from './detection/tail';

/** V8 optimises the scanner only once it has run for a while, which a worker can do during detection. */
const WARM_UP_ROWS = 20_000;

async function scanByPlan(
  fullText: TextBytes,
  { text: plan, columns, summaryRows }: ImportPlan,
  metadata: ImportMetadata,
  context: TaskContext,
): Promise<ScannedBody> {
  if (!plan || columns.some(({ field }) => field >= plan.fieldCount))
    throw new InputError('damaged-file', `The saved import settings do not describe ${metadata.file.name}.`);
  checkSize(metadata.file.name, 0, plan.fieldCount);
  Object.assign(metadata, structuredClone({ text: plan, columns, summaryRows }));
  metadata.firstLines = getPreviewLines(await readRange(fullText, 0, INITIAL_SAMPLE_BYTES));

  const conventions = Array<Convention>(plan.fieldCount).fill({ type: 'text' });
  const missingCodes = Array<string[]>(plan.fieldCount).fill(['']);
  for (const { field, convention, missingCodes: codes = [], missingTexts = [] } of columns) {
    conventions[field] = convention ?? conventions[field];
    missingCodes[field] = [...missingTexts, ...codes];
  }
  const text = plan.lastLine
    ? { ...fullText, size: await findLineStart(fullText, plan.lastLine + 1) }
    : fullText;
  const start = { line: plan.firstLine, position: await findLineStart(text, plan.firstLine) };
  const isSlow = columns.some(({ kind }) => kind === 'date' || kind === 'label');
  const required = Math.min(plan.requiredFieldCount ?? Infinity, plan.fieldCount);
  const scanPlan = { ...plan, required, conventions, missingCodes, hasAllMissingCodes: true, isSlow };
  const body = await scanBody(text, start, scanPlan, metadata, context);
  if (body.stop !== 'end') throw await createScanError(text, body, metadata, plan);
  return body;
}

function createEncodingNotices({ columns }: ScannedBody, metadata: ImportMetadata): Notice<ImportChange>[] {
  const { encoding, headerLine } = metadata.text!;
  const names = metadata.columns.map(({ name }) => ({ text: name, line: headerLine! }));
  const cell = [...names, ...columns.map(({ undecoded }) => undecoded)].find((other) =>
    other?.text.includes('\ufffd'),
  );
  if (!cell) return [];
  const other = encoding === 'utf-8' ? 'windows-1252' : 'utf-8';
  const message = `${formatSourceLocation(metadata, cell.line)}: ${quoteExcerpt(cell.text)} has bytes that are not ${encoding.toUpperCase()}. Change the encoding setting to the one that the file was saved in.`;
  const fixes = [createImportFix(metadata, `Read as ${other}`, { encoding: other }, `--encoding ${other}`)];
  return [{ code: 'undecodable-bytes', severity: 'warning', message, fixes }];
}

/** Fills in `metadata` as detection proceeds. */
export async function readText(
  fullText: TextBytes,
  metadata: ImportMetadata,
  context: TaskContext,
): Promise<TablePart> {
  startScanWorkers(fullText.size, context.threads, WARM_UP_ROWS);
  const { body, notices } = metadata.plan
    ? { body: await scanByPlan(fullText, metadata.plan, metadata, context), notices: [] }
    : await detectPlan(fullText, metadata, context);
  const { rowCount, records } = body;
  const summaryRows = metadata.summaryRows!.map(({ line }) => findRow(records, line, rowCount));
  const built = metadata.columns.map((plan) =>
    buildColumn(body.columns[plan.field], plan, summaryRows, metadata),
  );
  return {
    rowCount,
    records,
    columns: built.map(([column], index) => {
      const { description } = metadata.columns[index];
      return description ? { ...column, description } : column;
    }),
    hasHeader: metadata.text!.headerLine !== null,
    mayBeOneColumn: metadata.text!.mayBeOneColumn,
    notices: [
      ...createEncodingNotices(body, metadata),
      ...notices,
      ...createSummaryNotices(metadata, metadata.summaryRows!),
      ...built.flatMap(([, columnNotices]) => columnNotices),
    ],
  };
}
