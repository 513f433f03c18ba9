<script setup lang="ts">
import { Columns3, Download, Eye, EyeOff } from '@lucide/vue';
import { computed, shallowRef, useTemplateRef } from 'vue';
import { formatQuantity, formatCount } from '#shared/base/format';
import type { TableSummary } from '#shared/engine/queries/data';
import AppButton from '../../components/AppButton.vue';
import AppMenu, { type MenuItem } from '../../components/AppMenu.vue';
import CheckField from '../../components/fields/CheckField.vue';
import NumberField from '../../components/fields/NumberField.vue';
import { runCommand } from '../../state/commands';
import { selectedRow } from '../../state/workspace/workspace';
import DataGrid from './grid/DataGrid.vue';
import { setRowsExcluded } from '../../state/workspace/exclusion';
import { editDefinition } from '../../expressions/dialog-state';
import { getWidthScale, gridSort, setGridSort, setWidthScale } from './grid/grid-settings';
import { editLevels } from './levels/dialog-state';
import DefinitionControls from '../../expressions/DefinitionControls.vue';

const props = defineProps<{ table: TableSummary }>();

const MAX_MENU_ROWS = 12;
const WIDTH_STEP = 0.5;
const grid = useTemplateRef('grid');
const withSummaries = shallowRef(window.innerHeight > 500);
const row = computed(() =>
  selectedRow.value !== null && selectedRow.value < props.table.rowCount ? selectedRow.value : null,
);
const isExcluded = computed(() => props.table.excludedRows.includes(row.value ?? -1));
const reason = computed(() => props.table.exclusionReasons?.[row.value ?? -1]);

const rowNumber = computed({
  get: () => (row.value === null ? undefined : row.value + 1),
  set: (number) => (selectedRow.value = number === undefined ? null : number - 1),
});

const excludedItems = computed((): MenuItem[] => {
  const { excludedRows, exclusionReasons } = props.table;
  const createRowItem = (excluded: number): MenuItem => ({
    label: [`Go to row ${formatCount(excluded + 1)}`, exclusionReasons?.[excluded]]
      .filter(Boolean)
      .join(': '),
    run: () => ((selectedRow.value = excluded), grid.value?.focus()),
  });
  const restoreAllRows = (): void => (grid.value?.focus(), setRowsExcluded(excludedRows, false));
  return [
    ...excludedRows.slice(0, MAX_MENU_ROWS).map(createRowItem),
    { label: 'Restore all', startsGroup: true, run: restoreAllRows },
  ];
});

const columnItems = computed((): MenuItem[] => {
  const index = grid.value?.activeColumn ?? 0;
  const { name, kind, definition } = props.table.columns[index];
  const sortBy = (isDescending: boolean) => (): void => setGridSort({ column: index, isDescending });
  const resize = (change: number) => (): void => setWidthScale(index, getWidthScale(index) + change);
  return [
    { label: `Rename ${name}`, run: () => grid.value!.renameColumn() },
    {
      label: kind === 'category' ? 'Label, order or merge levels…' : 'Make categories…',
      run: () => editLevels(name),
    },
    ...(definition ? [{ label: 'Edit the expression…', run: () => editDefinition(name) }] : []),
    { label: 'Sort ascending', startsGroup: true, run: sortBy(false) },
    { label: 'Sort descending', run: sortBy(true) },
    { label: 'Restore the file’s order', disabled: !gridSort.value, run: () => setGridSort() },
    { label: 'Select its cells', startsGroup: true, run: () => grid.value!.selectColumn() },
    { label: 'Widen', run: resize(WIDTH_STEP) },
    { label: 'Narrow', run: resize(-WIDTH_STEP) },
  ];
});

const isRangeSelected = computed(() => (grid.value?.selectedRowCount ?? 0) > 1);
function toggleExclusion(): void {
  if (isRangeSelected.value) grid.value!.setRangeExcluded(!isExcluded.value);
  else setRowsExcluded([row.value!], !isExcluded.value);
}
</script>

<template>
  <div class="row tools">
    <NumberField
      v-model="rowNumber"
      label="Go to row"
      placeholder=""
      integer
      :minimum="1"
      :maximum="table.rowCount"
    />
    <AppButton :icon="isExcluded ? Eye : EyeOff" :disabled="row === null" @click="toggleExclusion">
      {{ isExcluded ? 'Restore' : 'Exclude' }} {{ isRangeSelected ? 'rows' : 'row' }}
    </AppButton>
    <AppMenu
      v-if="table.excludedRows.length > 0"
      label="Excluded rows"
      :text="`${formatQuantity(table.excludedRows.length, 'row')} excluded`"
      :items="excludedItems"
    />
    <AppMenu label="Column" text="Column" :icon="Columns3" :items="columnItems" />
    <DefinitionControls :table />
    <AppButton :icon="Download" label="Export the table with its fit…" @click="runCommand('export-table')" />
    <CheckField v-model="withSummaries" class="summaries" label="Summaries" />
  </div>
  <DataGrid ref="grid" :table :with-summaries="withSummaries" aria-describedby="data-keys" />
  <p v-if="reason" id="data-keys" class="small">
    Row {{ formatCount(row! + 1) }} is excluded: it is {{ reason }}. Space restores it.
  </p>
  <p v-else id="data-keys" class="muted small">
    Type or paste to change cells, and Delete makes them missing. Space excludes or restores a row. Your file
    is never changed.
  </p>
</template>

<style scoped>
.tools {
  flex-wrap: wrap;
  padding: var(--space-1) 0;
}

.tools :deep(.field input) {
  width: 6.5rem;
}

.summaries {
  margin-left: auto;
}
</style>
