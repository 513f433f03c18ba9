import { formatQuantity } from '../../base/format';
import { limits } from '../../base/limits';
import type { Notice } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import type { Threads } from '../../base/threads';
import type { EditedCell, Edit, ImportChange, Level } from '../data-spec';
import { createLabelMapper, recodeColumn } from '../levels/recode';
import { RowIndex } from './row-index';
import type { Column, Table } from '../table';
import { updateNotices } from './update-notices';
import { applyDefinitions } from '../computed/apply-definitions';
import { Definitions, isDefinitionEdit } from '../computed/definitions';

/** Edits a copy of a table. A column's values are copied on the first write. Rows are source rows until `finish`. */
class TableEditor {
  private readonly columns: Column[];
  private readonly copied = new Set<Column>();
  private readonly labelIndices = new Map<Column, Map<string, number>>();
  private readonly excluded: Set<number>;
  private readonly definitions = new Definitions();
  private nextAddedRow: number;
  private pairedResponse?: string;

  constructor(
    private readonly table: Table,
    private readonly index: RowIndex,
    private readonly threads: Threads,
  ) {
    this.columns = table.columns.map((column) => ({ ...column }));
    this.excluded = new Set(table.excludedRows);
    this.nextAddedRow = table.rowCount;
    this.pairedResponse = table.pairedResponse;
    if (index.sourceRowCount > table.rowCount)
      this.columns.forEach((column) => this.getWritableValues(column));
  }

  /** Returns whether all of `edit` applies to the table. */
  apply(edit: Edit): boolean {
    if (edit.kind === 'compute' && this.findColumn(edit.column)) return false;
    if (isDefinitionEdit(edit)) return this.definitions.apply(edit);
    if (edit.kind === 'rename') return this.rename(edit.column, edit.name);
    if (edit.kind === 'levels') return this.setLevels(edit.column, edit.levels);
    const row = edit.kind === 'add' ? this.nextAddedRow++ : this.index.findSourceRow(edit.record);
    if (row < 0) return false;
    if ('cells' in edit) return edit.cells.map((cell) => this.setCell(row, cell)).every(Boolean);
    if (edit.kind === 'exclude') this.excluded[edit.excluded ? 'add' : 'delete'](row);
    return true;
  }

  finish(context: TaskContext): Promise<Table> {
    const { table, index, columns, excluded, pairedResponse } = this;
    const isUsed = (row: number): boolean => !excluded.has(row) && index.findRow(row) >= 0;
    for (const column of columns) {
      column.invalidCells &&= column.invalidCells.filter(({ row }) => isUsed(row));
      if (index.deleted.length > 0) this.removeDeletedRows(column);
    }
    const rows = [...excluded].filter((row) => index.findRow(row) >= 0).sort((a, b) => a - b);
    const reasons = rows.map((row) => [index.findRow(row), table.exclusionReasons?.[row]]);
    const edited = {
      ...table,
      rowCount: index.sourceRowCount - index.deleted.length,
      columns,
      pairedResponse,
      excludedRows: rows.map((row) => index.findRow(row)),
      exclusionReasons: Object.fromEntries(reasons.filter(([, reason]) => reason)),
    };
    const isExcluded = (row: number): boolean => excluded.has(row) && index.findRow(row) >= 0;
    return applyDefinitions(updateNotices(table, edited, isExcluded), this.definitions, table, context);
  }

  private getWritableValues(column: Column): Float64Array {
    if (!this.copied.has(column)) {
      const values = new Float64Array(this.threads.allocate(8 * this.index.sourceRowCount));
      values.set(column.values);
      column.values = values.fill(NaN, this.table.rowCount);
      column.missingCount += values.length - this.table.rowCount;
      this.copied.add(column);
    }
    return column.values;
  }

  private findColumn(name: string): Column | undefined {
    return this.columns.find((column) => column.name === name);
  }

  private rename(oldName: string, name: string): boolean {
    const [column, other] = [oldName, name].map(
      (key) => this.findColumn(key) ?? this.definitions.findColumn(key),
    );
    if (!column || name.trim() === '' || (other ?? column) !== column) return false;
    this.definitions.renameColumn(oldName, name);
    if (this.pairedResponse === oldName) this.pairedResponse = name;
    column.name = name;
    return true;
  }

  private setCell(row: number, { column: name, value }: EditedCell): boolean {
    const column = this.findColumn(name);
    if (!column) return false;
    const number = value === null ? NaN : column.levels ? this.findLevel(column, String(value)) : value;
    if (value !== null && !Number.isFinite(number)) return false;
    const values = this.getWritableValues(column);
    column.missingCount += Number(value === null) - Number(Number.isNaN(values[row]));
    values[row] = number as number;
    column.invalidCells &&= column.invalidCells.filter((cell) => cell.row !== row);
    return true;
  }

  /** NaN where a category has no such level. A label column takes any text. */
  private findLevel(column: Column, text: string): number {
    if (column.kind !== 'label') return column.levels!.includes(text) ? column.levels!.indexOf(text) : NaN;
    let indices = this.labelIndices.get(column);
    if (!indices) {
      column.levels = [...column.levels!];
      this.labelIndices.set(column, (indices = new Map(column.levels.map((level, index) => [level, index]))));
    }
    if (!indices.has(text)) indices.set(text, column.levels!.push(text) - 1);
    return indices.get(text)!;
  }

  private setLevels(name: string, levels: Level[]): boolean {
    const [column, definition] = [this.findColumn(name), this.definitions.findColumn(name)];
    const recoded =
      column && recodeColumn(column, levels, limits.levels, () => this.getWritableValues(column));
    if (recoded) Object.assign(column, recoded);
    else if (definition) definition.recodings = [...(definition.recodings ?? []), levels];
    else return false;
    const getLabel = createLabelMapper(levels);
    this.definitions.mapReferences(
      (other) => other,
      (other, level) => (other === name ? getLabel(level) : level),
    );
    return true;
  }

  private removeDeletedRows(column: Column): void {
    const { deleted } = this.index;
    const values = this.getWritableValues(column);
    deleted.forEach((row, shift) => {
      if (Number.isNaN(values[row])) column.missingCount--;
      values.copyWithin(row - shift, row + 1, deleted[shift + 1]);
    });
    column.values = values.subarray(0, values.length - deleted.length);
  }
}

function describeInactiveEdits(count: number): Notice<ImportChange> {
  const message = `${formatQuantity(count, 'edit')} ${count === 1 ? 'does' : 'do'} not apply, because the table as it is now read lacks the line or column. Edits are kept, and apply again when that is back.`;
  return { code: 'edits-inactive', severity: 'warning', message };
}

/** An edit of a record or column that the table lacks is skipped, with a notice. */
export async function applyEdits(table: Table, edits: Edit[], context: TaskContext): Promise<Table> {
  if (edits.length === 0) return table;
  const editor = new TableEditor(table, new RowIndex(table, edits), context.threads);
  const inactiveCount = edits.filter((edit) => !editor.apply(edit)).length;
  const edited = await editor.finish(context);
  if (inactiveCount === 0) return edited;
  return { ...edited, notices: [describeInactiveEdits(inactiveCount), ...edited.notices] };
}
