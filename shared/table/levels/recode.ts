/** Labels, orders and merges the levels of a column. */
import { formatCellText } from '../cells/format-cell-text';
import type { Level } from '../data-spec';
import type { Column } from '../table';

/** The texts of a column's levels, or of its distinct values in ascending order. Null above `maxCount`. */
export function listLevelTexts(column: Column, maxCount: number): string[] | null {
  return (column.levels ?? []).length > maxCount
    ? null
    : (column.levels ?? indexValues(column, maxCount)?.texts ?? null);
}

function indexValues(column: Column, maxCount: number): { keys: number[]; texts: string[] } | null {
  const { values } = column;
  const distinct = new Set<number>();
  for (let row = 0; row < values.length; row++)
    if (values[row] === values[row] && distinct.add(values[row]).size > maxCount) return null;
  const keys = Float64Array.from(distinct).sort();
  return {
    keys: [...keys],
    texts: Array.from(keys, (_, row) => formatCellText({ ...column, values: keys }, row)),
  };
}

/** The label of each value in `levels`; any other text maps to itself. */
export function createLabelMapper(levels: Level[]): (text: string) => string {
  const labels = new Map(levels.flatMap(({ label, values }) => values.map((value) => [value, label])));
  return (text) => labels.get(text) ?? text;
}

/**
 * `column` as a category with `levels`, followed by those of its own that `levels` does not list. The values are
 * written to `getTarget()`, which may be the column's own. Null where it has more than `maxCount` distinct values, or none
 * of those listed.
 */
export function recodeColumn(
  column: Column,
  levels: Level[],
  maxCount: number,
  getTarget: () => Float64Array,
): Column | null {
  const numeric = column.levels ? null : indexValues(column, maxCount);
  const texts = column.levels ?? numeric?.texts;
  if (!texts || texts.length > maxCount) return null;
  const listed = new Set(levels.flatMap(({ values }) => values));
  if (!texts.some((text) => listed.has(text))) return null;

  const getLabel = createLabelMapper(levels);
  const labels = [...new Set([...levels.map(({ label }) => label), ...texts.map(getLabel)])];
  const indexByLabel = new Map(labels.map((label, index) => [label, index]));
  const indices = texts.map((text) => indexByLabel.get(getLabel(text))!);
  const indexByValue = numeric && new Map(numeric.keys.map((key, position) => [key, indices[position]]));
  const [source, values] = [column.values, getTarget()];
  for (let row = 0; row < source.length; row++) {
    const value = source[row];
    values[row] = value !== value ? NaN : indexByValue ? indexByValue.get(value)! : indices[value];
  }

  const recoding = labels.map((label): Level => ({ label, values: [] }));
  texts.forEach((text, position) =>
    recoding[indices[position]].values.push(...(column.recoding?.[position].values ?? [text])),
  );
  return { ...column, kind: 'category', values, levels: labels, recoding, likelyCodes: undefined };
}

/** Whether `recoding` changes the text of some level, and not only their order. */
export const changesLabels = (recoding: Level[] = []): boolean =>
  recoding.some(({ label, values }) => values.some((value) => value !== label));

/** Such as "low = 1; high = 2, 3". */
export const describeRecoding = (recoding: Level[]): string =>
  recoding
    .map(({ label, values }) =>
      [label, values.filter((value) => value !== label).join(', ')].filter(Boolean).join(' = '),
    )
    .join('; ');
