<script setup lang="ts">
import { computed, onUnmounted, watch } from 'vue';
import { formatQuantity } from '#shared/base/format';
import AppCard from '../../components/AppCard.vue';
import SegmentedControl from '../../components/fields/SegmentedControl.vue';
import { rereadSources } from '../../document/opening/open-files';
import { tableSummaryQuery } from '../../state/engine/shared-queries';
import { documentId, workspace } from '../../state/workspace/workspace';
import { dataPage as page, dataPages } from './data-page';
import ExplorePanel from './explore/ExplorePanel.vue';
import ImportPanel from './import/ImportPanel.vue';
import TableCard from './TableCard.vue';

const pages = computed(() => dataPages.filter(({ getUnavailableReason }) => !getUnavailableReason?.()));
const { data: table, error } = tableSummaryQuery;
const resetPage = (): void => void (page.value = 'table');
watch(documentId, resetPage);
onUnmounted(resetPage);
</script>

<template>
  <AppCard class="data" title="Data">
    <template #header>
      <h2 class="truncate">Data</h2>
      <span v-if="table" class="muted"
        >{{ formatQuantity(table.rowCount, 'row') }},
        {{ formatQuantity(table.columns.length, 'column') }}</span
      >
    </template>
    <template #actions>
      <SegmentedControl v-model="page" label="Show" :options="pages" small />
    </template>
    <ImportPanel
      v-if="page === 'import' || (error && error.code !== 'cancelled')"
      :sources="workspace.data.sources"
      without-notices
      @update:sources="rereadSources"
    />
    <ExplorePanel v-else-if="page === 'explore'" />
    <TableCard v-else-if="table" :key="documentId" :table />
  </AppCard>
</template>

<style scoped>
.data {
  flex: 1;
  min-height: 24rem;
}
</style>
