<script setup lang="ts">
import { EyeOff, FunnelX } from '@lucide/vue';
import { clamp, useElementSize } from '@vueuse/core';
import { computed, nextTick, useId, useTemplateRef, watch } from 'vue';
import { formatCount } from '#shared/base/format';
import { shortenLabels } from '#shared/base/shorten-labels';
import type { TableSummary } from '#shared/engine/queries/data';
import { runQuery } from '../../../state/engine/engine-client';
import { runUserAction } from '../../../state/notifications';
import { setRowsExcluded } from '../../../state/workspace/exclusion';
import { selectedRow } from '../../../state/workspace/workspace';
import CellEditor from './CellEditor.vue';
import ColumnStatistics from './ColumnStatistics.vue';
import ColumnHeading from './ColumnHeading.vue';
import { getWidthScale, gridRequest, gridSort, setWidthScale } from './grid-settings';
import { type GridCell, getNavigationTarget, HEADER_ROW } from './keyboard-navigation';
import { useCellEditing } from './use-cell-editing';
import { useColumnWindow } from './use-column-window';
import { useDragScroll } from './use-drag-scroll';
import { useRangeCommands } from './use-range-commands';
import { useRowWindow } from './use-row-window';
import { useSelection } from './use-selection';
import { useTablePage } from './use-table-page';

/** A virtualised grid: only the visible cells are rendered. A cell's `row` is its position in the sorted order. */
const props = defineProps<{ table: TableSummary; withSummaries: boolean }>();

const MAX_HEADING_LENGTH = 56;
const MAX_RENDERED_ROWS = 200;

const headings = computed(() =>
  shortenLabels(
    props.table.columns.map(({ name }) => name),
    MAX_HEADING_LENGTH,
  ),
);
const hasDescriptions = computed(() => props.table.columns.some(({ description }) => description));
const id = useId();
const scroller = useTemplateRef('scroller');
const borderBox = [undefined, { box: 'border-box' }] as const;
const { width, height } = useElementSize(scroller);
const { width: numberWidth, height: headerHeight } = useElementSize(useTemplateRef('corner'), ...borderBox);
const { width: columnWidth, height: rowHeight } = useElementSize(useTemplateRef('ruler'));

const rowCount = computed(() => props.table.rowCount);
const columnCount = computed(() => props.table.columns.length);
const visibleRowCount = computed(() =>
  Math.max(1, Math.floor((height.value - headerHeight.value) / rowHeight.value) || 0),
);
const { firstRow, scrollRange, revealRow } = useRowWindow(scroller, rowCount, visibleRowCount, rowHeight);
const viewWidth = computed(() => width.value - numberWidth.value);
const { columns, offsets, revealColumn, startResizing } = useColumnWindow(
  scroller,
  columnCount,
  viewWidth,
  columnWidth,
);
const positions = computed(() => {
  const length = Math.min(visibleRowCount.value + 1, MAX_RENDERED_ROWS, rowCount.value - firstRow.value);
  return Array.from({ length }, (_, offset) => firstRow.value + offset);
});
const page = useTablePage(() => props.table, positions, columns);
const excludedRows = computed(() => new Set(props.table.excludedRows));
const rows = computed(() =>
  positions.value.map((position) => {
    const row = page.getRow(position) ?? NaN;
    return {
      position,
      row,
      isExcluded: excludedRows.value.has(row),
      reason: props.table.exclusionReasons?.[row],
    };
  }),
);

const lastCell = computed(() => ({ row: rowCount.value - 1, column: columnCount.value - 1 }));
const { activeCell, anchorCell, range, hasRange, isInRange, selectCells } = useSelection(lastCell);
const activeRow = computed(() =>
  activeCell.value.row === HEADER_ROW ? undefined : page.getRow(activeCell.value.row),
);
const isActiveCell = (row: number, column: number): boolean =>
  row === activeCell.value.row && column === activeCell.value.column;
const getCellId = (row: number, column: number): string => `${id}-${row + 1}-${column}`;
const activeId = computed(() => {
  const { row, column } = activeCell.value;
  return columns.value.includes(column) && (row === HEADER_ROW || positions.value.includes(row))
    ? getCellId(row, column)
    : undefined;
});

const focusGrid = (): void => scroller.value?.focus({ preventScroll: true });
const { editor, startEditing } = useCellEditing(
  () => props.table,
  page,
  activeCell,
  (step) => {
    if (step) moveToCell(addStep(step));
    void nextTick(() => document.activeElement === document.body && focusGrid());
  },
);
const { clearRange, setRangeExcluded } = useRangeCommands(scroller, range, ({ top, bottom, left, right }) =>
  selectCells({ row: top, column: left }, { row: bottom, column: right }),
);

const addStep = (step: GridCell): GridCell => ({
  row: clamp(activeCell.value.row + step.row, 0, lastCell.value.row),
  column: clamp(activeCell.value.column + step.column, 0, lastCell.value.column),
});

function moveToCell(cell: GridCell, extendsRange = false): void {
  selectCells(cell, extendsRange ? anchorCell.value : cell);
  selectedRow.value = activeRow.value ?? selectedRow.value;
  if (cell.row !== HEADER_ROW) revealRow(cell.row);
  revealColumn(cell.column);
}

const drag = useDragScroll(
  ({ clientX, clientY }) => {
    const { top, left } = scroller.value!.getBoundingClientRect();
    const isAbove =
      clientY < top + headerHeight.value && firstRow.value > 0 && activeCell.value.row !== HEADER_ROW;
    return {
      row: Number(clientY > top + height.value) - Number(isAbove),
      column: Number(clientX > left + width.value) - Number(clientX < left + numberWidth.value),
    };
  },
  (step) => moveToCell(addStep(step), true),
);

function onCellPress(cell: GridCell, { shiftKey, button }: MouseEvent): void {
  focusGrid();
  moveToCell(cell, shiftKey);
  drag.onPress(button);
}

function onCellEnter(cell: GridCell): void {
  if (drag.isActive.value && (cell.row !== HEADER_ROW || firstRow.value === 0))
    selectCells(cell, anchorCell.value);
}

function onRowNumberPress(row: number, { shiftKey }: MouseEvent): void {
  focusGrid();
  selectCells({ row, column: 0 }, { ...lastCell.value, row: shiftKey ? anchorCell.value.row : row });
}

function toggleExclusion(): void {
  if (activeRow.value === undefined) return;
  const excluded = !excludedRows.value.has(activeRow.value);
  if (range.value.top < range.value.bottom) setRangeExcluded(excluded);
  else setRowsExcluded([activeRow.value], excluded);
}

function selectColumn(): void {
  selectCells({ ...activeCell.value, row: HEADER_ROW }, { ...anchorCell.value, row: lastCell.value.row });
}

function onKeyDown(event: KeyboardEvent): void {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  const next = getNavigationTarget(event, activeCell.value, lastCell.value, visibleRowCount.value);
  const isModifierDown = (ctrlKey || metaKey) && !altKey;
  if (next) moveToCell(next, shiftKey);
  else if (isModifierDown && key.toLowerCase() === 'a')
    selectCells({ row: HEADER_ROW, column: 0 }, lastCell.value);
  else if (isModifierDown && key === ' ') selectColumn();
  else if (isModifierDown || (altKey && !ctrlKey)) return;
  else if (key === 'Escape' && hasRange.value) selectCells(activeCell.value);
  else if (key === 'Delete' || key === 'Backspace') clearRange();
  else if (key === ' ') toggleExclusion();
  else if (key === 'Enter' || key === 'F2' || (key.length === 1 && activeCell.value.row !== HEADER_ROW)) {
    moveToCell(activeCell.value);
    startEditing(key.length === 1 ? key : undefined);
  } else return;
  event.preventDefault();
}

watch(activeRow, (row) => (selectedRow.value = row ?? selectedRow.value));
watch(
  () => JSON.stringify(gridSort.value),
  () => {
    selectCells({ ...activeCell.value, row: HEADER_ROW });
    revealRow(0);
  },
  { flush: 'sync' },
);

// Scrolls to a row selected elsewhere, such as in a plot, once the grid has been measured.
watch(
  [selectedRow, () => headerHeight.value > 0 && rowHeight.value > 0 && height.value > 0],
  async ([row, hasSize]) => {
    if (row === null || row === activeRow.value || !hasSize) return;
    const position = gridSort.value
      ? await runUserAction(() => runQuery('findRowPosition', { ...gridRequest.value, row }))
      : row;
    if (position === undefined || selectedRow.value !== row) return;
    selectCells({ ...activeCell.value, row: position });
    revealRow(position, 'centre');
  },
  { flush: 'post' },
);

defineExpose({
  activeColumn: computed(() => activeCell.value.column),
  selectedRowCount: computed(() => range.value.bottom - Math.max(0, range.value.top) + 1),
  focus: focusGrid,
  setRangeExcluded,
  selectColumn: () => (focusGrid(), selectColumn()),
  renameColumn(): void {
    moveToCell({ ...activeCell.value, row: HEADER_ROW });
    startEditing();
  },
});
</script>

<template>
  <div
    ref="scroller"
    class="grid"
    :class="{ 'has-range': hasRange }"
    role="grid"
    tabindex="0"
    aria-multiselectable="true"
    :aria-label="table.name"
    :aria-rowcount="rowCount + 1"
    :aria-colcount="columnCount + 1"
    :aria-activedescendant="activeId"
    :style="{
      '--total-width': offsets.at(-1),
      '--first-offset': offsets[columns[0] ?? 0],
      '--digits': formatCount(rowCount).length,
    }"
    @keydown="onKeyDown"
  >
    <div ref="ruler" class="ruler" />
    <div class="pane">
      <div class="header" role="row" aria-rowindex="1">
        <div ref="corner" class="row-number" role="columnheader" aria-colindex="1">Row</div>
        <div
          v-for="column in columns"
          :id="getCellId(HEADER_ROW, column)"
          :key="column"
          class="cell"
          :class="{ active: isActiveCell(HEADER_ROW, column) }"
          :style="{ '--width-scale': getWidthScale(column) }"
          role="columnheader"
          :aria-colindex="column + 2"
          :aria-selected="hasRange ? isInRange(HEADER_ROW, column) : undefined"
          :aria-sort="
            gridSort?.column !== column ? undefined : gridSort.isDescending ? 'descending' : 'ascending'
          "
          @mousedown.prevent="onCellPress({ row: HEADER_ROW, column }, $event)"
          @mouseenter="onCellEnter({ row: HEADER_ROW, column })"
          @dblclick="startEditing()"
        >
          <ColumnHeading
            :column="table.columns[column]"
            :index="column"
            :label="headings[column]"
            :with-description="hasDescriptions"
          />
          <ColumnStatistics
            v-if="withSummaries"
            :column="table.columns[column]"
            :summary="page.getSummary(column)"
          />
          <CellEditor v-if="editor && isActiveCell(HEADER_ROW, column)" v-bind="editor" />
          <div
            class="resizer"
            title="Drag to resize; double-click to reset"
            @pointerdown="startResizing(column, $event)"
            @mousedown.stop.prevent
            @dblclick.stop="setWidthScale(column, 1)"
          />
        </div>
      </div>
      <div
        v-for="{ position, row, isExcluded, reason } in rows"
        :key="position"
        role="row"
        :class="{ excluded: isExcluded, filtered: page.isFiltered(position) }"
        :aria-rowindex="position + 2"
        :aria-selected="row === selectedRow"
      >
        <div
          class="row-number"
          role="rowheader"
          aria-colindex="1"
          :title="reason"
          @mousedown.prevent="onRowNumberPress(position, $event)"
        >
          <EyeOff v-if="isExcluded" role="img" :aria-hidden="false" aria-label="excluded" />
          <FunnelX
            v-else-if="page.isFiltered(position)"
            role="img"
            :aria-hidden="false"
            aria-label="filtered or held out"
          />
          {{ Number.isNaN(row) ? '…' : formatCount(row + 1) }}
        </div>
        <div
          v-for="column in columns"
          :id="getCellId(position, column)"
          :key="column"
          class="cell"
          :class="[table.columns[column].kind, { active: isActiveCell(position, column) }]"
          :style="{ '--width-scale': getWidthScale(column) }"
          role="gridcell"
          :aria-colindex="column + 2"
          :aria-selected="hasRange ? isInRange(position, column) : undefined"
          :title="page.getCell(position, column)?.text"
          @mousedown.prevent="onCellPress({ row: position, column }, $event)"
          @mouseenter="onCellEnter({ row: position, column })"
          @dblclick="startEditing()"
        >
          <CellEditor v-if="editor && isActiveCell(position, column)" v-bind="editor" />
          <span v-else-if="page.getCell(position, column)?.text === ''" class="missing small">missing</span>
          <span v-else class="truncate" :class="{ invalid: page.getCell(position, column)?.isInvalid }">{{
            page.getCell(position, column)?.formatted
          }}</span>
        </div>
        <div v-if="reason" class="reason muted small truncate" aria-hidden="true">Excluded: {{ reason }}</div>
      </div>
    </div>
    <div :style="{ height: `${scrollRange}px` }" />
  </div>
</template>

<style scoped src="./data-grid.css"></style>
