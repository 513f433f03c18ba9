<script setup lang="ts">
import { computed } from 'vue';
import { formatNumber } from '#shared/base/format';
import type { QuantityOptions } from '#shared/documents/lesson/create-question';
import type { NumberQuestion, Tolerance } from '#shared/documents/lesson/question';
import { getAbsoluteTolerance } from '#shared/documents/lesson/typed-answer';
import NumberField from '../../components/fields/NumberField.vue';
import SelectField from '../../components/fields/SelectField.vue';
import { useQuery } from '../../state/engine/use-query';
import { workspace } from '../../state/workspace/workspace';
import QuantityPicker from './QuantityPicker.vue';
import { stepState } from './step-state';

const DIGITS = 6;

defineProps<{ options: QuantityOptions }>();
const key = defineModel<NonNullable<NumberQuestion['key']>>({ required: true });
const {
  data: expected,
  error,
  pending,
} = useQuery('getExpectedAnswer', () => ({
  ...stepState.value,
  quantity: key.value.quantity,
}));

const kindOptions = [
  { value: 'relative', label: '% of it' },
  { value: 'absolute', label: 'either way' },
] as const;
/** A relative tolerance is shown in percent. */
const displayFactors = { relative: 100, absolute: 1 };
const displayedTolerance = computed(
  () => key.value.tolerance.value * displayFactors[key.value.tolerance.kind],
);

function setTolerance(kind: Tolerance['kind'], displayed: number): void {
  key.value = { ...key.value, tolerance: { kind, value: displayed / displayFactors[kind] } };
}

const margin = computed(() => getAbsoluteTolerance(key.value.tolerance, expected.value ?? 0));

/** Converts the tolerance, so that about the same answers are accepted. */
function setToleranceKind(kind: Tolerance['kind']): void {
  const converted = kind === 'absolute' ? margin.value : (100 * margin.value) / Math.abs(expected.value!);
  setTolerance(
    kind,
    converted > 0 && converted < Infinity ? Number(converted.toPrecision(1)) : displayedTolerance.value,
  );
}
</script>

<template>
  <QuantityPicker
    :model-value="key.quantity"
    :options
    @update:model-value="key = { ...key, quantity: $event }"
  />
  <div class="tolerance">
    <NumberField
      label="Within"
      :minimum="0"
      :model-value="displayedTolerance"
      @update:model-value="setTolerance(key.tolerance.kind, $event!)"
    />
    <SelectField
      label="Kind of tolerance"
      hide-label
      :options="kindOptions"
      :model-value="key.tolerance.kind"
      @update:model-value="setToleranceKind"
    />
  </div>
  <p class="small" :class="{ error }" role="status" :aria-busy="pending">
    <template v-if="error">{{ error.message }}</template>
    <template v-else-if="expected !== null">
      {{ workspace.lesson?.studentData ? 'On your data the' : 'The' }} answer is
      <strong>{{ formatNumber(expected, DIGITS) }}</strong>.
      <span v-if="margin > 0" class="muted">
        Accepts {{ formatNumber(expected - margin, DIGITS) }} to
        {{ formatNumber(expected + margin, DIGITS) }}.
      </span>
    </template>
  </p>
</template>

<style scoped>
.tolerance {
  display: grid;
  grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
  align-items: start;
  gap: var(--space-1);
}

.error {
  color: var(--danger);
}
</style>
