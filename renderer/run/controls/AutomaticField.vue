<script setup lang="ts">
import AppButton from '../../components/AppButton.vue';
import NumberField from '../../components/fields/NumberField.vue';

/** A number field that may be left automatic. `automaticValue` is the value that the solver chose. */
const props = defineProps<{ label: string; automaticValue?: number; integer?: boolean; maximum?: number }>();
const value = defineModel<number | undefined>();

function toggleAutomatic(): void {
  value.value = value.value === undefined ? props.automaticValue : undefined;
}
</script>

<template>
  <div class="automatic">
    <NumberField
      v-model="value"
      :label
      :placeholder="value === undefined && automaticValue !== undefined ? String(automaticValue) : 'auto'"
      :integer
      :positive="!integer"
      :minimum="0"
      :maximum
    />
    <AppButton small :label="`Auto ${label}`" :aria-pressed="value === undefined" @click="toggleAutomatic"
      >Auto</AppButton
    >
  </div>
</template>

<style scoped>
.automatic {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  align-items: start;
  gap: var(--space-1);
}
</style>
