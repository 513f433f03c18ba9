<script setup lang="ts" generic="Value">
import { useId } from 'vue';

defineProps<{
  label: string;
  hideLabel?: boolean;
  options: readonly { value: Value; label: string; disabled?: boolean }[];
  disabled?: boolean;
}>();
const selected = defineModel<Value>({ required: true });
const id = useId();
</script>

<template>
  <div class="field">
    <label :for="id" :class="{ 'visually-hidden': hideLabel }">{{ label }}</label>
    <select :id v-model="selected" :disabled="disabled || options.length === 0">
      <option
        v-for="(option, index) in options"
        :key="index"
        :value="option.value"
        :disabled="option.disabled"
      >
        {{ option.label }}
      </option>
    </select>
  </div>
</template>
