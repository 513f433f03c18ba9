<script setup lang="ts">
import { computed } from 'vue';
import { isDeepEqual } from '#shared/base/deep-equal';
import {
  createComparedCoefficientTable,
  createFigureTable,
  createModelTestTable,
} from '#shared/documents/tables/comparison';
import { listComparedModels } from '#shared/documents/workspace/pinned-models';
import { useQuery } from '../../state/engine/use-query';
import { workspace } from '../../state/workspace/workspace';
import { validationRequest } from '../statistics/validation-state';
import PinnedModels from './PinnedModels.vue';
import ResultCard from './ResultCard.vue';
import SelectionCard from './SelectionCard.vue';

const request = computed(() => {
  const models = listComparedModels(workspace.value);
  return models.length > 1
    ? { data: workspace.value.data, models, robust: workspace.value.statistics.robust }
    : null;
});
const query = useQuery('getComparison', () => request.value);
const comparison = query.data;
const validation = useQuery('getComparedValidation', () => {
  const { testSources, validation } = validationRequest.value;
  return request.value && { ...request.value, testSources, validation };
});

const figures = computed(() => {
  if (!comparison.value) return null;
  const { data, models, robust } = validation.dataRequest.value ?? {};
  // The scores arrive later, and until then are those of other models.
  const isCurrent = isDeepEqual({ data, models, robust }, query.dataRequest.value);
  const failure = validation.error.value && {
    scores: [],
    notes: [`No held-out scores. ${validation.error.value.message}`],
  };
  return createFigureTable(comparison.value, isCurrent ? validation.data.value : failure);
});
</script>

<template>
  <div class="cards">
    <PinnedModels class="full" />
    <template v-if="request">
      <ResultCard
        title="The models side by side"
        :query
        :table="figures"
        :aria-busy="validation.pending.value"
        :class="{ full: request.models.length > 4 }"
      />
      <template v-if="comparison">
        <ResultCard title="Tests of nested models" :query :table="createModelTestTable(comparison)" />
        <ResultCard
          title="Coefficients of each model"
          :query
          :table="createComparedCoefficientTable(comparison)"
          class="full"
        />
      </template>
    </template>
  </div>
  <SelectionCard v-if="!workspace.model.equation" />
</template>

<style scoped>
.cards {
  display: flex;
  flex-wrap: wrap;
  gap: var(--space-2);

  > * {
    flex: 1 1 30rem;
  }

  > .full {
    flex-basis: 100%;
  }
}
</style>
