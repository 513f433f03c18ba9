<script setup lang="ts">
import { useElementSize } from '@vueuse/core';
import { useTemplateRef } from 'vue';
import AppCard from '../components/AppCard.vue';
import QueryResult from '../components/QueryResult.vue';
import RunExperiment from './RunExperiment.vue';
import RunNotices from './RunNotices.vue';
import ThetaTable from './ThetaTable.vue';
import { useRuns } from './use-runs';

const { runs, status } = useRuns();
const { width } = useElementSize(useTemplateRef('content'));
</script>

<template>
  <AppCard aria-label="Outcome of the run">
    <QueryResult :query="status">
      <div ref="content" class="content stack" tabindex="0" role="group" aria-label="Outcome and θ">
        <RunNotices />
        <ThetaTable :runs :width />
        <RunExperiment />
      </div>
    </QueryResult>
  </AppCard>
</template>

<style scoped>
.content {
  padding-top: var(--space-1);
  overflow: hidden auto;
}
</style>
