<script setup lang="ts">
import { shallowRef, useId } from 'vue';
import { formatCount } from '#shared/base/format';
import { MAX_LESSON_TEXT_LENGTH } from '#shared/documents/lesson/limits';

const { maxLength = MAX_LESSON_TEXT_LENGTH } = defineProps<{
  label: string;
  hideLabel?: boolean;
  rows: number;
  placeholder: string;
  maxLength?: number;
}>();
const text = defineModel<string>({ required: true });
const id = useId();
const isTooLong = shallowRef(false);

/** `maxlength` would silently truncate a long paste. */
function onInput(event: Event): void {
  const field = event.target as HTMLTextAreaElement;
  isTooLong.value = field.value.length > maxLength;
  if (isTooLong.value) field.value = text.value;
  else text.value = field.value;
}
</script>

<template>
  <div class="text">
    <label :for="id" :class="hideLabel ? 'visually-hidden' : 'muted'">{{ label }}</label>
    <textarea :id :value="text" :rows :placeholder @input="onInput" />
    <p v-if="isTooLong" class="small" role="alert">
      That was not added: the limit is {{ formatCount(maxLength) }} characters.
    </p>
  </div>
</template>

<style scoped>
.text {
  display: grid;
  gap: var(--space-1);
}

p {
  color: var(--danger);
}
</style>
