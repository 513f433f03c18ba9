import { computed, type ComputedRef, type Ref, shallowRef } from 'vue';
import type { TableSummary } from '#shared/engine/queries/data';
import { describeCellFormat, parseCell } from '#shared/table/grid/parse-cell';
import { editDefinition } from '../../../expressions/dialog-state';
import { announceMessage } from '../../../state/notifications';
import { getRowRecord } from '../../../state/workspace/row-records';
import { addEdit } from '../../../state/workspace/workspace';
import { type GridCell, HEADER_ROW } from './keyboard-navigation';
import type { TablePage } from './use-table-page';

interface CellEditorProps {
  label: string;
  text: string;
  selectAll: boolean;
  levels?: string[];
  validateText(text: string): string;
  onDone(text: string | null, step?: GridCell): void;
}

/**
 * Renames a column or changes a value. `editor` holds the props of the CellEditor while one is open.
 * @param onClose receives the step to the next cell, where a key closed the editor of a value.
 */
export function useCellEditing(
  getTable: () => TableSummary,
  page: TablePage,
  activeCell: Readonly<Ref<GridCell>>,
  onClose: (step?: GridCell) => void,
): { editor: ComputedRef<CellEditorProps | null>; startEditing(typed?: string): void } {
  const editor = shallowRef<CellEditorProps | null>(null);

  function openEditor(
    { label, text: initialText, levels, validateText }: Omit<CellEditorProps, 'selectAll' | 'onDone'>,
    typed: string | undefined,
    commit: (text: string) => void,
  ): void {
    editor.value = {
      label,
      levels,
      text: typed ?? initialText,
      selectAll: typed === undefined,
      validateText: (text) => (text === initialText ? '' : validateText(text)),
      onDone(text, step) {
        editor.value = null;
        if (text !== null && text !== initialText) commit(text);
        onClose(activeCell.value.row === HEADER_ROW ? undefined : step);
      },
    };
  }

  function startRenaming(column: string): void {
    const isNameTaken = (text: string): boolean => getTable().columns.some(({ name }) => name === text);
    const validateText = (text: string): string =>
      text === '' ? 'A column needs a name' : isNameTaken(text) ? 'Another column has that name' : '';
    openEditor({ label: `New name of ${column}`, text: column, validateText }, undefined, (name) => {
      addEdit({ kind: 'rename', column, name });
      announceMessage(`${column} is now ${name}.`);
    });
  }

  function startEditing(typed?: string): void {
    const { row: position, column: index } = activeCell.value;
    const column = getTable().columns[index];
    const { name, levels, definition } = column;
    if (position === HEADER_ROW) return startRenaming(name);
    if (definition)
      return typed
        ? announceMessage(`${name} is computed. Enter opens its expression.`)
        : editDefinition(name);
    const [row, cell] = [page.getRow(position), page.getCell(position, index)];
    if (row === undefined || !cell) return;

    const record = getRowRecord(row);
    const validateText = (text: string): string =>
      parseCell(text, column) === undefined ? `Type ${describeCellFormat(column)}` : '';
    openEditor(
      { label: `${name} in row ${row + 1}`, text: cell.text, levels, validateText },
      typed,
      (text) => {
        const value = parseCell(text, column) ?? null;
        addEdit({ kind: 'set', record, cells: [{ column: name, value }] });
        announceMessage(`${name} in row ${row + 1} is now ${value === null ? 'missing' : text}.`);
      },
    );
  }

  return { editor: computed(() => editor.value), startEditing };
}
