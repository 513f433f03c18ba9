<script setup lang="ts">
/** A text field that holds a draft until Enter or blur commits it. Escape discards the draft. */
import { shallowRef, useId, watch } from 'vue';

const props = defineProps<{
  label: string;
  hideLabel?: boolean;
  /** The committed value, formatted. */
  text: string;
  /** Applies the trimmed draft, or returns the message that says why it is invalid. */
  commit(text: string): string | undefined;
  placeholder?: string;
  numeric?: boolean;
  disabled?: boolean;
}>();

const id = useId();
const draft = shallowRef<string | null>(null);
const error = shallowRef<string>();

function discardDraft(): void {
  draft.value = null;
  error.value = undefined;
}

function commitDraft(): void {
  if (draft.value === null) return;
  error.value = props.commit(draft.value.trim());
  if (!error.value) discardDraft();
}

watch(() => props.text, discardDraft);
</script>

<template>
  <div class="field">
    <label :for="id" :class="{ 'visually-hidden': hideLabel }">{{ label }}</label>
    <input
      :id
      :value="draft ?? text"
      :data-committed="draft === null ? '' : undefined"
      :inputmode="numeric ? 'decimal' : undefined"
      autocomplete="off"
      size="6"
      :placeholder
      :disabled
      :aria-invalid="!!error"
      :aria-describedby="error ? `${id}-error` : undefined"
      @input="draft = ($event.target as HTMLInputElement).value"
      @change="commitDraft"
      @keydown.enter="commitDraft"
      @keydown.esc="discardDraft"
    />
    <p v-if="error" :id="`${id}-error`" class="error small" role="alert">{{ error }}</p>
  </div>
</template>

<style scoped>
.error {
  grid-column: 1 / -1;
  color: var(--danger);
}
</style>
