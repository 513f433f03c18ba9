<script setup lang="ts">
import { Ellipsis } from '@lucide/vue';
import { computed } from 'vue';
import type { ColumnOutline } from '#shared/engine/queries/data';
import type { Predictor } from '#shared/model/model-spec';
import AppButton from '../components/AppButton.vue';
import AppPopover from '../components/AppPopover.vue';
import CheckField from '../components/fields/CheckField.vue';
import SelectField from '../components/fields/SelectField.vue';
import { fitSummaryQuery } from '../state/engine/shared-queries';
import { model, transformOptions } from './model-selection';
import { recodePredictor } from '#shared/formula/edit-terms';
import { setModel } from '../state/workspace/workspace';
import PredictorTerms from './PredictorTerms.vue';
import { terms } from './term-selection';
import { editLevels } from '../views/data/levels/dialog-state';

const props = defineProps<{ column: ColumnOutline; predictor: Predictor }>();

const isText = computed(() => props.column.kind === 'category');
const isCategorical = computed(() => isText.value || props.predictor.categorical);
const tag = computed(() => (isCategorical.value ? 'levels' : props.predictor.transform));

/** The levels present in the fitted rows, with the reference level first. */
const levels = computed(
  () =>
    fitSummaryQuery.data.value?.variables.find(({ column }) => column === props.column.name)?.levels ??
    props.column.levels ??
    [],
);
const referenceOptions = computed(() =>
  (props.column.levels?.filter((level) => levels.value.includes(level)) ?? levels.value).map((value) => ({
    value,
    label: value,
  })),
);

function updatePredictor(change: Partial<Predictor>): void {
  const next = { ...props.predictor, ...change };
  const { predictors, terms: storedTerms } = model.value;
  setModel({
    predictors: predictors.map((other) => (other.column === next.column ? next : other)),
    ...(storedTerms && { terms: recodePredictor(storedTerms, props.predictor, next) }),
  });
}

const treatAsCategories = (isOn?: boolean): void =>
  updatePredictor({ categorical: isOn || undefined, transform: undefined, reference: undefined });
</script>

<template>
  <span v-if="tag" class="tag small muted truncate">{{ tag }}</span>
  <button
    v-else-if="column.isCoded"
    type="button"
    class="tag small truncate"
    :title="`${column.name} has a few whole numbers, which may be codes. Treat them as categories.`"
    @click="treatAsCategories(true)"
  >
    codes?
  </button>
  <AppPopover v-slot="{ close }" :label="`Options for ${column.name}`" variant="quiet" small :icon="Ellipsis">
    <div class="options stack">
      <h3 class="truncate">{{ column.name }}</h3>
      <p v-if="column.description" class="muted">{{ column.description }}</p>
      <CheckField
        v-if="!isText"
        label="Treat its values as categories"
        :model-value="predictor.categorical"
        @update:model-value="treatAsCategories"
      />
      <SelectField
        v-if="isCategorical"
        label="Reference level"
        :options="referenceOptions"
        :model-value="levels[0]"
        @update:model-value="updatePredictor({ reference: $event })"
      />
      <SelectField
        v-else
        label="Transform"
        :options="transformOptions"
        :model-value="predictor.transform"
        @update:model-value="updatePredictor({ transform: $event })"
      />
      <AppButton v-if="isCategorical" small @click="(close(), editLevels(column.name))"
        >Label, order or merge levels…</AppButton
      >
      <PredictorTerms v-if="terms" :predictor :terms />
    </div>
  </AppPopover>
</template>

<style scoped>
.tag {
  /* It gives way before the column's name wraps. */
  flex-shrink: 1000;
  padding: 0 var(--space-1);
  border-radius: var(--radius);
  background: var(--surface-sunken);
}

button.tag {
  border: 0;
  color: var(--accent);
  cursor: pointer;
}

.options {
  --label-width: 7rem;
  width: 19rem;
  padding: var(--space-1);
}
</style>
