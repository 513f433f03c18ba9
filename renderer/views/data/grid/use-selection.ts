import { computed, type ComputedRef, type Ref, shallowRef } from 'vue';
import type { CellRange } from '#shared/table/grid/range-edits';
import { type GridCell, HEADER_ROW } from './keyboard-navigation';

export interface GridSelection {
  /** The cell that keys move and edit. It is one corner of `range`. */
  activeCell: ComputedRef<GridCell>;
  /** The opposite corner, which stays while the range is extended. */
  anchorCell: ComputedRef<GridCell>;
  range: ComputedRef<CellRange>;
  hasRange: ComputedRef<boolean>;
  isInRange(row: number, column: number): boolean;
  selectCells(active: GridCell, anchor?: GridCell): void;
}

/** A rectangle of cells, clamped to `lastCell`. */
export function useSelection(lastCell: Readonly<Ref<GridCell>>): GridSelection {
  const origin = { row: HEADER_ROW, column: 0 };
  const corners = shallowRef([origin, origin]);
  const [activeCell, anchorCell] = [0, 1].map((index) =>
    computed(() => ({
      row: Math.min(corners.value[index].row, lastCell.value.row),
      column: Math.min(corners.value[index].column, lastCell.value.column),
    })),
  );
  const range = computed(() => {
    const [first, second] = [activeCell.value, anchorCell.value];
    return {
      top: Math.min(first.row, second.row),
      bottom: Math.max(first.row, second.row),
      left: Math.min(first.column, second.column),
      right: Math.max(first.column, second.column),
    };
  });
  return {
    activeCell,
    anchorCell,
    range,
    hasRange: computed(() => range.value.top < range.value.bottom || range.value.left < range.value.right),
    isInRange(row, column) {
      const { top, bottom, left, right } = range.value;
      return row >= top && row <= bottom && column >= left && column <= right;
    },
    selectCells: (active, anchor = active) => void (corners.value = [active, anchor]),
  };
}
