<script setup lang="ts">
import { computed, useId } from 'vue';
import { describeRange } from '#shared/analysis/prediction/variable-text';
import type { ModelVariable } from '#shared/model/model-info';
import NumberField from '../../components/fields/NumberField.vue';
import SelectField from '../../components/fields/SelectField.vue';

const DAY_MS = 86_400_000;

const props = defineProps<{ variable: ModelVariable; value: number | string }>();
const emit = defineEmits<{ change: [value: number | string] }>();

const id = useId();
const levels = computed(() => props.variable.levels?.map((level) => ({ value: level, label: level })));

function onDateChange(event: Event): void {
  const { valueAsNumber } = event.target as HTMLInputElement;
  if (!Number.isNaN(valueAsNumber)) emit('change', valueAsNumber / DAY_MS);
}
</script>

<template>
  <div class="case-field">
    <SelectField
      v-if="levels"
      :label="variable.column"
      :options="levels"
      :model-value="String(value)"
      @update:model-value="emit('change', $event)"
    />
    <div v-else-if="variable.kind === 'date'" class="field">
      <label :for="id">{{ variable.column }}</label>
      <input :id type="date" :valueAsNumber.prop="Number(value) * DAY_MS" @change="onDateChange" />
    </div>
    <NumberField
      v-else
      :label="variable.column"
      :model-value="Number(value)"
      @update:model-value="emit('change', $event!)"
    />
    <p v-if="variable.range" class="muted small">Fitted on {{ describeRange(variable) }}</p>
  </div>
</template>

<style scoped>
/* Off-screen fields skip layout. The padding keeps the focus ring from being clipped. */
.case-field {
  flex: none;
  padding: 3px;
  content-visibility: auto;
  contain-intrinsic-block-size: auto 5rem;
}

.case-field :deep(.field) {
  grid-template-columns: minmax(0, 1fr);
  gap: var(--space-1);
  margin-bottom: var(--space-1);

  label {
    color: var(--text);
    font-weight: 500;
    overflow-wrap: anywhere;
  }
}
</style>
