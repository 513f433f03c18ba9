<script setup lang="ts">
import { computed } from 'vue';
import { formatQuantity } from '#shared/base/format';
import PlotGrid from '../../../charts/PlotGrid.vue';
import SegmentedControl from '../../../components/fields/SegmentedControl.vue';
import SelectField from '../../../components/fields/SelectField.vue';
import QueryResult from '../../../components/QueryResult.vue';
import TabList from '../../../components/TabList.vue';
import { tableSummaryQuery } from '../../../state/engine/shared-queries';
import { useQuery } from '../../../state/engine/use-query';
import { exploration, setExploration } from '../../../state/workspace/exploration';
import { modelRequest } from '../../../state/workspace/workspace';
import ColumnPicker from './ColumnPicker.vue';
import CorrelationTable from './CorrelationTable.vue';
import CrossTable from './CrossTable.vue';
import { explorationTabs as tabs } from '../data-page';

const methods = [
  { value: 'pearson', label: 'Pearson' },
  { value: 'spearman', label: 'Spearman' },
] as const;

const tab = computed(() => tabs.find(({ value }) => value === exploration.value.section) ?? tabs[0]);
const query = useQuery('getExploration', () => ({ ...modelRequest.value, ...exploration.value }));
const result = computed(() => (query.data.value?.section === tab.value.value ? query.data.value : null));
const isCrossed = computed(() => tab.value.value === 'cross-tabulation');
const groupOptions = computed(
  () => result.value?.groupColumns.map((value) => ({ value, label: value })) ?? [],
);
const rowNote = computed(() => {
  const table = tableSummaryQuery.data.value;
  if (!table || !result.value || result.value.rowCount === table.rowCount) return '';
  const conditions = [
    table.filter && `where ${table.filter.expression}`,
    table.testCondition && 'without the test set',
    table.excludedRows.length > 0 && 'without the excluded rows',
  ];
  return [formatQuantity(result.value.rowCount, 'row'), ...conditions].filter(Boolean).join(', ');
});
</script>

<template>
  <div class="explore stack">
    <div class="controls row">
      <TabList
        class="sections"
        label="Explore"
        :tabs
        :model-value="tab.value"
        @update:model-value="setExploration({ section: $event }, { undoable: false })"
      />
      <template v-if="result">
        <SegmentedControl
          v-if="tab.value === 'correlations'"
          label="Correlation"
          small
          :options="methods"
          :model-value="exploration.correlation ?? 'pearson'"
          @update:model-value="setExploration({ correlation: $event })"
        />
        <SelectField
          v-else-if="groupOptions.length > +isCrossed"
          :label="isCrossed ? 'Down' : 'Group by'"
          :options="[...(isCrossed ? [] : [{ value: null, label: 'Nothing' }]), ...groupOptions]"
          :model-value="result.selection.group"
          @update:model-value="setExploration({ group: $event })"
        />
        <ColumnPicker
          v-if="!isCrossed"
          :names="result.numericColumns"
          :selected="result.selection.columns"
          :max-count="result.maxColumnCount"
        />
        <SelectField
          v-else-if="groupOptions.length > 1"
          label="Across"
          :options="groupOptions.filter(({ value }) => value !== result!.selection.group)"
          :model-value="result.selection.crossColumn"
          @update:model-value="setExploration({ crossColumn: $event })"
        />
      </template>
    </div>
    <p v-if="rowNote" class="muted small">{{ rowNote }}.</p>
    <QueryResult :query class="content" role="tabpanel" :aria-label="tab.label" tabindex="0">
      <template v-if="result">
        <PlotGrid v-if="result.plots.length" :plots="result.plots" />
        <CorrelationTable
          v-else-if="result.correlations"
          :names="result.selection.columns"
          :correlations="result.correlations"
        />
        <CrossTable v-else-if="result.crossTabulation" :table="result.crossTabulation" />
        <p v-else class="placeholder muted">
          This needs {{ result.rowCount > 0 ? tab.requirement : 'some rows' }}.
        </p>
      </template>
    </QueryResult>
  </div>
</template>

<style scoped>
.explore {
  flex: 1;
  min-height: 0;
}

.controls {
  flex-wrap: wrap;
  gap: var(--space-1) var(--space-3);
}

.sections {
  flex-grow: 1;
}

.content {
  position: relative;
  overflow-y: auto;
}

.placeholder {
  margin: auto;
}
</style>
