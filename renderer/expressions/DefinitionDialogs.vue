<script setup lang="ts">
import { defineAsyncComponent, watch } from 'vue';
import { trackImport } from '../components/track-import';
import { useCommand } from '../state/commands';
import { tableSummaryQuery } from '../state/engine/shared-queries';
import { documentId } from '../state/workspace/workspace';
import { closeDefinitionDialog, definitionDialog, editDefinition, editFilter } from './dialog-state';

const ColumnDialog = defineAsyncComponent(trackImport(() => import('./ColumnDialog.vue')));
const FilterDialog = defineAsyncComponent(trackImport(() => import('./FilterDialog.vue')));

const { data: table } = tableSummaryQuery;
const hasTable = (): boolean => table.value !== null;
useCommand('compute-column', () => editDefinition(), hasTable);
useCommand('filter-rows', editFilter, hasTable);
watch(documentId, closeDefinitionDialog);
</script>

<template>
  <template v-if="table && definitionDialog">
    <FilterDialog v-if="definitionDialog.kind === 'filter'" :table @close="closeDefinitionDialog" />
    <ColumnDialog
      v-else
      :key="definitionDialog.column"
      :table
      :column="definitionDialog.column"
      @close="closeDefinitionDialog"
    />
  </template>
</template>
