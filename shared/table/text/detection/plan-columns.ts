/** Names the fields of a text table, and detects the kind of each column. */
import { limits } from '../../../base/limits';
import { isTimeOfDay } from '../../cells/date';
import { getColumnOptions } from '../../column-options';
import type { ColumnPlan } from '../../import-plan';
import { createDefaultNames, deduplicateNames } from '../../names';
import type { ImportMetadata } from '../../import-metadata';
import type { ColumnKind } from '../../table';
import type { TableLayout } from './find-layout';
import type { ResolvedField } from './resolve-conventions';

export const INDEX_NAME = /^(index|id|row|row[._ ]?names?|unnamed: 0(\.\d)?|level_0|\.\.\.1|#)$/i;

/** The name of each field, or null for one that only surplus separators made. */
export function nameFields(
  { header }: TableLayout,
  isEmpty: boolean[],
  metadata: ImportMetadata,
): (string | null)[] {
  const [first, last] = [isEmpty.indexOf(false), isEmpty.lastIndexOf(false)];
  const kept = [...isEmpty.keys()].filter((field) =>
    header ? header.names[field] || !isEmpty[field] : field >= first && field <= last,
  );
  const generated = createDefaultNames(
    kept.length,
    header && metadata.role === 'table' ? 'x' : metadata.role,
  );
  const written = kept.map((field) => header?.names[field]?.replace(/\s+/g, ' '));
  // What pandas writes for columns that have no names.
  const isNumbered =
    header?.names[0] === '' && written.slice(1).every((name, index) => name === String(index));
  const names = isNumbered
    ? ['row', ...createDefaultNames(kept.length - 1, metadata.role)]
    : deduplicateNames(
        written.map((name, index) => name || (header && index === 0 ? 'row' : generated[index])),
      );
  const nameByField = new Map(kept.map((field, index) => [field, names[index]]));
  return isEmpty.map((_, field) => nameByField.get(field) ?? null);
}

export const isEmptyField = ({ values, missingCount, missingTexts }: ResolvedField): boolean =>
  missingCount === values.length && missingTexts.join('') === '';

/** For each field, whether it holds the row names, or notes or sums beside the table. */
export function findMargins({ header }: TableLayout, fields: ResolvedField[]): boolean[] {
  const isEmpty = fields.map(isEmptyField);
  const first = isEmpty.indexOf(false);
  const emptyField = isEmpty.findIndex((empty, field) => empty && field > first && !header?.names[field]);
  return fields.map(({ values, missingCount }, field) => {
    const [isDetached, isSparse] = [emptyField >= 0 && field > emptyField, missingCount > values.length / 2];
    return (
      header !== null &&
      (header.names[field] ? isDetached && isSparse : field === 0 || isSparse || isDetached)
    );
  });
}

function isRowIndex(values: Float64Array, summaryRows: Set<number>): boolean {
  const numbers = summaryRows.size > 0 ? values.filter((_, row) => !summaryRows.has(row)) : values;
  return (
    numbers.length > 2 &&
    numbers.every((value, row) => Number.isInteger(value) && !(value <= numbers[row - 1]))
  );
}

export function detectTextKind(
  { values, texts, missingCount }: Pick<ResolvedField, 'values' | 'texts' | 'missingCount'>,
  summaryRows: Set<number>,
): ColumnKind {
  const labels = [...summaryRows].map((row) => values[row]).filter((value) => !Number.isNaN(value));
  const textCount = texts.length - new Set(labels).size;
  const isAllDifferent = textCount > 2 && textCount === values.length - missingCount - labels.length;
  return isAllDifferent || texts.length > limits.levels || texts.every(isTimeOfDay) ? 'label' : 'category';
}

export function planColumns(
  layout: TableLayout,
  fields: ResolvedField[],
  names: (string | null)[],
  summaryRows: Set<number>,
  metadata: ImportMetadata,
): ColumnPlan[] {
  const { header } = layout;
  const isMargin = findMargins(layout, fields);
  const columnCount = names.filter((name) => name !== null).length;
  return fields.flatMap((found, field): ColumnPlan | [] => {
    const name = names[field];
    if (name === null) return [];
    const { convention, missingTexts, ambiguousDate, roundedInteger } = found;
    const { type, straysAsMissing, missingCodes } = getColumnOptions(name, metadata);
    const isLabel = !type && isMargin[field];
    let kind: ColumnKind;
    if (convention.type === 'text') kind = isLabel ? 'label' : (type ?? detectTextKind(found, summaryRows));
    else if (convention.type === 'date' || type) kind = convention.type;
    else
      kind =
        isLabel || (INDEX_NAME.test(name) && columnCount > 2 && isRowIndex(found.values, summaryRows))
          ? 'label'
          : 'number';
    return {
      ...{ name, kind, field, convention, missingCodes, missingTexts, ambiguousDate, roundedInteger },
      straysAsMissing: straysAsMissing || isLabel,
      similarLevels: metadata.options.similarLevels,
      unit:
        (header?.units?.fields.length === header?.names.length && header?.units?.fields[field]) || undefined,
    };
  });
}
