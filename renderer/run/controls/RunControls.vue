<script setup lang="ts">
import { watchDebounced } from '@vueuse/core';
import { computed } from 'vue';
import { limits } from '#shared/base/limits';
import { DEFAULT_SEED } from '#shared/solvers/methods/batch-sampler';
import { DEFAULT_MOMENTUM } from '#shared/solvers/methods/momentum';
import { getCostProperties } from '#shared/solvers/requirements';
import { isUnfinished } from '#shared/solvers/run';
import type { TunableSetting } from '#shared/solvers/solver';
import { findViolatedRequirement, listSolverNames, solvers } from '#shared/solvers/solvers';
import CheckField from '../../components/fields/CheckField.vue';
import NumberField from '../../components/fields/NumberField.vue';
import SelectField from '../../components/fields/SelectField.vue';
import { announceMessage } from '../../state/notifications';
import { runSummaryQuery } from '../../state/engine/shared-queries';
import { setRun, workspace } from '../../state/workspace/workspace';
import AutomaticField from './AutomaticField.vue';
import LogSlider from '../../components/fields/LogSlider.vue';
import RateControl from './RateControl.vue';
import RunChips from './RunChips.vue';
import RunName from '../RunName.vue';
import StartField from './StartField.vue';
import { selectSolver } from './select-solver';

const MAX_SLIDER_ITERATIONS = 100_000;

const run = computed(() => workspace.value.run);
const hasSetting = (setting: TunableSetting): boolean => solvers[run.value.solver].uses.includes(setting);
const solverOptions = computed(() =>
  listSolverNames().map((value) => {
    const { label } = solvers[value];
    const violated = findViolatedRequirement(value, getCostProperties(workspace.value.model));
    return {
      value,
      label: violated ? `${label}: ${violated.summary}` : label,
      disabled: violated !== undefined,
    };
  }),
);
const finishedRun = computed(() => {
  const summary = runSummaryQuery.data.value;
  return summary && !isUnfinished(summary) ? summary : undefined;
});

watchDebounced(
  () => finishedRun.value?.outcome,
  (outcome) => outcome && announceMessage(outcome),
  { debounce: 500, immediate: true },
);
</script>

<template>
  <section class="run stack" aria-label="Run">
    <header class="row">
      <h2 class="eyebrow">Run</h2>
      <RunName class="small" :slot-index="0" />
    </header>
    <SelectField
      label="Solver"
      hide-label
      :options="solverOptions"
      :model-value="run.solver"
      @update:model-value="selectSolver"
    />
    <RateControl v-if="hasSetting('learningRate')" />
    <div v-if="hasSetting('iterations')">
      <AutomaticField
        label="Steps"
        integer
        :maximum="limits.iterations"
        :automatic-value="finishedRun?.iterations"
        :model-value="run.iterations"
        @update:model-value="setRun({ iterations: $event })"
      />
      <LogSlider
        label="Step count"
        :minimum="1"
        :maximum="MAX_SLIDER_ITERATIONS"
        :value="run.iterations ?? runSummaryQuery.data.value?.iterations ?? 1"
        :round="(steps) => Math.round(Number(steps.toPrecision(2)))"
        @slide="setRun({ iterations: $event }, { gesture: 'iterations' })"
      />
    </div>
    <NumberField
      v-if="hasSetting('momentum')"
      label="β"
      :placeholder="String(DEFAULT_MOMENTUM)"
      :minimum="0"
      :maximum="0.9999"
      :model-value="run.momentum"
      @update:model-value="setRun({ momentum: $event })"
    />
    <div v-if="hasSetting('batchSize')" class="batches">
      <NumberField
        label="Batch"
        placeholder="grows"
        integer
        :minimum="1"
        :maximum="limits.cells"
        :model-value="run.batchSize"
        @update:model-value="setRun({ batchSize: $event })"
      />
      <NumberField
        class="seed"
        label="Seed"
        :placeholder="String(DEFAULT_SEED)"
        integer
        :minimum="0"
        :maximum="2 ** 31 - 1"
        :model-value="run.seed"
        @update:model-value="setRun({ seed: $event })"
      />
    </div>
    <StartField v-if="hasSetting('start')" />
    <CheckField
      label="Scale features"
      :model-value="run.scale"
      @update:model-value="setRun({ scale: $event })"
    />
    <RunChips />
  </section>
</template>

<style scoped>
.run {
  --label-width: 3.6rem;
  --control-height: max(24px, 1.72rem);
  gap: var(--space-1);
}

header {
  justify-content: space-between;
}

.batches {
  display: grid;
  grid-template-columns: 8fr 5fr;
  align-items: start;
  gap: var(--space-2);
}

.seed {
  --label-width: auto;
}
</style>
