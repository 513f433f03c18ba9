/** Converts a decoded SPSS or Stata variable to a column. */
import { limits } from '../../base/limits';
import { InputError, type Notice } from '../../base/notice';
import { getColumnOptions } from '../column-options';
import type { ImportChange, Level } from '../data-spec';
import type { ImportMetadata } from '../import-metadata';
import type { ColumnPlan } from '../import-plan';
import { listLevelTexts, recodeColumn } from '../levels/recode';
import { sortLevels } from '../levels/sort-levels';
import { buildMatrixColumn } from '../matrices/matrix-column';
import { deduplicateNames } from '../names';
import { createColumnTypeFix, createInvalidAsMissingFix } from '../notices/fixes';
import { quoteExcerpt } from '../notices/message-parts';
import type { Column, ColumnKind } from '../table';
import { buildTextColumn } from '../text/build-column';
import { detectTextKind } from '../text/detection/plan-columns';
import type { DecodedVariable } from './decode-rows';
import type { Variable } from './labelled-file';

export interface BuiltVariable {
  column: Column;
  plan: ColumnPlan;
  notices: Notice<ImportChange>[];
}

/** Sets the user-missing values to NaN, and lists those that occur in `plan.missingTexts`. */
function maskUserMissing(
  { isUserMissing }: Variable,
  { values, texts }: DecodedVariable,
  plan: ColumnPlan,
): void {
  if (!isUserMissing) return;
  const found = new Set<number | string>();
  for (let row = 0; row < values.length; row++) {
    const value = texts ? texts[values[row]] : values[row];
    if (value === undefined || !isUserMissing(value)) continue;
    values[row] = NaN;
    if (found.size < limits.levels) found.add(value);
  }
  if (found.size > 0) plan.missingTexts = sortLevels(Array.from(found, String));
}

/** Drops the texts that no row has, or that `missingCodes` lists. */
function compactTexts(values: Float64Array, texts: string[], missingCodes: string[] = []): string[] {
  const indices = new Float64Array(texts.length).fill(-1);
  const used: string[] = [];
  for (let row = 0; row < values.length; row++) {
    const code = values[row];
    if (Number.isNaN(code)) continue;
    if (indices[code] < 0)
      indices[code] = missingCodes.includes(texts[code]) ? NaN : used.push(texts[code]) - 1;
    values[row] = indices[code];
  }
  return used;
}

/** Names the levels by their value labels, in the order of their codes. Codes with the same label stay distinct. */
function applyValueLabels(column: Column, codes: string[], { valueLabels }: Variable): Column {
  const labels = deduplicateNames(
    codes.map((code) => valueLabels?.get(column.levels ? code : Number(code))?.trim() || code),
  );
  const levels = codes.map((code, index): Level => ({ label: labels[index], values: [code] }));
  const recoded = recodeColumn(column, levels, limits.levels, () => column.values) ?? column;
  // A file of new cases may hold either the label or the code.
  const recoding = levels.map(({ label, values: [code] }) => ({
    label,
    values: labels.includes(code) ? [label] : [label, code],
  }));
  return { ...recoded, recoding };
}

function buildFromTexts(
  variable: Variable,
  { values, texts }: DecodedVariable,
  plan: ColumnPlan,
  type: ColumnKind | undefined,
  metadata: ImportMetadata,
): BuiltVariable {
  const used = compactTexts(values, texts!, plan.missingCodes);
  const scanned = {
    values,
    texts: used,
    missingCount: values.reduce((count, value) => count + Number(Number.isNaN(value)), 0),
  };
  plan.kind =
    type === 'category' || type === 'label'
      ? type
      : variable.valueLabels?.size
        ? 'category'
        : detectTextKind(scanned, new Set());
  const [column, notices] = buildTextColumn(scanned, plan, metadata);
  const isLabelled = column.kind === 'category' && variable.valueLabels?.size;
  return { column: isLabelled ? applyValueLabels(column, column.levels!, variable) : column, plan, notices };
}

/** For a string variable that the user has typed as numbers. */
function parseTexts(
  { values, texts }: DecodedVariable,
  { name, straysAsMissing, missingCodes }: ColumnPlan,
  metadata: ImportMetadata,
): void {
  const used = compactTexts(values, texts!, missingCodes);
  const invalidText = straysAsMissing ? undefined : used.find((text) => !Number.isFinite(Number(text)));
  if (invalidText !== undefined) {
    const message = `${metadata.file.name}: ${quoteExcerpt(invalidText)} in ${quoteExcerpt(name)} is not a number.`;
    throw new InputError('stray-value', message, [
      createInvalidAsMissingFix(metadata, 'Treat such values as missing', name),
      createColumnTypeFix(metadata, 'Read the column as text', name, 'label'),
    ]);
  }
  values.forEach((code, row) => (values[row] = Number(used[code])));
}

function buildFromNumbers(
  variable: Variable,
  values: Float64Array,
  plan: ColumnPlan,
  type: ColumnKind | undefined,
  metadata: ImportMetadata,
): BuiltVariable {
  const { valueLabels, toEpochDays } = variable;
  const [column, notices] = buildMatrixColumn(plan.name, values, metadata);
  const codes =
    type === 'category' || (!type && valueLabels?.size) ? listLevelTexts(column, limits.levels) : null;
  // Labels on only some values, such as the ends of a scale, leave a variable numeric.
  const isCategory =
    codes?.length && (type === 'category' || codes.every((code) => valueLabels!.has(Number(code))));
  if (isCategory)
    return {
      column: applyValueLabels(column, codes, variable),
      plan: { ...plan, kind: 'category' },
      notices: [],
    };
  if (type === 'category' && !codes) {
    const message = `${quoteExcerpt(plan.name)} has more different values than the limit of ${limits.levels} levels of a category.`;
    const fixes = [createColumnTypeFix(metadata, 'Use it as a number', plan.name, 'number')];
    column.problem = { code: 'too-many-levels', severity: 'error', message, fixes };
  }
  const kind = type === 'label' ? type : toEpochDays && type !== 'number' ? 'date' : 'number';
  if (toEpochDays) values.forEach((value, row) => (values[row] = toEpochDays(value)));
  return { column: { ...column, kind }, plan: { ...plan, kind }, notices };
}

/** Takes ownership of `decoded`. Its kind is the stored plan's, else the user's, else detected. */
export function buildVariableColumn(
  variable: Variable,
  decoded: DecodedVariable,
  field: number,
  metadata: ImportMetadata,
): BuiltVariable {
  const { name, description } = variable;
  const stored = metadata.plan?.columns[field];
  const { type: userType, straysAsMissing, missingCodes } = getColumnOptions(name, metadata);
  const { similarLevels } = metadata.options;
  const plan: ColumnPlan = {
    name,
    kind: 'number',
    field,
    straysAsMissing,
    missingCodes,
    similarLevels,
    ...stored,
  };
  const type = stored?.kind ?? userType;
  maskUserMissing(variable, decoded, plan);
  if (decoded.texts && type === 'number') parseTexts(decoded, plan, metadata);
  const built =
    decoded.texts && type !== 'number'
      ? buildFromTexts(variable, decoded, plan, type, metadata)
      : buildFromNumbers(variable, decoded.values, plan, type, metadata);
  if (description) built.column.description = description;
  return built;
}
