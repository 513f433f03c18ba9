import { clamp } from '@vueuse/core';
import { computed } from 'vue';
import {
  type GridSettings,
  type GridSort,
  MAX_WIDTH_SCALE,
  MIN_WIDTH_SCALE,
} from '#shared/table/grid/grid-settings';
import { type ChangeOptions, updateWorkspace, workspace } from '../../../state/workspace/workspace';

export const gridSort = computed(() => workspace.value.grid?.sort);
export const gridRequest = computed(() => ({ data: workspace.value.data, sort: gridSort.value }));

export const getWidthScale = (column: number): number => workspace.value.grid?.widthScales?.[column] ?? 1;

function updateGrid(change: GridSettings, options?: ChangeOptions): void {
  updateWorkspace((current) => ({ ...current, grid: { ...current.grid, ...change } }), options);
}

export const setGridSort = (sort?: GridSort): void => updateGrid({ sort });

/** Steps through ascending, descending and the file's order. */
export function cycleGridSort(column: number): void {
  const sort = gridSort.value?.column === column ? gridSort.value : undefined;
  setGridSort(sort?.isDescending ? undefined : { column, isDescending: sort !== undefined });
}

export function setWidthScale(column: number, scale: number): void {
  const widthScales = {
    ...workspace.value.grid?.widthScales,
    [column]: clamp(scale, MIN_WIDTH_SCALE, MAX_WIDTH_SCALE),
  };
  updateGrid({ widthScales }, { gesture: `width-${column}` });
}
