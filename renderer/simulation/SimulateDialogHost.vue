<script setup lang="ts">
import { defineAsyncComponent, watch } from 'vue';
import { trackImport } from '../components/track-import';
import { useCommand } from '../state/commands';
import { documentId } from '../state/workspace/workspace';
import { showSimulateDialog, simulationPage } from './simulation-state';

const SimulateDialog = defineAsyncComponent(trackImport(() => import('./SimulateDialog.vue')));

useCommand('simulate', () => showSimulateDialog('sample'));
watch(documentId, () => (simulationPage.value = null));
</script>

<template>
  <SimulateDialog v-if="simulationPage" />
</template>
