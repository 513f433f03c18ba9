<script setup lang="ts">
import { isSelectionResult } from '#shared/analysis/comparison/is-selected';
import { SELECTION_CAVEAT } from '#shared/analysis/comparison/selection-options';
import NoticeBox from '../../components/NoticeBox.vue';
import { workspace } from '../../state/workspace/workspace';
</script>

<template>
  <NoticeBox
    v-if="isSelectionResult(workspace.model, workspace.comparison)"
    :notice="{ code: 'after-selection', severity: 'info', message: SELECTION_CAVEAT }"
  />
</template>
