<script setup lang="ts">
import { ArrowLeftRight } from '@lucide/vue';
import { computed, defineAsyncComponent } from 'vue';
import { getFamily } from '#shared/families/registry';
import AppButton from '../components/AppButton.vue';
import SelectField from '../components/fields/SelectField.vue';
import { runUserAction } from '../state/notifications';
import { fitSummaryQuery } from '../state/engine/shared-queries';
import { setModel } from '../state/workspace/workspace';
import ClassControls from './ClassControls.vue';
import { selectResponse, columns, model } from './model-selection';
import ModelOptions from './ModelOptions.vue';
import PredictorList from './PredictorList.vue';
import PenaltyControls from './PenaltyControls.vue';
import FamilyChooser from './FamilyChooser.vue';
import FilterSummary from './FilterSummary.vue';
import TermControls from './TermControls.vue';
import { trackImport } from '../components/track-import';
import { useCommand } from '../state/commands';
import { canFitEquation, presetItems } from './equation/equation-state';

const EquationPanel = defineAsyncComponent(trackImport(() => import('./equation/EquationPanel.vue')));
useCommand(
  'fit-equation',
  () => presetItems.value[0].run(),
  () => canFitEquation.value && !model.value.equation,
);

/** The closed select truncates a longer name, so the full name is repeated below it. */
const MAX_SELECT_LENGTH = 18;

const responseOptions = computed(() => {
  // The response of a formula may be an expression.
  const names = new Set([...columns.value.map(({ name }) => name), model.value.response]);
  return Array.from(names, (name) => ({ value: name, label: name }));
});
const classes = computed(() =>
  getFamily(model.value).hasClasses ? fitSummaryQuery.data.value?.classes : undefined,
);
</script>

<template>
  <section class="model stack" aria-label="Model">
    <header class="row">
      <h2 class="eyebrow">Model</h2>
      <ModelOptions />
    </header>
    <FilterSummary />
    <EquationPanel v-if="model.equation" />
    <template v-else>
      <SelectField
        label="Predict"
        :options="responseOptions"
        :model-value="model.response"
        @update:model-value="runUserAction(() => selectResponse($event))"
      />
      <p v-if="model.response.length > MAX_SELECT_LENGTH" class="small muted response">
        {{ model.response }}
      </p>
      <PredictorList />
      <FamilyChooser />
      <div v-if="classes" class="row modelled">
        <p
          class="truncate small muted"
          data-reading="modelled-class"
          :title="`${model.response} = ${classes[1]}, against ${classes[0]}`"
        >
          Chance of <strong>{{ classes[1] }}</strong>, not {{ classes[0] }}
        </p>
        <AppButton
          variant="quiet"
          small
          :icon="ArrowLeftRight"
          label="Swap the classes"
          @click="setModel({ swapClasses: !model.swapClasses })"
        />
      </div>
      <ClassControls />
      <TermControls />
      <PenaltyControls />
    </template>
  </section>
</template>

<style scoped>
.model {
  --label-width: 3.6rem;
  --control-height: max(24px, 1.72rem);
  gap: 0.35rem;
}

header,
.modelled {
  justify-content: space-between;
}

header {
  margin-top: calc(-1 * var(--space-1));
}

.response {
  margin-left: calc(var(--label-width) + var(--space-2));
  line-height: 1.2;
  overflow-wrap: anywhere;
}

strong {
  color: var(--text);
  font-weight: 600;
}
</style>
