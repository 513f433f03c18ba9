<script setup lang="ts">
import { computed } from 'vue';
import { InputError } from '#shared/base/notice';
import { resolveEquation } from '#shared/equation/equation';
import AppButton from '../../components/AppButton.vue';
import AppMenu from '../../components/AppMenu.vue';
import ExpressionField from '../../expressions/ExpressionField.vue';
import { useDraft } from '../../expressions/use-draft';
import { setModel } from '../../state/workspace/workspace';
import { columns, model } from '../model-selection';
import { presetItems, setEquation } from './equation-state';
import ParameterControl from './ParameterControl.vue';

const { text, isCommitted, error, commit, discard } = useDraft(
  () => model.value.equation?.text ?? '',
  async (draft) => setEquation({ ...model.value.equation!, text: draft.trim() }),
);

const parameters = computed(() => {
  const { equation } = model.value;
  try {
    const names = columns.value.map(({ name }) => name);
    const all = resolveEquation({ text: equation?.text ?? '', parameters: [] }, names).parameters;
    return all.map(
      (parameter) => equation!.parameters.find(({ name }) => name === parameter.name) ?? parameter,
    );
  } catch (reason) {
    if (reason instanceof InputError) return [];
    throw reason;
  }
});
</script>

<template>
  <ExpressionField
    v-model="text"
    label="Equation"
    hide-label
    :columns
    :error
    :committed="isCommitted"
    @submit="commit"
    @blur="commit"
    @cancel="discard"
  />
  <p v-if="!isCommitted" class="muted small">
    {{
      error
        ? 'The model is unchanged. Esc restores it here.'
        : 'Names that are not columns are parameters. Enter fits it.'
    }}
  </p>
  <div class="row actions">
    <AppMenu label="Common curves" text="Common curves" small :items="presetItems" />
    <AppButton small variant="quiet" @click="setModel({ equation: undefined, intercept: true })"
      >Back to linear</AppButton
    >
  </div>
  <div class="parameters" role="group" aria-label="Parameters">
    <ParameterControl v-for="parameter in parameters" :key="parameter.name" :parameter />
  </div>
</template>

<style scoped>
.actions {
  flex-wrap: wrap;
  justify-content: space-between;
}

.parameters {
  display: grid;
  grid-template-columns: fit-content(4.5rem) minmax(0, 1fr) auto auto;
  align-items: center;
  gap: 0 var(--space-1);
}
</style>
