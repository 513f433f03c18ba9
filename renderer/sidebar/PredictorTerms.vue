<script setup lang="ts">
/** A predictor's shape and interactions. */
import { computed } from 'vue';
import {
  addInteraction,
  getShape,
  listInteractingColumns,
  removeInteraction,
  setShape,
  type Shape,
} from '#shared/formula/edit-terms';
import type { ListedTerm } from '#shared/formula/term-list';
import type { Predictor } from '#shared/model/model-spec';
import CheckField from '../components/fields/CheckField.vue';
import SelectField from '../components/fields/SelectField.vue';
import { model } from './model-selection';
import { isCategory, setTerms } from './term-selection';

const props = defineProps<{ predictor: Predictor; terms: ListedTerm[] }>();

const MAX_SIZE = 10;
const kinds = {
  line: { label: 'Straight line', minSize: 1, defaultSize: 1 },
  poly: { label: 'Polynomial', minSize: 2, defaultSize: 2 },
  ns: { label: 'Natural spline', minSize: 2, defaultSize: 4 },
  bs: { label: 'B-spline', minSize: 3, defaultSize: 5 },
};

const shape = computed(() => getShape(props.terms, props.predictor));
const kindOptions = computed(() => [
  ...Object.entries(kinds).map(([value, { label }]) => ({ value: value as Shape['kind'], label })),
  ...(shape.value ? [] : [{ value: undefined, label: 'As in the formula', disabled: true }]),
]);
const sizeOptions = computed(() => {
  const { kind, size } = shape.value!;
  const sizes = Array.from({ length: MAX_SIZE }, (_, index) => index + 1).filter(
    (value) => value >= kinds[kind].minSize,
  );
  return [...new Set([...sizes, size])].map((value) => ({ value, label: String(value) }));
});

function selectShape(kind: Shape['kind'], size = kinds[kind].defaultSize): void {
  setTerms(setShape(props.terms, props.predictor, { kind, size }));
}

const names = computed(() => model.value.predictors.map(({ column }) => column));
const otherNames = computed(() => names.value.filter((name) => name !== props.predictor.column));
const interacting = computed(() => listInteractingColumns(props.terms, props.predictor.column));

function setInteraction(other: string, isIncluded: boolean | undefined): void {
  const [first, second] = names.value.filter((name) => name === other || name === props.predictor.column);
  setTerms((isIncluded ? addInteraction : removeInteraction)(props.terms, [first, second]));
}
</script>

<template>
  <template v-if="!isCategory(predictor)">
    <SelectField
      label="Shape"
      :options="kindOptions"
      :model-value="shape?.kind"
      @update:model-value="selectShape($event!)"
    />
    <SelectField
      v-if="shape && shape.kind !== 'line'"
      :label="shape.kind === 'poly' ? 'Highest power' : 'Flexibility (df)'"
      :options="sizeOptions"
      :model-value="shape.size"
      @update:model-value="selectShape(shape.kind, $event)"
    />
  </template>
  <fieldset v-if="otherNames.length > 0">
    <legend class="muted">Its effect depends on (interactions)</legend>
    <div class="others">
      <CheckField
        v-for="name in otherNames"
        :key="name"
        :label="`${predictor.column} × ${name}`"
        :model-value="interacting.includes(name)"
        @update:model-value="setInteraction(name, $event)"
      />
    </div>
  </fieldset>
</template>

<style scoped>
fieldset,
legend {
  min-width: 0;
  margin: 0;
  padding: 0;
  border: 0;
}

.others {
  max-height: 12rem;
  overflow: hidden auto;
}
</style>
