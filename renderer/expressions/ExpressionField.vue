<script setup lang="ts">
/** A field for an expression, with completion, that marks the span of `error` in its text. Enter submits it. */
import { onMounted, onUnmounted, shallowRef, useId, useTemplateRef, watchEffect } from 'vue';
import type { Notice } from '#shared/base/notice';
import { trackImport } from '../components/track-import';
import type { Vocabulary } from './completions';
import type { Editor } from './create-editor';

const props = defineProps<{
  label: string;
  hideLabel?: boolean;
  columns: Vocabulary['columns'];
  functions?: Vocabulary['functions'];
  error?: Pick<Notice, 'message' | 'span'> | null;
  placeholder?: string;
  autofocus?: boolean;
  /** Whether the text is already applied, so that Undo acts on the workspace. */
  committed?: boolean;
}>();
const text = defineModel<string>({ required: true });
const emit = defineEmits<{ submit: []; blur: []; cancel: [] }>();

const id = useId();
const host = useTemplateRef('host');
const editor = shallowRef<Editor>();

onMounted(async () => {
  const { createEditor } = await trackImport(() => import('./create-editor'))();
  if (!host.value) return;
  editor.value = createEditor(host.value, {
    getVocabulary: () => props,
    onChange: (value) => (text.value = value),
    onSubmit: () => emit('submit'),
  });
  if (props.autofocus) editor.value.focus();
});
onUnmounted(() => editor.value?.destroy());

watchEffect(() =>
  editor.value?.update({
    text: text.value,
    placeholder: props.placeholder,
    errorSpan: props.error?.span,
    isCommitted: props.committed,
    attributes: {
      'aria-label': props.label,
      ...(props.error && { 'aria-invalid': 'true', 'aria-describedby': id }),
      ...(props.committed && { 'data-committed': '' }),
    },
  }),
);

defineExpose({ focus: () => editor.value?.focus() });
</script>

<template>
  <div class="expression stack">
    <span v-if="!hideLabel" class="muted" aria-hidden="true" @click="editor?.focus()">{{ label }}</span>
    <div
      ref="host"
      class="host"
      :class="{ invalid: error }"
      @focusout="emit('blur')"
      @keydown.esc="$event.defaultPrevented || emit('cancel')"
    />
    <p v-if="error" :id class="error small" role="alert">{{ error.message }}</p>
  </div>
</template>

<style scoped>
.expression {
  gap: var(--space-1);
  min-width: 0;
}

.host {
  min-height: var(--control-height);
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);
  background: var(--surface);

  &:focus-within {
    outline: 2px solid var(--accent);
    outline-offset: -1px;
  }

  &.invalid {
    border-color: var(--danger);
    outline-color: var(--danger);
  }
}

.error {
  color: var(--danger);
  overflow-wrap: anywhere;
}

.host :deep(.cm-editor) {
  max-height: 11rem;
  outline: none;
}

.host :deep(.cm-editor .cm-content) {
  padding: 0.25rem 0;
  outline: none;
  caret-color: var(--text);
  font-family: var(--font-code);
}

.host :deep(.cm-editor .cm-placeholder) {
  color: var(--text-muted);
}

.host :deep(.error-mark) {
  background: var(--danger-soft);
  text-decoration: underline wavy var(--danger);
  text-decoration-skip-ink: none;
}

.host :deep(.cm-editor .cm-tooltip) {
  overflow: hidden;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface);
  box-shadow: var(--shadow);
}

.host :deep(.cm-editor .cm-tooltip > ul > li) {
  padding: 0.2rem var(--space-2);
  font-family: var(--font-code);
}

.host :deep(.cm-editor .cm-tooltip > ul > li[aria-selected]) {
  background: var(--accent-soft);
  color: var(--text);
}

.host :deep(.cm-completionDetail) {
  color: var(--text-muted);
  font-style: normal;
}
</style>
