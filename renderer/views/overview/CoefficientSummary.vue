<script setup lang="ts">
import { computed } from 'vue';
import { getInferenceSettings } from '#shared/analysis/statistics-settings';
import { createCoefficientSummary, exportCoefficients } from '#shared/documents/tables/coefficients';
import AppCard from '../../components/AppCard.vue';
import QueryResult from '../../components/QueryResult.vue';
import TableExport from '../../export/TableExport.vue';
import { useQuery } from '../../state/engine/use-query';
import { modelRequest, workspace } from '../../state/workspace/workspace';
import ResultTableView from '../comparison/ResultTableView.vue';
import SelectionCaveat from '../comparison/SelectionCaveat.vue';
import IntervalOptions from '../statistics/IntervalOptions.vue';

const query = useQuery('getInference', () => ({
  ...modelRequest.value,
  ...getInferenceSettings(workspace.value.statistics),
}));
const inference = query.data;
const table = computed(() => inference.value && createCoefficientSummary(inference.value));
</script>

<template>
  <AppCard title="Coefficients" class="summary">
    <template v-if="inference" #actions>
      <IntervalOptions />
      <TableExport name="coefficients" :table="() => exportCoefficients(inference!)" />
    </template>
    <QueryResult :query>
      <SelectionCaveat />
      <ResultTableView v-if="table" :table />
    </QueryResult>
  </AppCard>
</template>

<style scoped>
.summary :deep(table th) {
  overflow-wrap: normal;
  white-space: normal;
}

.summary :deep(table :is(th, td)) {
  padding-inline: var(--space-1);
}
</style>
