<script setup lang="ts">
import { computed } from 'vue';
import { getCovarianceSettings } from '#shared/analysis/statistics-settings';
import { createMarginalEffectTable, createTermTestTable } from '#shared/documents/tables/hypotheses';
import { useQuery } from '../../state/engine/use-query';
import { modelRequest, workspace } from '../../state/workspace/workspace';
import ContrastCard from './ContrastCard.vue';
import ResultCard from './ResultCard.vue';
import SelectionCaveat from './SelectionCaveat.vue';

const request = computed(() => ({
  ...modelRequest.value,
  ...getCovarianceSettings(workspace.value.statistics),
}));
const tests = useQuery('getTermTests', () => ({ ...modelRequest.value, robust: request.value.robust }));
const testTable = computed(
  () =>
    tests.data.value &&
    createTermTestTable(tests.data.value, tests.dataRequest.value!.model, tests.dataRequest.value!.robust),
);
const effects = useQuery('getMarginalEffects', () => request.value);
const effectTable = computed(
  () => effects.data.value && createMarginalEffectTable(effects.data.value, effects.dataRequest.value!.model),
);
</script>

<template>
  <SelectionCaveat />
  <div class="cards">
    <ResultCard
      v-if="!workspace.model.equation"
      title="Tests of the terms"
      :query="tests"
      :table="testTable"
      class="narrow"
    />
    <ResultCard title="Average marginal effects" :query="effects" :table="effectTable" />
    <ContrastCard :request class="full" />
  </div>
</template>

<style scoped>
.cards {
  display: flex;
  flex-wrap: wrap;
  gap: var(--space-2);

  > * {
    flex: 3 1 42rem;
  }

  > .narrow {
    flex: 2 1 26rem;
  }

  > .full {
    flex-basis: 100%;
  }
}
</style>
