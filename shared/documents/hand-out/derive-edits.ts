import type { TaskContext } from '../../base/task-context';
import type { EditedCell, Edit } from '../../table/data-spec';
import { RowIndex } from '../../table/edits/row-index';
import { type Column, getCellValue, type Table } from '../../table/table';

const ROWS_PER_CHECKPOINT = 5000;

/**
 * The edits that transform `base` into `target`, which has the same columns in the same order. `findTargetRow` maps
 * a row of `base` to a row of `target`, or to −1. Rows that exist only in `target` are appended.
 */
export async function deriveEdits(
  base: Table,
  target: Table,
  findTargetRow: (baseRow: number) => number,
  context: TaskContext,
): Promise<Edit[]> {
  const edits = deriveLevelOrders(base.columns, target.columns);
  const baseIndex = new RowIndex(base, []);
  /** By row of `target`; 0 until the row has a record. */
  const records = new Int32Array(target.rowCount);
  const getCells = (row: number, isIncluded: (index: number) => boolean): EditedCell[] =>
    target.columns.flatMap((column, index) =>
      isIncluded(index) ? { column: base.columns[index].name, value: getCellValue(column, row) ?? null } : [],
    );

  for (let baseRow = 0; baseRow < base.rowCount; baseRow++) {
    if (baseRow % ROWS_PER_CHECKPOINT === 0)
      await context.checkpoint(`Checking ${base.name}`, baseRow / base.rowCount);
    const [row, record] = [findTargetRow(baseRow), baseIndex.getRecord(baseRow)];
    const isDifferent = (index: number): boolean =>
      getCellValue(base.columns[index], baseRow) !== getCellValue(target.columns[index], row);
    const cells =
      row >= 0 && base.columns.some((_, index) => isDifferent(index)) ? getCells(row, isDifferent) : [];
    if (row < 0) edits.push({ kind: 'delete', record });
    else {
      records[row] = record;
      if (cells.length > 0) edits.push({ kind: 'set', record, cells });
    }
  }
  let addedCount = 0;
  for (let row = 0; row < target.rowCount; row++) {
    if (records[row] !== 0) continue;
    records[row] = -++addedCount;
    edits.push({ kind: 'add', cells: getCells(row, () => true).filter(({ value }) => value !== null) });
  }
  for (const row of target.excludedRows)
    edits.push({ kind: 'exclude', record: records[row], excluded: true });
  return [...edits, ...deriveRenames(base.columns, target.columns)];
}

/** A CSV source does not hold the order of its levels. */
const deriveLevelOrders = (from: Column[], to: Column[]): Edit[] =>
  from.flatMap(({ name, kind, levels = [] }, index) => {
    const ordered =
      kind === 'category' ? (to[index].levels?.filter((level) => levels.includes(level)) ?? []) : [];
    if (ordered.every((level, position) => level === levels[position])) return [];
    return { kind: 'levels', column: name, levels: ordered.map((label) => ({ label, values: [label] })) };
  });

/** Renames through temporary names, since two columns may have swapped names. */
function deriveRenames(from: Column[], to: Column[]): Edit[] {
  const renamed = [...from.keys()].filter((index) => from[index].name !== to[index].name);
  return [
    ...renamed.map((index): Edit => ({ kind: 'rename', column: from[index].name, name: `\0${index}` })),
    ...renamed.map((index): Edit => ({ kind: 'rename', column: `\0${index}`, name: to[index].name })),
  ];
}
