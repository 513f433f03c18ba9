/** Evaluates an expression on every row of a table. */
import type { TaskContext } from '../../base/task-context';
import { sortLevels } from '../levels/sort-levels';
import type { Column } from '../table';
import { BLOCK_ROW_COUNT, BlockEvaluator } from './block-evaluator';
import { type Expression, isCall } from './expression';
import { compileProgram } from './program';

/** What an expression reads. A `Table` is one. */
export interface ColumnSet {
  rowCount: number;
  columns: Column[];
}

export const isLogical = (node: Expression): boolean =>
  isCall(node, 'I')
    ? isLogical(node.args[0])
    : isCall(node, '==', '!=', '<', '<=', '>', '>=', '&', '|', '!', '%in%', 'is.na');

/** Allocates in the same kind of memory as the columns, so that threads can share the result where they share those. */
export function allocateBuffer({ columns }: ColumnSet, byteLength: number): ArrayBuffer {
  return new ((columns[0]?.values.buffer.constructor ?? ArrayBuffer) as ArrayBufferConstructor)(byteLength);
}

export const allocateValues = (table: ColumnSet): Float64Array =>
  new Float64Array(allocateBuffer(table, 8 * table.rowCount));

/** Renumbers `values`, which index `dictionary`, by the levels that occur. Those are sorted, unless `isOrdered`. */
function renumberLevels(values: Float64Array, dictionary: string[], isOrdered: boolean): string[] {
  const isUsed = new Uint8Array(dictionary.length);
  for (let row = 0; row < values.length; row++) if (values[row] >= 0) isUsed[values[row] | 0] = 1;
  const usedLevels = dictionary.filter((_, code) => isUsed[code]);
  const levels = isOrdered ? usedLevels : sortLevels(usedLevels);
  const indices = new Map(levels.map((level, index) => [level, index]));
  const codes = Float64Array.from(dictionary, (level) => indices.get(level) ?? NaN);
  for (let row = 0; row < values.length; row++) if (values[row] >= 0) values[row] = codes[values[row] | 0];
  return levels;
}

/** Writes NaN for any other value, and returns how many there were. */
function copyFiniteValues(block: Float64Array, count: number, values: Float64Array, start: number): number {
  let missingCount = 0;
  for (let index = 0; index < count; index++) {
    // x − x is NaN unless x is finite.
    const value = (values[start + index] = block[index] + (block[index] - block[index]));
    if (value !== value) missingCount++;
  }
  return missingCount;
}

/** Row operations between checkpoints: a few milliseconds. */
const SLICE_OPERATION_COUNT = 1e6;

/** Yields the fraction of the rows that is done, after each slice. */
function* generateColumn(
  name: string,
  expression: Expression,
  table: ColumnSet,
  values: Float64Array,
): Generator<number, Column> {
  const { rowCount, columns } = table;
  const findColumn = (columnName: string): Column | undefined =>
    columns.find((column) => column.name === columnName);
  const program = compileProgram([expression], { findColumn });
  const inputs = program.columnNames.map((columnName) => findColumn(columnName)!.values);
  const evaluator = new BlockEvaluator(program, inputs, Math.max(1, Math.min(rowCount, BLOCK_ROW_COUNT)));
  const sliceBlockCount = Math.ceil(SLICE_OPERATION_COUNT / program.steps.length / evaluator.capacity);
  let missingCount = 0;
  for (let start = 0, blockCount = 1; start < rowCount; start += evaluator.capacity, blockCount++) {
    const count = Math.min(evaluator.capacity, rowCount - start);
    missingCount += copyFiniteValues(evaluator.evaluate(start, count)[0], count, values, start);
    if (blockCount % sliceBlockCount === 0) yield start / rowCount;
  }
  if (!program.outputs[0].isText) return { name, kind: 'number', values, missingCount };
  return {
    name,
    kind: 'category',
    values,
    missingCount,
    levels: renumberLevels(values, program.dictionary, isCall(expression, 'cut')),
  };
}

/**
 * An infinite result is missing, like an undefined one. `expression` must have no aggregate.
 * @param values where to write. Shared memory is garbage-collected slowly, so a temporary column should avoid it.
 */
export function computeColumn(
  name: string,
  expression: Expression,
  table: ColumnSet,
  values = allocateValues(table),
): Column {
  const slices = generateColumn(name, expression, table, values);
  for (let next = slices.next(); ; next = slices.next()) if (next.done) return next.value;
}

/** `computeColumn` with checkpoints. */
export async function computeColumnInSlices(
  name: string,
  expression: Expression,
  table: ColumnSet,
  context: TaskContext,
  values = allocateValues(table),
): Promise<Column> {
  const slices = generateColumn(name, expression, table, values);
  for (let next = slices.next(); ; next = slices.next()) {
    await context.checkpoint(name ? `Computing ${name}` : 'Filtering the rows', next.done ? 1 : next.value);
    if (next.done) return next.value;
  }
}
