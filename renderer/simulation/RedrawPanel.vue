<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import { formatConfidenceLevel } from '#shared/analysis/inference/format-statistics';
import { DEFAULT_CONFIDENCE_LEVEL } from '#shared/base/confidence-level';
import NumberField from '../components/fields/NumberField.vue';
import SelectField from '../components/fields/SelectField.vue';
import QueryResult from '../components/QueryResult.vue';
import { useQuery } from '../state/engine/use-query';
import FigureCard from '../views/statistics/FigureCard.vue';
import { simulation } from './simulation-state';

const MAX_SAMPLE_COUNT = 100_000;
const levelOptions = [0.5, 0.8, 0.9, 0.95, 0.99].map((value) => ({
  value,
  label: formatConfidenceLevel(value),
}));

const sampleCount = shallowRef(500);
const confidenceLevel = shallowRef(DEFAULT_CONFIDENCE_LEVEL);
const selectedName = shallowRef('');
const names = computed(() => simulation.value.coefficients.map(({ name }) => name));
/** By default the second, which is the slope of a line. */
const coefficient = computed({
  get: () =>
    names.value.includes(selectedName.value) ? selectedName.value : (names.value[1] ?? names.value[0]),
  set: (name) => (selectedName.value = name),
});

const query = useQuery('redrawSimulation', () => ({
  simulation: simulation.value,
  sampleCount: sampleCount.value,
  coefficient: coefficient.value,
  confidenceLevel: confidenceLevel.value,
}));
</script>

<template>
  <div class="row options">
    <NumberField v-model="sampleCount" label="Samples" integer :minimum="2" :maximum="MAX_SAMPLE_COUNT" />
    <SelectField
      v-model="coefficient"
      label="Coefficient"
      :options="names.map((value) => ({ value, label: value }))"
    />
    <SelectField v-model="confidenceLevel" label="Level" :options="levelOptions" />
  </div>
  <QueryResult :query class="redraws">
    <div class="cards">
      <FigureCard v-for="(figure, index) in query.data.value" :key="index" :figure />
    </div>
  </QueryResult>
</template>

<style scoped>
.options {
  flex-wrap: wrap;
  gap: var(--space-2) var(--space-4);
}

.redraws {
  flex: 1;
}

.cards {
  display: grid;
  flex: 1;
  grid-template-columns: repeat(auto-fit, minmax(15rem, 1fr));
  gap: var(--space-2);
}
</style>
