import { computed, type Ref } from 'vue';
import { isDeepEqual } from '#shared/base/deep-equal';
import type { TableSummary } from '#shared/engine/queries/data';
import type { ColumnSummary } from '#shared/table/summarise-column';
import { useQuery } from '../../../state/engine/use-query';
import { workspace } from '../../../state/workspace/workspace';
import { formatColumnCells } from '../format-cells';
import { getWidthScale, gridSort } from './grid-settings';

/** A position is an index in the grid's sorted order. A result is undefined until it has been fetched. */
export interface TablePage {
  /** The table's row at `position`. */
  getRow(position: number): number | undefined;
  isFiltered(position: number): boolean;
  getCell(
    position: number,
    column: number,
  ): { text: string; formatted: string; isInvalid?: boolean } | undefined;
  getSummary(column: number): ColumnSummary | undefined;
}

/** Request ranges are aligned to these multiples, so that most scrolling needs no new request. */
const ROW_STEP = 50;
const COLUMN_STEP = 4;

/** Fetches the cells and summaries around those in view. */
export function useTablePage(
  getTable: () => TableSummary,
  positions: Readonly<Ref<number[]>>,
  columns: Readonly<Ref<number[]>>,
): TablePage {
  const range = computed(() => {
    const firstColumn = COLUMN_STEP * Math.floor((columns.value[0] ?? 0) / COLUMN_STEP);
    const columnCount = COLUMN_STEP * (Math.ceil(columns.value.length / COLUMN_STEP) + 1);
    return { data: workspace.value.data, firstColumn, columnCount };
  });
  const query = useQuery('getTableRows', () => {
    const start = ROW_STEP * Math.max(0, Math.floor((positions.value[0] ?? 0) / ROW_STEP) - 1);
    const count = ROW_STEP * (Math.ceil(positions.value.length / ROW_STEP) + 3);
    return { ...range.value, sort: gridSort.value, start, count };
  });
  const summaries = useQuery('getColumnSummaries', () => range.value);
  // A page in another order would show, and edit, the wrong rows.
  const page = computed(() =>
    isDeepEqual(query.dataRequest.value?.sort, gridSort.value) ? query.data.value : null,
  );

  const formattedColumns = computed(() => {
    const { rows = [], firstColumn = 0 } = page.value ?? {};
    return rows[0]?.map((_, offset) =>
      formatColumnCells(
        rows.map((cells) => cells[offset]),
        getTable().columns[firstColumn + offset]?.kind,
        getWidthScale(firstColumn + offset),
      ),
    );
  });
  const getRow: TablePage['getRow'] = (position) =>
    gridSort.value ? page.value?.rowIndices[position - page.value.start] : position;

  return {
    getRow,
    isFiltered: (position) => page.value?.filteredRows.includes(getRow(position)!) ?? false,
    getCell(position, column) {
      if (!page.value) return undefined;
      const { rows, start, firstColumn, invalidCells } = page.value;
      const invalid = invalidCells.find((cell) => cell.row === getRow(position) && cell.column === column);
      if (invalid) return { text: invalid.text, formatted: invalid.text, isInvalid: true };
      const text = rows[position - start]?.[column - firstColumn];
      return text === undefined
        ? undefined
        : { text, formatted: formattedColumns.value[column - firstColumn][position - start] };
    },
    getSummary: (column) => summaries.data.value?.summaries[column - summaries.data.value.firstColumn],
  };
}
