<script setup lang="ts">
import { Plus, X } from '@lucide/vue';
import { computed } from 'vue';
import type { GoalCondition } from '#shared/documents/lesson/lesson';
import {
  createSatisfiedCondition,
  formatQuantityValue,
  isConditionMet,
  relations,
} from '#shared/documents/lesson/goal';
import { MAX_GOAL_CONDITIONS } from '#shared/documents/lesson/limits';
import { quantities, type QuantityName, quantityNames } from '#shared/documents/lesson/quantities';
import AppButton from '../../components/AppButton.vue';
import NumberField from '../../components/fields/NumberField.vue';
import SelectField from '../../components/fields/SelectField.vue';
import { useQuantityValues } from './use-quantity-values';

defineProps<{ /** Whether the workspace equals the step's setup. */ isAtStart: boolean }>();
const goal = defineModel<GoalCondition[]>({ required: true });
const { quantityValues } = useQuantityValues();

const quantityOptions = quantityNames.map((value) => ({ value, label: quantities[value].label }));
const relationOptions = Object.entries(relations).map(([value, { label }]) => ({
  value: value as GoalCondition['relation'],
  label,
}));
const listChoiceOptions = (quantity: QuantityName): { value: string; label: string }[] =>
  Object.entries(quantities[quantity].choices ?? {}).map(([value, label]) => ({ value, label }));

const isAlreadyMet = computed(
  () =>
    goal.value.length > 0 &&
    goal.value.every((condition) => isConditionMet(condition, quantityValues.value[condition.quantity])),
);

const createCondition = (quantity: QuantityName): GoalCondition =>
  createSatisfiedCondition(quantity, quantityValues.value[quantity]);

function addCondition(): void {
  const unusedQuantity = quantityNames.find((name) => goal.value.every(({ quantity }) => quantity !== name))!;
  goal.value = [...goal.value, createCondition(unusedQuantity)];
}

function updateCondition(index: number, changes: Partial<GoalCondition>): void {
  goal.value = goal.value.with(index, { ...goal.value[index], ...changes });
}
</script>

<template>
  <div class="stack">
    <div
      v-for="({ quantity, relation, value }, index) in goal"
      :key="index"
      class="condition"
      role="group"
      :aria-label="`Condition ${index + 1}`"
    >
      <SelectField
        label="Quantity"
        hide-label
        :options="quantityOptions"
        :model-value="quantity"
        @update:model-value="updateCondition(index, createCondition($event))"
      />
      <div class="row current-value">
        <span class="muted small truncate"
          >now {{ formatQuantityValue(quantity, quantityValues[quantity]) }}</span
        >
        <AppButton
          small
          variant="quiet"
          :icon="X"
          label="Remove condition"
          @click="goal = goal.toSpliced(index, 1)"
        />
      </div>
      <SelectField
        v-if="typeof value === 'string'"
        class="choice"
        label="Value"
        hide-label
        :options="listChoiceOptions(quantity)"
        :model-value="value"
        @update:model-value="updateCondition(index, { value: $event })"
      />
      <template v-else>
        <SelectField
          label="Comparison"
          hide-label
          :options="relationOptions"
          :model-value="relation"
          @update:model-value="updateCondition(index, { relation: $event })"
        />
        <NumberField
          label="Value"
          hide-label
          :model-value="value"
          @update:model-value="updateCondition(index, { value: $event })"
        />
      </template>
    </div>
    <p v-if="isAlreadyMet && isAtStart" class="warning small">
      The step starts with this goal met, so students will have nothing to do.
    </p>
    <p v-else-if="isAlreadyMet" class="muted small">What is on screen meets this goal.</p>
    <AppButton small :icon="Plus" :disabled="goal.length >= MAX_GOAL_CONDITIONS" @click="addCondition">
      {{ goal.length === 0 ? 'Add a goal' : 'Add a condition' }}
    </AppButton>
  </div>
</template>

<style scoped>
.condition {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  align-items: start;
  gap: var(--space-1) var(--space-2);
  padding: var(--space-2);
  border-radius: var(--radius);
  background: var(--surface-sunken);
}

.warning {
  color: var(--warning);
}

.current-value {
  align-self: center;
  justify-content: space-between;
}

.choice {
  grid-column: span 2;
}
</style>
