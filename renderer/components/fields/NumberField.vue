<script setup lang="ts">
import { computed } from 'vue';
import { formatCount } from '#shared/base/format';
import { parseTypedNumber } from '#shared/table/cells/parse-typed-number';
import ValidatedField from './ValidatedField.vue';

const props = defineProps<{
  label: string;
  hideLabel?: boolean;
  /** With a placeholder, such as "auto", an empty field is valid and gives undefined. */
  placeholder?: string;
  minimum?: number;
  maximum?: number;
  positive?: boolean;
  integer?: boolean;
  disabled?: boolean;
}>();
const value = defineModel<number | undefined>();

const text = computed(() => (value.value === undefined ? '' : String(Number(value.value.toPrecision(12)))));

function validateNumber(number: number): string | undefined {
  const { minimum = -Infinity, maximum = Infinity } = props;
  const formatBound = props.integer ? formatCount : String;
  if (!Number.isFinite(number)) return 'Type a number, such as 0.5';
  if (props.integer && !Number.isInteger(number)) return 'Type a whole number';
  if (props.positive && number <= 0) return 'Must be above 0';
  if (number < minimum) return `The least is ${formatBound(minimum)}`;
  if (number > maximum) return `The limit is ${formatBound(maximum)}`;
}

function commitNumber(draft: string): string | undefined {
  // In an integer, the comma of "1,500" is a thousands separator.
  const digits = props.integer ? draft.replace(/(?<=\d),(?=\d{3}\b)/g, '') : draft;
  const number =
    draft === '' && props.placeholder !== undefined ? undefined : (parseTypedNumber(digits) ?? NaN);
  const error = number === undefined ? undefined : validateNumber(number);
  if (!error) value.value = number;
  return error;
}
</script>

<template>
  <ValidatedField :label :hide-label :text :commit="commitNumber" :placeholder :disabled numeric />
</template>
