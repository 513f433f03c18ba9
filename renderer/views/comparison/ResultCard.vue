<script setup lang="ts">
import { exportResultTable, type ResultTable } from '#shared/documents/tables/result-table';
import AppCard from '../../components/AppCard.vue';
import QueryResult from '../../components/QueryResult.vue';
import TableExport from '../../export/TableExport.vue';
import type { QueryStatus } from '../../state/engine/use-query';
import ResultTableView from './ResultTableView.vue';

defineProps<{ title: string; query: QueryStatus; table: ResultTable | null }>();
</script>

<template>
  <AppCard :title class="result-card">
    <template #actions>
      <slot name="actions" />
      <TableExport
        v-if="table?.rows.length"
        :name="title.toLowerCase().replace(/^the /, '')"
        :table="() => exportResultTable(table!)"
      />
    </template>
    <slot />
    <QueryResult :query>
      <ResultTableView v-if="table" :table>
        <template v-if="$slots.row" #row="{ index }"><slot name="row" :index /></template>
      </ResultTableView>
    </QueryResult>
  </AppCard>
</template>

<style scoped>
.card.result-card {
  min-height: auto;
}
</style>
