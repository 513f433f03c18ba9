<script setup lang="ts">
import { computed } from 'vue';
import { suggestExperiment } from '#shared/analysis/run/experiment';
import { getCostProperties } from '#shared/solvers/requirements';
import AppButton from '../components/AppButton.vue';
import { runSummaryQuery } from '../state/engine/shared-queries';
import { setRun, workspace } from '../state/workspace/workspace';

const experiment = computed(() => {
  const summary = runSummaryQuery.data.value;
  const hasConvergedCleanly = summary?.status === 'converged' && summary.notices.length === 0;
  return hasConvergedCleanly ? suggestExperiment(summary, getCostProperties(workspace.value.model)) : null;
});
</script>

<template>
  <p v-if="experiment" class="experiment row">
    <span class="muted">The run has reached the best fit. {{ experiment.question }}</span>
    <AppButton small @click="setRun(experiment.change)">{{ experiment.label }}</AppButton>
  </p>
</template>

<style scoped>
.experiment {
  flex-wrap: wrap;
  justify-content: space-between;
  row-gap: var(--space-1);
}
</style>
