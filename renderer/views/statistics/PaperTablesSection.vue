<script setup lang="ts">
import { computed } from 'vue';
import { getInferenceSettings } from '#shared/analysis/statistics-settings';
import { createCrudeTable, createDescriptiveTable } from '#shared/documents/tables/paper';
import CheckField from '../../components/fields/CheckField.vue';
import SegmentedControl from '../../components/fields/SegmentedControl.vue';
import { useQuery } from '../../state/engine/use-query';
import { modelRequest, setStatistics, workspace } from '../../state/workspace/workspace';
import ResultCard from '../comparison/ResultCard.vue';
import SelectionCaveat from '../comparison/SelectionCaveat.vue';
import IntervalOptions from './IntervalOptions.vue';

const summaryOptions = [
  { value: false, label: 'Mean (SD)' },
  { value: true, label: 'Median (IQR)' },
];

const statistics = computed(() => workspace.value.statistics);
const descriptive = useQuery('getDescriptiveStatistics', () => ({
  ...modelRequest.value,
  usesMedians: statistics.value.usesMedians,
}));
const descriptiveTable = computed(
  () =>
    descriptive.data.value &&
    createDescriptiveTable(descriptive.data.value, descriptive.dataRequest.value!.model),
);
const crude = useQuery('getCrudeEstimates', () => ({
  ...modelRequest.value,
  ...getInferenceSettings(statistics.value),
}));
const crudeTable = computed(
  () => crude.data.value && createCrudeTable(crude.data.value, crude.dataRequest.value!.model),
);
</script>

<template>
  <SelectionCaveat />
  <ResultCard title="Descriptive table" :query="descriptive" :table="descriptiveTable" class="paper-table">
    <template #actions>
      <SegmentedControl
        label="Summary of numbers"
        small
        :options="summaryOptions"
        :model-value="statistics.usesMedians ?? false"
        @update:model-value="setStatistics({ usesMedians: $event })"
      />
    </template>
  </ResultCard>
  <ResultCard
    v-if="!workspace.model.equation"
    title="Crude and adjusted estimates"
    :query="crude"
    :table="crudeTable"
    class="paper-table"
  >
    <template #actions><IntervalOptions /></template>
  </ResultCard>
  <CheckField
    :label="`Put ${workspace.model.equation ? 'the table' : 'both tables'} in the report`"
    :model-value="statistics.reportsPaperTables ?? false"
    @update:model-value="setStatistics({ reportsPaperTables: $event })"
  />
</template>

<style scoped>
.paper-table {
  flex: none;
}
</style>
