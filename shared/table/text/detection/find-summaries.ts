/** Finds totals, subtotals and rows of statistics among the scanned rows, before missing codes apply. */
import { formatQuantity, formatList } from '../../../base/format';
import { InputError } from '../../../base/notice';
import { findStatistic, isSummaryLabel, isTotalLabel } from '../../cells/summary-label';
import { getRecordNoun, quoteExcerpt } from '../../notices/message-parts';
import { createImportFix } from '../../notices/fixes';
import type { SummaryRow } from '../../import-plan';
import { createLineError } from '../../notices/read-errors';
import type { ImportMetadata } from '../../import-metadata';
import { findRow, getRecord, type RecordMap } from '../../record-map';
import type { ResolvedField } from './resolve-conventions';
import {
  getPrintedTolerance,
  proveSummary,
  type NumberColumn,
  type SummaryProof,
  type SummaryStatistic,
} from './summary-proof';

export interface SummarySource {
  fields: ResolvedField[];
  names: (string | null)[];
  /** Whether the numbers of a field are measurements, and not row numbers. */
  isMeasured: boolean[];
  records: RecordMap;
  /** The cells of a row as they are written, where it is among the first or last rows. */
  getTexts(row: number): string[] | undefined;
}

interface Candidate {
  row: number;
  /** Null for a row whose label is neither blank nor a summary's. */
  label: string | null;
  reason?: string;
}

/** Without a summary's label, a match that is more likely than this by chance proves nothing. */
const MAX_MATCH_PROBABILITY = 0.05;
/** The rows of statistics that are examined at the end of a table, and the subtotals that one total may span. */
const MAX_NEIGHBOURS = 20;
/** Keeps the time linear: proofs visit at most this many times the rows. */
const MAX_PASSES = 50;
const PERSON_HEADING =
  /name|^(nom|nombre|who|person|student|pupil|child|player|patient|employee|dog|pet)s?$/i;

/** Whether the label of `row` is a given name under a heading for persons, or a code among codes of its length. */
function isNameOrCode({ fields, names }: SummarySource, row: number, label: string): boolean {
  const isCode = (text: string): boolean => text.length === label.length && /^[A-Z]{1,3}$/.test(text);
  return fields.some(
    ({ values, texts }, field) =>
      texts[values[row]] === label &&
      ((/^M(ax|in)$/.test(label) && PERSON_HEADING.test(names[field] ?? '')) || texts.every(isCode)),
  );
}

function createNumberColumns({ fields, isMeasured, getTexts }: SummarySource): NumberColumn[] {
  return fields.flatMap(({ convention, values, minimum, maximum }, field) => {
    if (convention.type !== 'number' || !isMeasured[field] || minimum > maximum) return [];
    function getTolerance(row: number): number {
      const text = getTexts(row)?.[field];
      const hasComma = text && convention.type === 'number' && convention.decimal === 'comma';
      return getPrintedTolerance(text || String(values[row]), hasComma ? ',' : '.');
    }
    return { values, getTolerance };
  });
}

/** The rows whose label is blank or names a summary, by label. */
function groupByLabel({ fields, getTexts }: SummarySource, includesBlank: boolean): Map<string, number[]> {
  const rowCount = fields[0].values.length;
  const labels = new Map<number, string>();
  const textFields = fields.filter(({ convention }) => convention.type === 'text');
  const mayBeBlank =
    includesBlank &&
    textFields.length > 0 &&
    textFields.every(({ missingTexts }) => missingTexts.includes(''));
  for (let row = 0; mayBeBlank && row < rowCount; row++)
    if (textFields.every(({ values }) => Number.isNaN(values[row]))) labels.set(row, '');
  for (const { values, texts, summaryLabels, invalidCells } of fields) {
    for (const { row, text } of invalidCells) if (isSummaryLabel(text)) labels.set(row, text);
    for (let row = 0; summaryLabels.size > 0 && row < rowCount; row++) {
      if (!summaryLabels.has(values[row])) continue;
      // A label such as "Average" is a level where it repeats on adjacent rows, other than in a short final block.
      const isAmidRows =
        (row < rowCount - 1 && !summaryLabels.has(values[row + 1])) ||
        values[row] === values[Math.max(0, row - MAX_NEIGHBOURS)];
      if (values[row] === values[row - 1] && isAmidRows && !isTotalLabel(texts[values[row]])) {
        summaryLabels.delete(values[row]);
        labels.forEach((label, other) => label === texts[values[row]] && labels.delete(other));
      } else labels.set(row, texts[values[row]]);
    }
  }
  const groups = new Map<string, number[]>();
  for (const [row, label] of labels) (groups.get(label) ?? groups.set(label, []).get(label)!).push(row);
  // Words such as Max and SD name statistics only at the end of the table, and where no other row has them.
  for (let row = rowCount - 1; row > 0 && row >= rowCount - MAX_NEIGHBOURS; row--) {
    if (labels.get(row)) continue;
    const label = getTexts(row)?.find(findStatistic);
    const isLevel = ({ values, texts }: ResolvedField): boolean =>
      texts[values[row]] === label && values.indexOf(values[row]) < row;
    if (!label || textFields.some(isLevel)) break;
    groups.set(label, [row]);
  }
  return groups;
}

/** The rows that are the sum of those above in the first column, and the first and last rows. */
function findUnlabelledCandidates(values: Float64Array, labelledRows: Set<number>): number[] {
  const rows = [0];
  // A field, as in `computeMoments`.
  const running = { sum: 0 };
  for (let row = 0, count = 0; row < values.length - 1; row++) {
    const { sum } = running;
    const isSum = count > 2 && sum !== 0 && Math.abs(values[row] - sum) <= 1e-9 * Math.abs(sum);
    if (isSum) rows.push(row);
    if (isSum || (labelledRows.size > 0 && labelledRows.has(row))) running.sum = count = 0;
    else if (values[row]) {
      running.sum += values[row];
      count++;
    }
  }
  return [...rows, values.length - 1].filter((row) => !labelledRows.has(row));
}

/** Gives each of `candidates`, which are ascending, the reason that proves it a summary, if there is one. */
function proveCandidates(
  candidates: Candidate[],
  columns: NumberColumn[],
  source: SummarySource,
  metadata: ImportMetadata,
): void {
  const rowCount = columns[0].values.length;
  const hasLabels = source.fields.some(({ convention }) => convention.type === 'text');
  const isSummary = new Uint8Array(rowCount);
  for (const { row, label } of candidates) if (label && isSummaryLabel(label)) isSummary[row] = 1;
  // Only among several subtotals may one cover a single row.
  const minRowCount = candidates.filter(({ row }) => isSummary[row]).length > 2 ? 1 : 2;
  let mayBlankBeSummary = true;
  const starts: number[] = [];
  let remainingVisits = MAX_PASSES * (rowCount + 1000);

  function proveCandidate({ row, label }: Candidate, [start, end]: number[]): string | undefined {
    while (start < end && isSummary[start]) start++;
    while (start < end && isSummary[end - 1]) end--;
    if (end - start < minRowCount || (remainingVisits -= end - start) < 0) return undefined;
    const named = label && findStatistic(label);
    const statistics: SummaryStatistic[] = named ? [named] : label || hasLabels ? ['sum', 'mean'] : ['sum'];
    const proof = proveSummary(columns, row, { start, end, isSummary }, statistics);
    const isSignificant = ({ chance, termCount }: SummaryProof): boolean =>
      termCount >= (label === '' ? 2 : 3) &&
      chance * (row === 0 || row === rowCount - 1 ? 1 : rowCount) < MAX_MATCH_PROBABILITY;
    if (!proof || !(label || isSignificant(proof))) return undefined;
    const [first, last] = [start, end - 1].map((other) => getRecord(source.records, other));
    const noun = getRecordNoun(metadata);
    return `the ${formatList(proof.statistics)} of ${first === last ? `${noun} ${first}` : `${noun}s ${first} to ${last}`}`;
  }

  candidates.forEach((candidate, index) => {
    const { row, label } = candidate;
    // After one blank label that is a missing level, only the last row may still be a summary.
    if (label === '' && !mayBlankBeSummary && row < rowCount - 1) return;
    const nextRow = candidates.slice(index + 1, index + 3).find((other) => other.label)?.row ?? rowCount;
    const above = [...starts.slice(label ? -MAX_NEIGHBOURS : -2).reverse(), 0].map((start) => [start, row]);
    const below = label || row === 0 ? [...new Set([nextRow, rowCount])].map((end) => [row + 1, end]) : [];
    for (const range of [...above, ...below]) candidate.reason ??= proveCandidate(candidate, range);
    if (candidate.reason) isSummary[row] = 1;
    else if (label === '') mayBlankBeSummary = false;
    if (isSummary[row]) starts.push(row + 1);
  });
}

function createAmbiguityError(
  candidates: Candidate[],
  { records, getTexts }: SummarySource,
  metadata: ImportMetadata,
): InputError {
  const lines = candidates.map(({ row }) => getRecord(records, row));
  const [{ row, label, reason }] = candidates;
  const text = getTexts(row)?.filter(Boolean).join(' ') ?? label;
  const evidence = reason
    ? `holds ${reason}, which may be a coincidence`
    : `is labelled as a summary, but its numbers are not the ${findStatistic(label!) ?? 'sums or means'} of the other rows`;
  const others =
    lines.length > 1
      ? ` The same goes for ${formatQuantity(lines.length - 1, `other ${getRecordNoun(metadata)}`)}.`
      : '';
  const summaryLines = [...(metadata.options.summaryLines ?? []), ...lines];
  const detail = `: ${text ? quoteExcerpt(text) : 'this row'} ${evidence}. Is it a summary or an observation?${others}`;
  return createLineError(metadata, lines[0], 'summary-or-row', detail, [
    createImportFix(
      metadata,
      'A summary: exclude it',
      { summaryLines },
      `--summary-lines ${summaryLines.join(',')}`,
    ),
    createImportFix(metadata, 'An observation', { keepsAmbiguousRows: true }, '--keep-rows'),
  ]);
}

/** The rows to exclude. Throws an `InputError` where the arithmetic and the label of a row disagree. */
export function findSummaryRows(source: SummarySource, metadata: ImportMetadata): SummaryRow[] {
  const { summaryLines = [], dataLines = [], keepsAmbiguousRows } = metadata.options;
  const columns = createNumberColumns(source);
  const rowCount = source.fields[0].values.length;
  const declaredLines = new Set([...summaryLines, ...dataLines]);
  const getLine = (row: number): number => getRecord(source.records, row);
  const summaries: SummaryRow[] = summaryLines
    .filter((line) => findRow(source.records, line, rowCount) >= 0)
    .map((line) => ({ line, reason: 'a summary of other rows' }));
  if (columns.length === 0) return summaries;

  // The file of a pair has too few columns for the arithmetic alone to show anything.
  const isTable = metadata.role === 'table';
  const groups = [...groupByLabel(source, isTable)].map(([label, rows]) =>
    rows
      .filter((row) => columns.some(({ values }) => !Number.isNaN(values[row])))
      .map((row): Candidate => ({ row, label })),
  );
  const labelledRows = new Set(groups.flat().map(({ row }) => row));
  if (isTable)
    for (const row of findUnlabelledCandidates(columns[0].values, labelledRows))
      groups.push([{ row, label: null }]);
  proveCandidates(
    groups.flat().sort((first, second) => first.row - second.row),
    columns,
    source,
    metadata,
  );

  const ambiguous: Candidate[][] = [];
  const isIsolated = (row: number): boolean => !labelledRows.has(row - 1) && !labelledRows.has(row + 1);
  for (const all of groups) {
    const group = declaredLines.size > 0 ? all.filter(({ row }) => !declaredLines.has(getLine(row))) : all;
    if (group.length === 0) continue;
    const [{ row, label }] = group;
    if (label !== null && group.every(({ reason }) => reason))
      for (const { row, reason } of group)
        summaries.push({ line: getLine(row), reason: reason!, isProven: true });
    else if (label && (isSummaryLabel(label) || !isIsolated(row) || !isNameOrCode(source, row, label)))
      ambiguous.push(group);
    else ambiguous.push(group.filter(({ reason }) => reason));
  }
  const unresolved = ambiguous.flat().sort((first, second) => first.row - second.row);
  if (unresolved.length > 0 && !keepsAmbiguousRows) throw createAmbiguityError(unresolved, source, metadata);
  return summaries.sort((first, second) => first.line - second.line);
}
