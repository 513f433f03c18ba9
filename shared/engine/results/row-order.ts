import { sortIndices } from '../../analysis/diagnostics/sort-indices';
import { forEachSlice } from '../../base/for-each-slice';
import type { TaskContext } from '../../base/task-context';
import type { GridSort } from '../../table/grid/grid-settings';
import type { Column } from '../../table/table';
import type { DataRequest } from '../requests';
import type { CacheKind, Session } from '../session';
import { getTable } from './table';

export interface GridRequest extends DataRequest {
  sort?: GridSort;
}

const rowOrders: CacheKind<Int32Array> = { capacity: 1 };
const LABEL = 'Sorting the rows';

/** Shorter ranges go to the built-in sort, which cannot be cancelled. */
const MIN_RADIX_LENGTH = 2048;

/** The ascending permutation, by an MSD radix sort whose digits are three UTF-16 code units. */
async function sortTexts(texts: string[], context: TaskContext): Promise<Int32Array> {
  const order = new Int32Array(texts.length).map((_, index) => index);
  const compare = (a: number, b: number): number => (texts[a] < texts[b] ? -1 : Number(texts[a] > texts[b]));
  // 0 stands for the end of the text.
  const readUnit = (text: string, offset: number): number =>
    offset < text.length ? text.charCodeAt(offset) + 1 : 0;
  const pending: { range: Int32Array; offset: number }[] = [{ range: order, offset: 0 }];
  for (let sortedCount = 0; pending.length > 0;) {
    const { range, offset } = pending.pop()!;
    if (range.length < MIN_RADIX_LENGTH) {
      range.sort(compare);
      if ((sortedCount += range.length) % MIN_RADIX_LENGTH < range.length)
        await context.checkpoint(LABEL, null);
      continue;
    }
    const digits = new Float64Array(range.length);
    await forEachSlice(range.length, context, LABEL, (start, end) => {
      for (let i = start; i < end; i++)
        for (let k = 0; k < 3; k++) digits[i] = digits[i] * 2 ** 17 + readUnit(texts[range[i]], offset + k);
    });
    const permutation = await sortIndices(digits, context);
    range.set(permutation.map((i) => range[i]));
    for (let start = 0, end = 0; start < range.length; start = end) {
      const digit = digits[permutation[start]];
      while (end < range.length && digits[permutation[end]] === digit) end++;
      if (end - start > 1 && digit > 0)
        pending.push({ range: range.subarray(start, end), offset: offset + 3 });
    }
    await context.checkpoint(LABEL, null);
  }
  return order;
}

/** Within the limit on a call's arguments. Texts that agree so far count as equal. */
const MAX_KEY_LENGTH = 30_000;

/** Replaces the leading zeros of each run of digits by one 0 and the run's length. */
function createSortKey(text: string): string {
  const isDigit = (index: number): boolean => index < text.length && (text.charCodeAt(index) ^ 48) < 10;
  const units: number[] = [];
  for (let start = 0; start < text.length;) {
    let end = start + 1;
    if (isDigit(start)) {
      while (isDigit(end)) end++;
      while (start < end - 1 && text[start] === '0') start++;
      units.push(48, end - start);
    }
    while (start < end) units.push(text.charCodeAt(start++));
  }
  return String.fromCharCode(...units.slice(0, MAX_KEY_LENGTH));
}

/** The rank of each text, ignoring case and comparing runs of digits by value: "case 9" before "Case 10". */
async function rankTexts(texts: string[], context: TaskContext): Promise<Int32Array> {
  const keys: string[] = [];
  await forEachSlice(texts.length, context, LABEL, (start, end) => {
    for (let index = start; index < end; index++) keys.push(createSortKey(texts[index].toLowerCase()));
  });
  const order = await sortTexts(keys, context);
  const ranks = new Int32Array(keys.length);
  await forEachSlice(keys.length, context, LABEL, (start, end) => {
    for (let position = Math.max(1, start); position < end; position++) {
      const [index, previous] = [order[position], order[position - 1]];
      ranks[index] = keys[index] === keys[previous] ? ranks[previous] : position;
    }
  });
  return ranks;
}

/** A stable order with missing values last. A category sorts in the order of its levels. */
async function sortRows(
  { kind, levels, values }: Column,
  isDescending: boolean,
  context: TaskContext,
): Promise<Int32Array> {
  const ranks = kind === 'label' && levels && (await rankTexts(levels, context));
  const sign = isDescending ? -1 : 1;
  const keys = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    // Adding 0 makes −0 and 0 one key.
    keys[row] = Number.isNaN(value) ? Infinity : sign * (ranks ? ranks[value] : value) + 0;
  }
  return sortIndices(keys, context);
}

/** The table's row at each position of the grid. Null is the file's order. */
export async function getRowOrder(
  session: Session,
  { data, sort }: GridRequest,
  context: TaskContext,
): Promise<Int32Array | null> {
  const column = sort && (await getTable(session, data, context)).columns[sort.column];
  if (!column) return null;
  const edits = column.definition ? data.edits : data.edits.filter(({ kind }) => kind !== 'exclude');
  return session
    .getCache(rowOrders)
    .get([data.sources, edits, sort], context, (context) => sortRows(column, sort.isDescending, context));
}
