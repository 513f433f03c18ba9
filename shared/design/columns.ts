import { formatList } from '../base/format';
import { InputError, type Fix } from '../base/notice';
import { formatIsoDate, readDate } from '../table/cells/date';
import { checkColumnProblem, type Column, type Table } from '../table/table';
import type { DesignChange, DesignSpec } from './design-spec';

/** "a, b, c and 9 more". */
export function formatShortList(items: readonly string[], maxCount = 6): string {
  return formatList(
    items.length > maxCount
      ? [...items.slice(0, maxCount - 1), `${items.length - maxCount + 1} more`]
      : items,
  );
}

/** The column with this name, or else the only one that has it in another case. */
export function matchColumn(table: Table, name: string): Column | undefined {
  const exact = table.columns.find((column) => column.name === name);
  if (exact) return exact;
  const matches = table.columns.filter((column) => column.name.toLowerCase() === name.toLowerCase());
  return matches.length === 1 ? matches[0] : undefined;
}

export function findColumn(table: Table, name: string): Column {
  const column = matchColumn(table, name);
  if (column) return column;
  const names = formatShortList(
    table.columns.map((other) => other.name),
    12,
  );
  throw new InputError(
    'unknown-column',
    `${table.name} has no column named “${name}”. Its columns are ${names}.`,
  );
}

/** Finds a column, and throws if its import left an unresolved problem. */
export function findTrustedColumn(table: Table, name: string): Column {
  const column = findColumn(table, name);
  checkColumnProblem(column);
  return column;
}

/** The text of one of a column's values. */
export const formatColumnValue = ({ levels, kind }: Column, value: number): string =>
  levels ? levels[value] : kind === 'date' ? formatIsoDate(value) : String(value);

/** The value that has this text, or NaN where the column can have none. A date may also be a count of days. */
export function parseColumnValue({ levels, kind }: Column, text: string): number {
  if (!levels)
    return (kind === 'date' ? readDate(text, 'dmy') : null) ?? (text.trim() === '' ? NaN : Number(text));
  const index = levels.indexOf(text);
  return index < 0 ? NaN : index;
}

/** The first index from `start` whose value is neither `a` nor `b`, or the row count. */
function findNextOtherValue(
  values: Float64Array,
  rows: Int32Array | null,
  start: number,
  a: number,
  b: number,
): number {
  const end = (rows ?? values).length;
  for (let index = start; index < end; index++) {
    const value = values[rows ? rows[index] : index];
    // One branch, since two would each be mispredicted half the time on a binary column.
    if (+(value !== a) & +(value !== b)) return index;
  }
  return end;
}

/** The distinct values in `rows`, ascending. The search stops after `maxCount` values. */
export function listDistinctValues(
  { values, levels }: Column,
  rows: Int32Array | null,
  maxCount: number,
): number[] {
  const seen = new Set<number>();
  const targetCount = Math.min(maxCount, levels?.length ?? maxCount);
  let [recent, before] = [NaN, NaN];
  for (let index = 0; seen.size < targetCount; index++) {
    index = findNextOtherValue(values, rows, index, recent, before);
    if (index === (rows ?? values).length) break;
    const value = values[rows ? rows[index] : index];
    if (Number.isNaN(value)) continue;
    seen.add(value);
    before = recent;
    recent = value;
  }
  return [...seen].sort((a, b) => a - b);
}

const IDENTIFIER_NAME = /(^|[^a-z])(id|uuid|identifier)$|^id[^a-z]/i;
/** These can also name a measurement, so their values must ascend too. */
const COUNTER_NAME =
  /^(index|idx|row|obs|case|subject|serial|s[lr]?(?=\W*no)|record|no|nr|#)[^a-z]*(no|nr|num|number)?\.?$/i;

/** Whether a column identifies its rows: it is a label, or has an ID-like name and unique integer values. */
export function isIdentifier({ name, kind, values }: Column): boolean {
  if (kind !== 'number') return kind === 'label';
  const isCounter = COUNTER_NAME.test(name);
  if (!isCounter && !IDENTIFIER_NAME.test(name.replace(/([a-z])([A-Z])/g, '$1 $2'))) return false;
  const present = values.subarray(0, 10_000).filter((value) => !Number.isNaN(value));
  if (present.length < 3 || !present.every(Number.isInteger)) return false;
  return isCounter
    ? present.every((value, row) => row === 0 || value > present[row - 1])
    : new Set(present).size === present.length;
}

export const createRemovePredictorFix = (spec: DesignSpec, ...columns: string[]): Fix<DesignChange> => ({
  label: `Leave out ${formatShortList(columns, 3)}`,
  change: { model: { predictors: spec.predictors.filter(({ column }) => !columns.includes(column)) } },
});
