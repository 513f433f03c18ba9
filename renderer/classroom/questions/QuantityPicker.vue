<script setup lang="ts">
import { computed } from 'vue';
import { isDeepEqual } from '#shared/base/deep-equal';
import { limits } from '#shared/base/limits';
import {
  answerQuantities,
  answerQuantityNames,
  type QuantitySource,
} from '#shared/documents/lesson/answer-quantities';
import { createQuantity, type QuantityOptions } from '#shared/documents/lesson/create-question';
import type { AnswerQuantity } from '#shared/documents/lesson/question';
import { findParameter } from '#shared/documents/lesson/question-references';
import { getQualifiedName } from '#shared/model/parameter-layout';
import AppButton from '../../components/AppButton.vue';
import NumberField from '../../components/fields/NumberField.vue';
import SelectField from '../../components/fields/SelectField.vue';
import CaseField from '../../views/predict/CaseField.vue';

const props = defineProps<{ options: QuantityOptions }>();
const quantity = defineModel<AnswerQuantity>({ required: true });

const sourceOptions: { value: QuantitySource; label: string }[] = [
  { value: 'coefficient', label: 'A term of the fit' },
  { value: 'fit', label: 'The fit as a whole' },
  { value: 'prediction', label: 'A prediction' },
  { value: 'run', label: 'The run' },
];
const listNames = (source: QuantitySource): AnswerQuantity['name'][] =>
  answerQuantityNames.filter((name) => answerQuantities[name].source === source);

function updateQuantity(change: Partial<AnswerQuantity>): void {
  quantity.value = { ...quantity.value, ...change };
}

const name = computed({
  get: () => quantity.value.name,
  set: (value) => (quantity.value = createQuantity(value, props.options, quantity.value)),
});
const source = computed({
  get: () => answerQuantities[name.value].source,
  set: (value) => (name.value = listNames(value)[0]),
});
const nameOptions = computed(() =>
  listNames(source.value).map((value) => ({ value, label: answerQuantities[value].label })),
);

const term = computed({
  get: () =>
    getQualifiedName(
      findParameter(props.options.parameters, quantity.value) ?? {
        name: quantity.value.parameter ?? '',
        class: quantity.value.class,
      },
    ),
  set(value) {
    const parameter = props.options.parameters.find((candidate) => getQualifiedName(candidate) === value)!;
    updateQuantity({ parameter: parameter.name, class: parameter.class });
  },
});
const termOptions = computed(() => {
  const listed = props.options.parameters.map((parameter) => ({
    value: getQualifiedName(parameter),
    label: `${parameter.symbol} ${parameter.label}`,
  }));
  const isMissing = listed.every(({ value }) => value !== term.value);
  return isMissing ? [{ value: term.value, label: term.value, disabled: true }, ...listed] : listed;
});

/** The question's case, completed for the predictors that the model has now. */
const completedCase = computed(() => createQuantity('prediction', props.options, quantity.value).values!);

function setCaseValue(index: number, value: number | string): void {
  updateQuantity({ values: completedCase.value.with(index, { ...completedCase.value[index], value }) });
}
</script>

<template>
  <SelectField v-model="source" label="About" :options="sourceOptions" />
  <SelectField v-model="name" label="Quantity" :options="nameOptions" />
  <SelectField
    v-if="answerQuantities[name].hasParameter"
    v-model="term"
    label="Term"
    :options="termOptions"
  />
  <NumberField
    v-if="source === 'run'"
    label="n"
    integer
    :minimum="0"
    :maximum="limits.iterations"
    placeholder="The last step"
    :model-value="quantity.steps"
    @update:model-value="updateQuantity({ steps: $event })"
  />
  <template v-if="source === 'prediction'">
    <SelectField
      v-if="options.classes.length > 0"
      label="Class"
      :options="options.classes.map((value) => ({ value, label: value }))"
      :model-value="quantity.class"
      @update:model-value="updateQuantity({ class: $event })"
    />
    <CaseField
      v-for="({ variable }, index) in options.inputs"
      :key="variable.column"
      :variable
      :value="completedCase[index].value"
      @change="setCaseValue(index, $event)"
    />
    <AppButton
      v-if="options.inputs.length > 0 && !isDeepEqual(completedCase, quantity.values)"
      small
      @click="updateQuantity({ values: completedCase })"
    >
      Use this case
    </AppButton>
  </template>
</template>
