<script setup lang="ts">
import { SlidersHorizontal } from '@lucide/vue';
import { computed } from 'vue';
import { isLeastSquares } from '#shared/families/registry';
import { firth as firthPenalty } from '#shared/penalties/firth';
import { isApplicable } from '#shared/penalties/registry';
import { setModel } from '../state/workspace/workspace';
import { setColumnRole, columns, model, transformOptions } from './model-selection';
import AppPopover from '../components/AppPopover.vue';
import CheckField from '../components/fields/CheckField.vue';
import SelectField from '../components/fields/SelectField.vue';
import AppButton from '../components/AppButton.vue';
import { createSigmaChange } from '#shared/model/known-errors';
import { isCommandEnabled, runCommand } from '../state/commands';

/** Advanced model options. The button shows how many differ from their defaults. */
const activeOptionCount = computed(() => {
  const { intercept, responseTransform, weights, trials, firth } = model.value;
  return [!intercept && !model.value.equation, responseTransform, weights, trials, firth].filter(Boolean)
    .length;
});

const numericColumns = computed(() => [
  { value: undefined, label: 'None' },
  ...columns.value
    .filter(({ name, kind }) => kind === 'number' && name !== model.value.response)
    .map(({ name }) => ({ value: name, label: name })),
]);
</script>

<template>
  <AppPopover
    v-slot="{ close }"
    label="More options"
    :text="activeOptionCount > 0 ? `More options (${activeOptionCount})` : 'More options'"
    variant="quiet"
    small
    :icon="SlidersHorizontal"
  >
    <div class="options stack">
      <CheckField
        v-if="!model.equation"
        label="Intercept"
        :model-value="model.intercept"
        @update:model-value="setModel({ intercept: $event })"
      />
      <SelectField
        v-if="isLeastSquares(model) && !model.equation"
        label="Response transform"
        :options="transformOptions"
        :model-value="model.responseTransform"
        @update:model-value="setModel({ responseTransform: $event })"
      />
      <CheckField
        v-if="isApplicable(firthPenalty, model)"
        label="Firth’s method, for separated classes"
        :model-value="model.firth"
        @update:model-value="setModel({ firth: $event })"
      />
      <SelectField
        label="Row weights"
        :options="numericColumns"
        :model-value="model.weightsAreSigma ? undefined : model.weights"
        @update:model-value="setModel({ ...createSigmaChange(model, $event), weightsAreSigma: undefined })"
      />
      <SelectField
        v-if="isLeastSquares(model)"
        label="Error bars (σ)"
        :options="numericColumns"
        :model-value="model.weightsAreSigma ? model.weights : undefined"
        @update:model-value="setModel(createSigmaChange(model, $event))"
      />
      <SelectField
        label="Out of trials"
        :options="numericColumns"
        :model-value="model.trials"
        @update:model-value="setColumnRole('trials', $event)"
      />
      <p class="muted small">With trials, the model is logistic and the response counts the successes.</p>
      <AppButton
        v-if="isCommandEnabled('select-lasso') && !model.lasso"
        @click="(close(), runCommand('select-lasso'))"
      >
        Select terms with the lasso
      </AppButton>
      <AppButton @click="(close(), runCommand('edit-formula'))">Write a formula</AppButton>
    </div>
  </AppPopover>
</template>

<style scoped>
.options {
  --label-width: 9rem;
  width: 21rem;
  padding: var(--space-1);
}
</style>
