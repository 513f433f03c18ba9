/** Converts a scanned field to the column that its plan describes, with its notices. */
import { formatCount } from '../../base/format';
import { limits } from '../../base/limits';
import type { Notice } from '../../base/notice';
import { findCellProblem } from '../notices/cell-problems';
import { getColumnOptions } from '../column-options';
import { formatSourceLocation, quoteExcerpt } from '../notices/message-parts';
import type { ImportChange } from '../data-spec';
import { createColumnTypeFix } from '../notices/fixes';
import type { ColumnPlan } from '../import-plan';
import { maskMissingCodes, flagLikelyCodes } from '../missing-codes';
import type { ImportMetadata } from '../import-metadata';
import { maskRows, type Column } from '../table';
import type { ScannedColumn } from './column-store';
import { buildLevels } from './build-levels';

type BuiltColumn = [Column, Notice<ImportChange>[]];

/** One decimal number, with some mark or word. Versions, addresses and coordinates have further points or commas. */
const MARKED_NUMBER = /^[^\p{L}\d]{0,2}\d*[.,]\d+([^.,\d][^.,]*| ?± ?[\d.,]+)?$/u;

const findExtremes = (values: Float64Array): number[] => [
  values.reduce((minimum, value) => (value < minimum ? value : minimum), Infinity),
  values.reduce((maximum, value) => (value > maximum ? value : maximum), -Infinity),
];

function createLostDigitsNotices(
  { name, roundedInteger: cell }: ColumnPlan,
  metadata: ImportMetadata,
): Notice<ImportChange>[] {
  if (!cell) return [];
  const message = `${formatSourceLocation(metadata, cell.line)}: ${quoteExcerpt(cell.text)} in ${quoteExcerpt(name)} has more digits than a number holds, and was rounded. The column may hold identifiers.`;
  const fixes = [
    createColumnTypeFix(metadata, 'Read the column as labels', name, 'label'),
    createColumnTypeFix(metadata, 'Use it as a number', name, 'number'),
  ];
  return [{ code: 'digits-lost', severity: 'warning', message, fixes }];
}

function buildValueColumn(
  scanned: ScannedColumn,
  plan: ColumnPlan,
  summaryRows: number[],
  metadata: ImportMetadata,
): BuiltColumn {
  const { name, kind, convention, missingCodes = [] } = plan;
  const { values, invalidCount } = scanned;
  const codeCount =
    convention?.type === 'number' ? maskMissingCodes(values, missingCodes, convention.decimal) : 0;
  const column: Column = {
    name,
    kind,
    values,
    missingCount: scanned.missingCount + invalidCount + codeCount,
  };
  const invalidCells = plan.straysAsMissing ? [] : scanned.invalidCells;
  const problem = findCellProblem(metadata, plan, invalidCells, invalidCount);
  if (invalidCells.length > 0 && invalidCells.length === invalidCount) column.invalidCells = invalidCells;
  if (problem) column.problem = problem;
  if (kind === 'number') {
    // A total would hide a code that is otherwise the minimum or the maximum.
    const observed = maskRows(values, summaryRows);
    const extremes = summaryRows.length > 0 ? findExtremes(observed) : [scanned.minimum, scanned.maximum];
    const [flagged, notices] = flagLikelyCodes(column, extremes, metadata, observed);
    return [flagged, [...createLostDigitsNotices(plan, metadata), ...notices]];
  }
  if (kind === 'date') return [column, []];
  const reason = plan.straysAsMissing ? 'has no heading or stands apart from the table' : 'numbers the rows';
  const message = `${quoteExcerpt(name)} ${reason}, so it is a label and not a predictor.`;
  const fixes = [createColumnTypeFix(metadata, 'Use it as a number', name, 'number')];
  return [column, [{ code: 'index-column', severity: 'info', message, column: name, fixes }]];
}

export function buildTextColumn(
  { values, texts, missingCount }: Pick<ScannedColumn, 'values' | 'texts' | 'missingCount'>,
  plan: ColumnPlan,
  metadata: ImportMetadata,
): BuiltColumn {
  const { name, kind } = plan;
  const label: Column = { name, kind: 'label', values, levels: texts, missingCount };
  const isPastLimit = texts.length > limits.levels;
  const pastLimit = `${quoteExcerpt(name)} has more different texts than the limit of ${formatCount(limits.levels)} levels of a category`;
  if (kind === 'category' && isPastLimit)
    return [
      { ...label, problem: { code: 'too-many-levels', severity: 'error', message: `${pastLimit}.` } },
      [],
    ];
  if (kind === 'category') return [{ ...label, kind, ...buildLevels(values, texts, plan, metadata) }, []];
  if (plan.straysAsMissing || getColumnOptions(name, metadata).type) return [label, []];

  // Measurements such as 1.5 ± 0.1 or 2.5k would otherwise leave the model as if they were names.
  const firstTexts = texts.slice(0, 100);
  const marked = firstTexts.filter((text) => MARKED_NUMBER.test(text));
  if (marked.length > firstTexts.length / 2) {
    const message = `${metadata.file.name}: column ${quoteExcerpt(name)} holds cells such as ${quoteExcerpt(marked[0])}, which are not plain numbers. Remove what stands beside each number.`;
    const fixes = [createColumnTypeFix(metadata, 'Leave the column out, as labels', name, 'label')];
    return [{ ...label, problem: { code: 'marked-numbers', severity: 'error', message, fixes } }, []];
  }
  if (!isPastLimit || texts.length === values.length - missingCount) return [label, []];
  const message = `${pastLimit}, so it is a label and not a predictor.`;
  return [label, [{ code: 'too-many-levels', severity: 'warning', message }]];
}

export function buildColumn(
  scanned: ScannedColumn,
  plan: ColumnPlan,
  summaryRows: number[],
  metadata: ImportMetadata,
): BuiltColumn {
  return plan.convention?.type === 'text'
    ? buildTextColumn(scanned, plan, metadata)
    : buildValueColumn(scanned, plan, summaryRows, metadata);
}
