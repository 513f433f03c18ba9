<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue';
import { formatCount, formatNumber } from '#shared/base/format';
import type { Plot } from '#shared/plots/plot';
import { createPlotTable } from '#shared/plots/plot-table';
import AppButton from '../components/AppButton.vue';
import AppDialog from '../components/AppDialog.vue';
import SelectField from '../components/fields/SelectField.vue';
import TableExport from '../export/TableExport.vue';

const props = defineProps<{ plot: Plot }>();
defineEmits<{ close: [] }>();

const PAGE_ROWS = 100;

const table = computed(() => createPlotTable(props.plot));
const series = shallowRef<string | null>(null);
const options = computed(() => [
  { value: null, label: 'All' },
  ...[...new Set(table.value.rows.map(([name]) => String(name)))].map((name) => ({
    value: name,
    label: name,
  })),
]);
const rows = computed(() =>
  table.value.rows.filter(([name]) => series.value === null || name === series.value),
);
const start = shallowRef(0);
watch(series, () => (start.value = 0));
const page = computed(() => rows.value.slice(start.value, start.value + PAGE_ROWS));
const end = computed(() => start.value + page.value.length);
</script>

<template>
  <AppDialog :title="plot.title" @close="$emit('close')">
    <p>{{ plot.summary }} {{ plot.note }}</p>
    <SelectField v-model="series" label="Series" :options />
    <div class="numbers" tabindex="0" role="group" aria-label="The numbers behind the plot">
      <table class="figures">
        <thead>
          <tr>
            <th v-for="(name, index) in table.header" :key="index" scope="col">{{ name }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="([name, ...cells], index) in page" :key="index">
            <th scope="row">{{ name }}</th>
            <td v-for="(cell, column) in cells" :key="column">
              {{ typeof cell === 'string' ? cell : formatNumber(cell, 6) }}
            </td>
          </tr>
        </tbody>
      </table>
    </div>
    <template #footer>
      <template v-if="rows.length > PAGE_ROWS">
        <span class="muted small" role="status">
          {{ formatCount(start + 1) }} to {{ formatCount(end) }} of {{ formatCount(rows.length) }}
        </span>
        <AppButton small :disabled="start === 0" @click="start -= PAGE_ROWS">Previous</AppButton>
        <AppButton small :disabled="end === rows.length" @click="start += PAGE_ROWS">Next</AppButton>
      </template>
      <TableExport :name="plot.title" :table="{ header: table.header, rows }" />
    </template>
  </AppDialog>
</template>

<style scoped>
.numbers {
  min-height: 6rem;
  overflow: auto;
}

thead th {
  position: sticky;
  top: 0;
  background: var(--surface);
}
</style>
