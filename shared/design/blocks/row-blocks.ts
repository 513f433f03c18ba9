import type { TaskContext } from '../../base/task-context';
import type { Table } from '../../table/table';
import type { DesignInfo } from '../design-info';
import { Block, getBlockRowCount } from './block';
import { createIdentityFrame, isWeighted, createTableSource, type RowSource } from './row-source';
import { createCaseTable } from '../derived-columns';

/** Consecutive rows of a design, in the data's own units. Its arrays are reused for the next block. */
export interface RowBlock {
  /** The design row that comes first. */
  start: number;
  count: number;
  /** One array per term. */
  terms: Float64Array[];
  /** Coded: for two classes, the proportion of successes. */
  response: Float64Array;
  /** The row's weight times its trials; null where all are 1. */
  weights: Float64Array | null;
  offset: Float64Array | null;
}

interface DesignRows extends Pick<RowSource, 'rows' | 'rowCount'> {
  recipe: DesignInfo;
  table: Table;
  /** Null for cases that have no response. */
  outcome?: null;
}

/** Returns the function that reads up to `capacity` rows, into the same arrays each time. */
export function createRowReader(
  { recipe, table, rows, outcome }: DesignRows,
  capacity: number,
  frame = createIdentityFrame(recipe),
): (start: number, count: number) => RowBlock {
  const block = new Block(createTableSource(recipe, frame, table, rows, outcome));
  const { offset } = block.source;
  const offsetSlot = offset ? block.getSlot(offset.slot) : block.ones;
  const slots = [
    ...recipe.terms.map((_, term) => block.getSlot(term)),
    offsetSlot,
    block.response,
    block.weights,
  ];
  const arrays = slots.map(() => new Float64Array(capacity));
  return (start, count) => {
    block.forEach(start, start + count, (first) =>
      slots.forEach((slot, index) => arrays[index].set(block.view(slot), first - start)),
    );
    const columns = count < capacity ? arrays.map((array) => array.slice(0, count)) : arrays;
    return {
      start,
      count,
      terms: columns.slice(0, -3),
      offset: offset ? columns.at(-3)! : null,
      response: columns.at(-2)!,
      weights: isWeighted(block.source) ? columns.at(-1)! : null,
    };
  };
}

/** Up to `count` rows of the design, in newly allocated arrays. */
export function readRows(design: DesignRows, start: number, count: number): RowBlock {
  const available = Math.max(0, Math.min(count, design.rowCount - start));
  return createRowReader(design, available)(start, available);
}

/** Visits every row of the design, in order, on this thread. */
export async function forEachBlock(
  design: DesignRows,
  context: TaskContext,
  visit: (block: RowBlock) => void,
  label = 'Reading the rows',
): Promise<void> {
  const { rowCount } = design;
  const capacity = Math.min(rowCount, getBlockRowCount({ termCount: design.recipe.terms.length }));
  const read = createRowReader(design, capacity);
  for (let start = 0; start < rowCount; start += capacity) {
    visit(read(start, Math.min(capacity, rowCount - start)));
    await context.checkpoint(label, start / rowCount);
  }
}

/** Each term and the offset for one case, in the data's units. A category's value indexes its levels. */
export function evaluateTerms(recipe: DesignInfo, values: number[]): { terms: number[]; offset: number } {
  const table = createCaseTable(
    recipe,
    values.map((value) => Float64Array.of(value)),
    1,
  );
  const block = new Block(createTableSource(recipe, createIdentityFrame(recipe), table, null, null));
  block.forEach(0, 1, () => {});
  const readSlot = (slot: number): number => block.view(block.getSlot(slot))[0];
  const { offset } = block.source;
  return { terms: recipe.terms.map((_, term) => readSlot(term)), offset: offset ? readSlot(offset.slot) : 0 };
}
