<script setup lang="ts">
import { computed } from 'vue';
import { formatQuantity, formatCount } from '#shared/base/format';
import { documentName, isModified } from '../document/document-state';
import { modelFile } from '../document/opening/open-files';
import { fitSummaryQuery, tableSummaryQuery } from '../state/engine/shared-queries';

const name = computed(() => documentName.value ?? modelFile.value?.name ?? 'Slopewise');

const rowSummary = computed(() => {
  const fit = fitSummaryQuery.data.value;
  const table = tableSummaryQuery.data.value;
  if (!fit) return table && formatQuantity(table.rowCount, 'row');
  return [
    formatQuantity(fit.rowsUsed, 'row') +
      (fit.rowsDropped + fit.rowsExcluded > 0 || fit.filter || fit.testSet ? ' used' : ''),
    ...(fit.rowsDropped > 0 ? [`${formatCount(fit.rowsDropped)} dropped for gaps`] : []),
    ...(fit.rowsExcluded > 0 ? [`${formatCount(fit.rowsExcluded)} excluded`] : []),
    ...(fit.filter ? [`${formatCount(fit.filter.rowsFiltered)} filtered out`] : []),
    ...(fit.testSet ? [`${formatCount(fit.testSet.rowCount)} held out`] : []),
  ].join(' · ');
});
</script>

<template>
  <div class="title">
    <div class="row">
      <h1 class="truncate" :title="name">{{ name }}</h1>
      <span v-if="isModified" class="muted small" data-reading="modified">Edited</span>
    </div>
    <p v-if="rowSummary" class="muted small truncate" data-reading="rows">{{ rowSummary }}</p>
  </div>
</template>

<style scoped>
.title {
  min-width: 0;
  line-height: 1.25;
}

.row {
  align-items: baseline;
}
</style>
