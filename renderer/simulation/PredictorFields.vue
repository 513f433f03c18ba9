<script setup lang="ts">
import { Trash2 } from '@lucide/vue';
import { predictorDistributions } from '#shared/simulation/distributions';
import type { SimulatedPredictor } from '#shared/table/generated-data';
import AppButton from '../components/AppButton.vue';
import SelectField from '../components/fields/SelectField.vue';
import ValidatedField from '../components/fields/ValidatedField.vue';

const props = defineProps<{ predictor: SimulatedPredictor; isRemovable: boolean }>();
const emit = defineEmits<{ update: [predictor: SimulatedPredictor]; remove: [] }>();

type DistributionName = SimulatedPredictor['distribution'];
const options = Object.entries(predictorDistributions).map(([name, { label }]) => ({
  value: name as DistributionName,
  label,
}));

function updatePredictor(change: Partial<SimulatedPredictor>): undefined {
  emit('update', { ...props.predictor, ...change });
}

/** Keeps the values of the parameters that both distributions have. */
function setDistribution(distribution: DistributionName): void {
  const previous = predictorDistributions[props.predictor.distribution].parameters;
  const parameters = predictorDistributions[distribution].parameters.map(({ label, initial }, index) =>
    previous[index]?.label === label ? props.predictor.parameters[index] : initial,
  );
  updatePredictor({ distribution, parameters });
}
</script>

<template>
  <div class="predictor" role="group" :aria-label="`Predictor ${predictor.name}`">
    <ValidatedField label="Name" :text="predictor.name" :commit="(name) => updatePredictor({ name })" />
    <SelectField
      :model-value="predictor.distribution"
      label="Distribution"
      hide-label
      :options
      @update:model-value="setDistribution"
    />
    <AppButton
      variant="quiet"
      small
      :icon="Trash2"
      :label="`Remove ${predictor.name}`"
      :disabled="!isRemovable"
      @click="emit('remove')"
    />
    <ValidatedField
      v-for="({ label }, index) in predictorDistributions[predictor.distribution].parameters"
      :key="label"
      :label
      :text="predictor.parameters[index] ?? ''"
      :commit="(text) => updatePredictor({ parameters: predictor.parameters.toSpliced(index, 1, text) })"
    />
  </div>
</template>

<style scoped>
.predictor {
  --label-width: minmax(2.75rem, auto);

  display: grid;
  grid-template-columns: 1fr 1fr auto;
  align-items: center;
  gap: var(--space-1) var(--space-2);
  padding: var(--space-2);
  border: 1px solid var(--border);
  border-radius: var(--radius);
}
</style>
