<script setup lang="ts">
import { computed } from 'vue';
import { describeClassPrediction } from '#shared/analysis/classes/class-run-prediction';
import { predictWithTheta } from '#shared/analysis/run/run-prediction';
import { formatQuantity, formatNumber } from '#shared/base/format';
import { fitSummaryQuery } from '../state/engine/shared-queries';
import { workspace } from '../state/workspace/workspace';
import RunName from './RunName.vue';
import { useRuns } from './use-runs';

/** Predictions from runs that reached the iteration limit, which exercises often use in place of the best fit. */
const props = defineProps<{ termValues: number[] }>();

const { runs, status } = useRuns();
function describePrediction(theta: number[]): string {
  const [fit, spec] = [fitSummaryQuery.data.value, workspace.value.model];
  return fit?.classLevels
    ? describeClassPrediction({ ...fit, spec: { ...spec, family: fit.family } }, theta, props.termValues)
    : formatNumber(predictWithTheta(spec, theta, props.termValues), 8);
}
const unconvergedRuns = computed(() =>
  runs.value
    .filter((run) => run.status === 'iteration-limit' && run.theta.length === props.termValues.length)
    .map((run) => ({ ...run, value: describePrediction(run.theta) })),
);
</script>

<template>
  <ul v-if="unconvergedRuns.length > 0 && !status.pending.value" aria-label="Predictions of the runs">
    <li v-for="{ slot, iterations, value } in unconvergedRuns" :key="slot">
      <RunName :slot-index="slot" /> stopped short of the best fit. Its θ after
      {{ formatQuantity(iterations, 'step') }} predicts <strong>{{ value }}</strong>
    </li>
  </ul>
</template>

<style scoped>
ul {
  padding: var(--space-2) var(--space-2) 0;
  border-top: 1px solid var(--border);
  list-style: none;
}
</style>
