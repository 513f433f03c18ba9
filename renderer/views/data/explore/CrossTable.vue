<script setup lang="ts">
import { computed } from 'vue';
import type { CrossTabulation } from '#shared/analysis/exploration/cross-tabulation';
import { formatPercentage, formatPValue } from '#shared/analysis/inference/format-statistics';
import { formatCount, formatNumber, formatQuantity } from '#shared/base/format';
import ScrollRegion from '../../../components/ScrollRegion.vue';
import TableExport from '../../../export/TableExport.vue';

const props = defineProps<{ table: CrossTabulation }>();

/** Cochran's rule. */
const MIN_EXPECTED_COUNT = 5;

const rows = computed(() => {
  const { rowLabels, counts, rowTotals, columnTotals, total } = props.table;
  return [
    ...rowLabels.map((label, i) => ({ label, counts: counts[i], total: rowTotals[i] })),
    { label: 'All', counts: columnTotals, total },
  ];
});
const exportedTable = computed(() => {
  const { rowName, columnName, columnLabels } = props.table;
  return {
    header: [`${rowName} \\ ${columnName}`, ...columnLabels, 'All'],
    rows: rows.value.map(({ label, counts, total }) => [label, ...counts, total]),
  };
});
const testText = computed(() => {
  if (!props.table.test) return '';
  const { statistic, df, pValue, isCorrected, minExpected } = props.table.test;
  const caveat =
    minExpected < MIN_EXPECTED_COUNT
      ? ` An expected count is below ${MIN_EXPECTED_COUNT}, so p is approximate.`
      : '';
  const freedom = formatQuantity(df, 'degree of freedom', 'degrees of freedom');
  return `Test of independence${isCorrected ? ', with Yates’s correction' : ''}: χ² = ${formatNumber(statistic)} on ${freedom}, p ${formatPValue(pValue).replace(/^(?!<)/, '= ')}.${caveat}`;
});
</script>

<template>
  <div class="row">
    <p class="muted small">Counts of the rows that have both values, with percentages across.</p>
    <TableExport name="cross-tabulation" :table="exportedTable" />
  </div>
  <ScrollRegion label="Counts" class="counts">
    <table class="figures">
      <thead>
        <tr>
          <th rowspan="2" scope="col">{{ table.rowName }}</th>
          <th :colspan="table.columnLabels.length" scope="colgroup" class="spanning">
            {{ table.columnName }}
          </th>
          <th rowspan="2" scope="col">All</th>
        </tr>
        <tr>
          <th v-for="label in table.columnLabels" :key="label" scope="col" class="level">{{ label }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="({ label, counts, total }, i) in rows" :key="i">
          <th scope="row">{{ label }}</th>
          <td
            v-for="(count, j) in counts"
            :key="j"
            :style="{ '--fraction': i < table.counts.length && count ? count / total : 0 }"
          >
            {{ formatCount(count) }}
            <span class="small">{{ total > 0 ? `(${formatPercentage(count / total)})` : '' }}</span>
          </td>
          <td>{{ formatCount(total) }}</td>
        </tr>
      </tbody>
    </table>
  </ScrollRegion>
  <p>{{ testText }}</p>
</template>

<style scoped>
.counts {
  flex: 0 1 auto;
}

table {
  width: auto;
  font-size: var(--text-large);
}

:is(th, td) {
  padding: var(--space-2) var(--space-4);
}

thead th {
  font-size: 1rem;
  vertical-align: bottom;
}

.spanning {
  text-align: center;
}

.level {
  text-align: right;
}

td {
  background: color-mix(in srgb, var(--accent) calc(36% * var(--fraction, 0)), transparent);
}

td span {
  display: inline-block;
  min-width: 4.2em;
}

tbody tr:last-child > *,
td:last-child {
  font-weight: 600;
}
</style>
