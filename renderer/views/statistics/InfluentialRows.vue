<script setup lang="ts">
import { computed } from 'vue';
import type { InfluentialRow } from '#shared/analysis/diagnostics/row-diagnostics';
import { formatCount, formatNumber } from '#shared/base/format';
import { createNotableRowTable } from '#shared/documents/tables/statistics';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import TableExport from '../../export/TableExport.vue';
import { useQuery } from '../../state/engine/use-query';
import { selectedRow, workspace } from '../../state/workspace/workspace';
import { setRowsExcluded } from '../../state/workspace/exclusion';

const props = defineProps<{ rows: InfluentialRow[] }>();

const hasInfluence = computed(() => props.rows.some(({ cooksDistance }) => cooksDistance !== null));
const { data: excluded } = useQuery('getExcludedRows', () => ({ data: workspace.value.data }));
</script>

<template>
  <AppCard v-if="rows.length > 0" :title="hasInfluence ? 'Most influential rows' : 'Largest residuals'">
    <template #actions
      ><TableExport name="notable rows" :table="() => createNotableRowTable(rows)"
    /></template>
    <table class="figures small">
      <thead>
        <tr>
          <th scope="col">Row</th>
          <th scope="col">Residual</th>
          <template v-if="hasInfluence">
            <th scope="col">Leverage</th>
            <th scope="col">Cook</th>
          </template>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ row, residual, leverage, cooksDistance } in rows" :key="row">
          <th scope="row">
            <AppButton
              small
              :variant="row === selectedRow ? 'primary' : undefined"
              :label="`Select row ${formatCount(row + 1)}`"
              :aria-pressed="row === selectedRow"
              @click="selectedRow = row"
            >
              {{ formatCount(row + 1) }}
            </AppButton>
          </th>
          <td>{{ formatNumber(residual, 3) }}</td>
          <template v-if="hasInfluence">
            <td>{{ formatNumber(leverage, 2) }}</td>
            <td>{{ formatNumber(cooksDistance, 2) }}</td>
          </template>
        </tr>
      </tbody>
    </table>
  </AppCard>
  <AppCard v-if="excluded?.length" title="Excluded rows">
    <div class="excluded row">
      <AppButton v-for="row in excluded" :key="row" small @click="setRowsExcluded([row], false)">
        Restore row {{ formatCount(row + 1) }}
      </AppButton>
    </div>
  </AppCard>
</template>

<style scoped>
.card {
  flex: none;
}

th,
td {
  padding: 0.15rem var(--space-1);
}

.excluded {
  flex-wrap: wrap;
  padding-bottom: var(--space-1);
}
</style>
