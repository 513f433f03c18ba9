import type { Column } from '../table';

const [MIN_CODE_COUNT, MAX_CODE_COUNT] = [3, 7];
const MIN_ROWS_PER_CODE = 3;
/** An edit copies only the columns that it changes, so the others are scanned once. */
const results = new WeakMap<Float64Array, boolean>();

/** Whether a column of numbers holds just a few consecutive integers from 0 or 1, each many times. */
export function isCodedColumn(column: Column): boolean {
  const { kind, values, definition, problem } = column;
  if (kind !== 'number' || definition || problem) return false;
  if (!results.has(values)) results.set(values, hasCodeValues(column));
  return results.get(values)!;
}

function hasCodeValues({ values, missingCount }: Column): boolean {
  let codeBits = 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value === (value & MAX_CODE_COUNT)) codeBits |= 1 << value;
    else if (!Number.isNaN(value)) return false;
  }
  const codeCount = Math.log2((codeBits & 1 ? codeBits : codeBits >> 1) + 1);
  return (
    Number.isInteger(codeCount) &&
    codeCount >= MIN_CODE_COUNT &&
    codeCount <= MAX_CODE_COUNT &&
    values.length - missingCount >= MIN_ROWS_PER_CODE * codeCount
  );
}
