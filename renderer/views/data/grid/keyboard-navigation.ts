import { clamp } from '@vueuse/core';

/** The header is row −1. */
export interface GridCell {
  row: number;
  column: number;
}

export const HEADER_ROW = -1;

/** Returns the cell that a navigation key moves to, per the ARIA Authoring Practices; null for any other key. */
export function getNavigationTarget(
  { key, ctrlKey, metaKey }: KeyboardEvent,
  { row, column }: GridCell,
  lastCell: GridCell,
  pageRowCount: number,
): GridCell | null {
  const isModifierDown = ctrlKey || metaKey;
  const targets: Record<string, [number, number]> = {
    ArrowUp: [isModifierDown ? 0 : row - 1, column],
    ArrowDown: [isModifierDown ? lastCell.row : row + 1, column],
    ArrowLeft: [row, isModifierDown ? 0 : column - 1],
    ArrowRight: [row, isModifierDown ? lastCell.column : column + 1],
    PageUp: [Math.max(0, row - pageRowCount), column],
    PageDown: [row + pageRowCount, column],
    Home: [isModifierDown ? 0 : row, 0],
    End: [isModifierDown ? lastCell.row : row, lastCell.column],
  };
  const target = targets[key];
  return target
    ? { row: clamp(target[0], HEADER_ROW, lastCell.row), column: clamp(target[1], 0, lastCell.column) }
    : null;
}
