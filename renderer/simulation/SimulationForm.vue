<script setup lang="ts">
import { Dices, Plus } from '@lucide/vue';
import { computed } from 'vue';
import type { Notice } from '#shared/base/notice';
import { type FamilyName, familyNames, getFamily, getLink, listLinkNames } from '#shared/families/registry';
import { predictorDistributions, responseDistributions } from '#shared/simulation/distributions';
import { simulationTemplates } from '#shared/simulation/templates';
import {
  MAX_SIMULATED_PREDICTORS,
  MAX_SIMULATED_ROWS,
  MAX_SIMULATION_SEED,
  type SimulatedPredictor,
} from '#shared/table/generated-data';
import { findUnusedName } from '#shared/table/names';
import AppButton from '../components/AppButton.vue';
import NumberField from '../components/fields/NumberField.vue';
import SelectField from '../components/fields/SelectField.vue';
import ExpressionField from '../expressions/ExpressionField.vue';
import PredictorFields from './PredictorFields.vue';
import { draftSimulation, simulation, updateSimulation } from './simulation-state';

defineProps<{ error: Notice | null }>();

const templateOptions = [
  { value: null, label: 'Your own', disabled: true },
  ...Object.entries(simulationTemplates).map(([label, value]) => ({ value, label })),
];
const template = computed({
  get: () => templateOptions.find(({ value }) => value === draftSimulation.value)?.value ?? null,
  set: (value) => (draftSimulation.value = value!),
});

const getTitle = (family: FamilyName): string => getFamily({ family }).labels.title;
const familyOptions = familyNames.map((value) => ({
  value,
  label: `${getTitle(value)}: ${responseDistributions[value]?.label ?? 'needs an equation for each class'}`,
  disabled: !responseDistributions[value],
}));
const family = computed({
  get: () => familyNames.find((name) => name === simulation.value.family) ?? familyNames[0],
  set: (name) =>
    updateSimulation({
      family: name,
      link: undefined,
      noise: responseDistributions[name]!.noise?.initial ?? 1,
    }),
});
const link = computed(() => getLink({ family: family.value, link: simulation.value.link }));
const linkOptions = computed(() =>
  listLinkNames({ family: family.value }).map((value) => ({ value, label: value })),
);
const noise = computed(() => responseDistributions[family.value]?.noise);
const columns = computed(() =>
  simulation.value.predictors.map(({ name }) => ({ name, kind: 'number' as const })),
);

function setCoefficient(name: string, value: number): void {
  const others = draftSimulation.value.coefficients.filter((other) => other.name !== name);
  updateSimulation({ coefficients: [...others, { name, value }] });
}

function replacePredictor(index: number, ...replacement: SimulatedPredictor[]): void {
  updateSimulation({ predictors: simulation.value.predictors.toSpliced(index, 1, ...replacement) });
}

function addPredictor(): void {
  const { predictors, coefficients } = simulation.value;
  const name = findUnusedName(
    'z',
    [...predictors, ...coefficients].map((other) => other.name),
  );
  const parameters = predictorDistributions.normal.parameters.map(({ initial }) => initial);
  replacePredictor(predictors.length, { name, distribution: 'normal', parameters });
}
</script>

<template>
  <div class="form stack">
    <SelectField v-model="template" label="Start from" :options="templateOptions" />
    <SelectField v-model="family" label="Family" :options="familyOptions" />
    <SelectField
      v-if="linkOptions.length > 1"
      :model-value="link.name"
      label="Link"
      :options="linkOptions"
      @update:model-value="updateSimulation({ link: $event })"
    />
    <ExpressionField
      :model-value="simulation.equation"
      label="Equation"
      :columns
      :error="error?.span ? error : null"
      @update:model-value="updateSimulation({ equation: $event })"
    />
    <p v-if="link.labels.linearPredictor" class="muted small">
      The right side gives the {{ link.labels.linearPredictor }}.
    </p>
    <div class="numbers" role="group" aria-label="True coefficients">
      <NumberField
        v-for="{ name, value } in simulation.coefficients"
        :key="name"
        :model-value="value"
        :label="name"
        @update:model-value="setCoefficient(name, $event!)"
      />
    </div>
    <NumberField
      v-if="noise"
      :model-value="simulation.noise"
      :label="noise.label"
      :minimum="0"
      :positive="!noise.isAdditive"
      @update:model-value="updateSimulation({ noise: $event })"
    />
    <NumberField
      :model-value="simulation.rowCount"
      label="Rows"
      integer
      :minimum="1"
      :maximum="MAX_SIMULATED_ROWS"
      @update:model-value="updateSimulation({ rowCount: $event })"
    />
    <div class="row seed">
      <NumberField
        :model-value="simulation.seed"
        label="Seed"
        integer
        :minimum="0"
        :maximum="MAX_SIMULATION_SEED"
        @update:model-value="updateSimulation({ seed: $event })"
      />
      <AppButton
        :icon="Dices"
        @click="updateSimulation({ seed: (simulation.seed + 1) % MAX_SIMULATION_SEED })"
      >
        Draw again
      </AppButton>
    </div>
    <h3 class="eyebrow">Predictors</h3>
    <PredictorFields
      v-for="(predictor, index) in simulation.predictors"
      :key="index"
      :predictor
      :is-removable="simulation.predictors.length > 1"
      @update="replacePredictor(index, $event)"
      @remove="replacePredictor(index)"
    />
    <AppButton
      class="add"
      small
      :icon="Plus"
      :disabled="simulation.predictors.length >= MAX_SIMULATED_PREDICTORS"
      @click="addPredictor"
    >
      Add a predictor
    </AppButton>
  </div>
</template>

<style scoped>
.form {
  --label-width: 5.5rem;
}

.numbers {
  --label-width: auto;

  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(6rem, 1fr));
  gap: var(--space-2);
}

.seed > :first-child {
  flex: 1;
}

h3 {
  margin-top: var(--space-2);
}

.add {
  align-self: start;
}
</style>
