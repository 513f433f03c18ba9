<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue';
import { type InflationFactor, LARGE_INFLATION_FACTOR } from '#shared/analysis/diagnostics/inflation-factor';
import { formatNumber } from '#shared/base/format';
import { createInflationTable } from '#shared/documents/tables/statistics';
import AppCard from '../../components/AppCard.vue';
import { useIncrementalList } from '../../components/use-incremental-list';
import TableExport from '../../export/TableExport.vue';

const props = defineProps<{ inflation: InflationFactor[] }>();
const visibleRows = useIncrementalList(() => props.inflation);
</script>

<template>
  <AppCard title="Collinearity">
    <template #actions>
      <TableExport name="variance inflation" :table="() => createInflationTable(inflation)" />
    </template>
    <p class="muted small">
      The variance inflation factor is 1 for a term unrelated to the others. Above
      {{ LARGE_INFLATION_FACTOR }}, its effect is hard to tell from theirs, though predictions do not suffer.
    </p>
    <table class="figures small">
      <thead>
        <tr>
          <th scope="col">Term</th>
          <th scope="col">VIF</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="({ label, factor }, index) in visibleRows" :key="index">
          <th scope="row">{{ label }}</th>
          <td :class="{ high: factor > LARGE_INFLATION_FACTOR }">
            <TriangleAlert
              v-if="factor > LARGE_INFLATION_FACTOR"
              role="img"
              aria-label="High"
              :aria-hidden="false"
            />
            {{ formatNumber(factor, 3) }}
          </td>
        </tr>
      </tbody>
    </table>
  </AppCard>
</template>

<style scoped>
th {
  overflow-wrap: anywhere;
  white-space: normal;
}

.high {
  color: var(--warning);
  font-weight: 600;

  svg {
    vertical-align: -0.2em;
  }
}
</style>
