<script setup lang="ts">
import { clamp } from '@vueuse/core';
import { computed, onMounted, shallowRef, useId, useTemplateRef, watch } from 'vue';
import { isSameName } from '#shared/table/names';
import type { GridCell } from './keyboard-navigation';

/** An inline text input over a cell. Enter, Tab or blur commits; Escape cancels. */
const props = defineProps<{
  label: string;
  text: string;
  selectAll: boolean;
  /** Those that start with the typed text are listed, and Enter or Tab takes the highlighted one. */
  levels?: string[];
  /** Returns the validation error for `text`, or '' if it is valid. */
  validateText(text: string): string;
}>();
const emit = defineEmits<{ done: [text: string | null, step?: GridCell] }>();

const input = useTemplateRef('input');
const draft = shallowRef(props.text);
const error = shallowRef('');
const id = useId();
let isDone = false;

const isUntouched = computed(() => props.selectAll && draft.value === props.text);
const options = computed(() => {
  const prefix = isUntouched.value ? '' : draft.value.trim().toLowerCase();
  return props.levels?.filter((level) => level.toLowerCase().startsWith(prefix)) ?? [];
});
const highlightedIndex = shallowRef(-1);
watch(
  draft,
  (text) => {
    const index = options.value.includes(text)
      ? options.value.indexOf(text)
      : options.value.findIndex((level) => isSameName(level, text));
    highlightedIndex.value = text === '' ? -1 : Math.max(0, index);
    error.value = '';
  },
  { immediate: true, flush: 'sync' },
);
const highlightedId = computed(() =>
  highlightedIndex.value in options.value ? `${id}-${highlightedIndex.value}` : undefined,
);
const revealOption = (): void =>
  document.getElementById(highlightedId.value ?? '')?.scrollIntoView({ block: 'nearest' });
watch(highlightedId, revealOption, { flush: 'post' });

function closeEditor(text: string | null, step?: GridCell): void {
  if (isDone) return;
  isDone = true;
  emit('done', text, step);
}

function commitText(text: string, step?: GridCell): void {
  error.value = props.validateText(text.trim());
  if (!error.value) closeEditor(text.trim(), step);
}

function onKeyDown(event: KeyboardEvent): void {
  const { key, shiftKey, isComposing } = event;
  if (isComposing) return;
  const direction = shiftKey ? -1 : 1;
  const arrowStep = { ArrowUp: -1, ArrowDown: 1 }[key];
  const text = options.value[highlightedIndex.value] ?? draft.value;
  if (key === 'Escape') closeEditor(null);
  else if (key === 'Enter') commitText(text, { row: direction, column: 0 });
  else if (key === 'Tab') commitText(text, { row: 0, column: direction });
  else if (!arrowStep) return;
  else if (props.levels)
    highlightedIndex.value = clamp(highlightedIndex.value + arrowStep, 0, options.value.length - 1);
  else commitText(text, { row: arrowStep, column: 0 });
  event.preventDefault();
}

onMounted(() => {
  input.value!.focus({ preventScroll: true });
  if (props.selectAll) input.value!.select();
  revealOption();
});
</script>

<template>
  <span class="editor" @keydown.stop @mousedown.stop @dblclick.stop>
    <input
      ref="input"
      v-model="draft"
      autocomplete="off"
      :role="levels && 'combobox'"
      :aria-label="label"
      :aria-expanded="levels && options.length > 0"
      :aria-controls="options.length > 0 ? id : undefined"
      :aria-activedescendant="highlightedId"
      :aria-invalid="error !== ''"
      :aria-describedby="error ? `${id}-error` : undefined"
      @keydown="onKeyDown"
      @blur="(commitText(draft), closeEditor(null))"
    />
    <span v-if="error" :id="`${id}-error`" class="popup error small" role="alert">{{ error }}</span>
    <span
      v-else-if="options.length > 0"
      :id
      class="popup options"
      role="listbox"
      aria-label="Levels"
      @mousedown.prevent
    >
      <span
        v-for="(level, index) in options"
        :id="`${id}-${index}`"
        :key="level"
        class="truncate"
        role="option"
        :aria-selected="index === highlightedIndex"
        @click="commitText(level)"
        >{{ level }}</span
      >
    </span>
  </span>
</template>

<style scoped>
.editor {
  position: absolute;
  z-index: 3;
  inset: 0 0 auto;
}

input {
  width: 100%;
  min-height: var(--row-height);
  border-radius: 0;
  outline-offset: -2px;
  text-align: inherit;
  anchor-name: --cell-editor;
}

.popup {
  position: fixed;
  top: anchor(bottom);
  left: anchor(left);
  display: block;
  max-width: 24rem;
  border-radius: var(--radius);
  box-shadow: var(--shadow);
  font-weight: 400;
  text-align: left;
  position-anchor: --cell-editor;
  position-try-fallbacks:
    flip-block,
    flip-inline,
    flip-block flip-inline;
}

.error {
  padding: var(--space-1) var(--space-2);
  background: var(--danger-soft);
  color: var(--danger);
}

.options {
  min-width: anchor-size(width);
  max-height: 14rem;
  overflow: auto;
  border: 1px solid var(--border);
  background: var(--surface);
  color: var(--text);

  span {
    display: block;
    padding: var(--space-1) var(--space-3);
  }

  span:hover {
    background: var(--surface-sunken);
  }

  span[aria-selected='true'] {
    background: var(--accent);
    color: var(--on-accent);
  }
}
</style>
