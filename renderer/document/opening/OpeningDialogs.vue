<script setup lang="ts">
import { defineAsyncComponent, shallowRef } from 'vue';
import { useCommand } from '../../state/commands';
import { runUserAction } from '../../state/notifications';
import { openPastedTable, failedSources } from './open-files';
import PasteTableDialog from './PasteTableDialog.vue';
import { trackImport } from '../../components/track-import';

const ImportDialog = defineAsyncComponent(trackImport(() => import('./ImportDialog.vue')));

const isPasting = shallowRef(false);
useCommand('paste-table', () => (isPasting.value = true));
</script>

<template>
  <PasteTableDialog
    v-if="isPasting"
    @close="isPasting = false"
    @open="runUserAction(() => openPastedTable($event))"
  />
  <ImportDialog v-if="failedSources" v-model="failedSources" @close="failedSources = null" />
</template>
