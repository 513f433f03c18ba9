<script setup lang="ts">
import { watch } from 'vue';
import { documentId } from '../../../state/workspace/workspace';
import { levelsColumn } from './dialog-state';
import LevelsDialog from './LevelsDialog.vue';

watch(documentId, () => (levelsColumn.value = null));
</script>

<template>
  <LevelsDialog v-if="levelsColumn !== null" :column="levelsColumn" @close="levelsColumn = null" />
</template>
