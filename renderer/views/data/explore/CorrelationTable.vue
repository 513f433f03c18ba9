<script setup lang="ts">
import { computed } from 'vue';
import { type Correlation, formatCorrelation } from '#shared/analysis/exploration/correlation';
import { formatCount, formatQuantity } from '#shared/base/format';
import ScrollRegion from '../../../components/ScrollRegion.vue';
import TableExport from '../../../export/TableExport.vue';

const props = defineProps<{ names: string[]; correlations: Correlation[][] }>();

const exportedTable = computed(() => ({
  header: ['Column', ...props.names],
  rows: props.correlations.map((row, i) => [props.names[i], ...row.map(({ value }) => value)]),
}));
const caption = computed(() => {
  const counts = props.correlations.flatMap((row, i) => row.slice(0, i).map(({ rowCount }) => rowCount));
  const [min, max] = [Math.min(...counts), Math.max(...counts)];
  return min === max
    ? `From ${formatQuantity(max, 'row')}.`
    : `Each pair uses the rows that have both values: ${formatCount(min)} to ${formatCount(max)}.`;
});

const getTint = (value: number): string =>
  `color-mix(in srgb, var(${value < 0 ? '--danger' : '--accent'}) ${42 * Math.abs(value)}%, transparent)`;
</script>

<template>
  <div class="row">
    <p class="muted small">{{ caption }}</p>
    <TableExport name="correlations" :table="exportedTable" />
  </div>
  <ScrollRegion label="Correlations">
    <table class="figures" :class="{ large: names.length <= 7 }">
      <thead>
        <tr>
          <td />
          <th v-for="name in names" :key="name" scope="col">{{ name }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(row, i) in correlations" :key="i">
          <th scope="row">{{ names[i] }}</th>
          <td
            v-for="({ value, rowCount }, j) in row"
            :key="j"
            :class="{ muted: i === j }"
            :title="`${names[i]} and ${names[j]}, ${formatQuantity(rowCount, 'row')}`"
            :style="{ background: getTint(i === j ? 0 : (value ?? 0)) }"
          >
            {{ formatCorrelation(value) }}
          </td>
        </tr>
      </tbody>
    </table>
  </ScrollRegion>
</template>

<style scoped>
table {
  width: auto;
}

:is(td, thead th) {
  min-width: 3.9rem;
  text-align: center;
}

tbody td {
  border: 2px solid var(--surface);
}

th,
thead td {
  border: 0;
}

.large {
  font-size: var(--text-large);

  td {
    min-width: 7rem;
    height: 3.6rem;
  }

  thead th {
    font-size: 1rem;
  }
}
</style>
