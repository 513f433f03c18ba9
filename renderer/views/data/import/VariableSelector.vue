<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue';
import type { ImportMetadata } from '#shared/table/import-metadata';
import CheckField from '../../../components/fields/CheckField.vue';

const props = defineProps<{ variables: NonNullable<ImportMetadata['variables']> }>();
const emit = defineEmits<{ choose: [names: string[] | undefined] }>();

const selectedNames = shallowRef<string[]>([]);
watch(
  () => props.variables.selected,
  (names) => (selectedNames.value = names),
  { immediate: true },
);
const response = computed(() => (selectedNames.value.length > 1 ? selectedNames.value.at(-1) : undefined));

function toggleVariable(name: string, isSelected?: boolean): void {
  selectedNames.value = isSelected
    ? [...selectedNames.value, name]
    : selectedNames.value.filter((other) => other !== name);
  if (selectedNames.value.length > 0) emit('choose', selectedNames.value);
}
</script>

<template>
  <fieldset class="row">
    <legend class="muted small">Variables to open, side by side. The last one ticked is the response.</legend>
    <CheckField
      v-for="{ name, rows, columns } in variables.all"
      :key="name"
      :label="`${name} (${rows}×${columns}${name === response ? ', response' : ''})`"
      :model-value="selectedNames.includes(name)"
      @update:model-value="toggleVariable(name, $event)"
    />
  </fieldset>
</template>

<style scoped>
fieldset {
  flex: none;
  flex-wrap: wrap;
  gap: var(--space-1) var(--space-4);
  margin: 0;
  padding: 0;
  border: 0;
}

legend {
  padding: 0 0 var(--space-1);
}
</style>
