<script setup lang="ts">
import NoticeBox from '../components/NoticeBox.vue';
import { runSummaryQuery } from '../state/engine/shared-queries';
import RunStatus from './RunStatus.vue';

const summary = runSummaryQuery.data;
</script>

<template>
  <template v-if="summary">
    <p class="outcome" data-testid="outcome">
      <RunStatus :status="summary.status">{{ summary.outcome }}</RunStatus>
    </p>
    <NoticeBox v-for="notice in summary.notices" :key="notice.code" :notice />
  </template>
</template>

<style scoped>
.outcome {
  display: flex;
  font-weight: 600;
}
</style>
