<script setup lang="ts">
import '../../shared/documents/markdown/maths.css';
import { computed } from 'vue';
import { renderMarkdown } from '#shared/documents/markdown/render-markdown';

const props = defineProps<{ text: string }>();
const html = computed(() => renderMarkdown(props.text));
</script>

<!-- eslint-disable vue/no-v-html -- renderMarkdown escapes all HTML in its input -->
<template>
  <div class="markdown" v-html="html" />
</template>

<style scoped>
.markdown {
  display: flex;
  flex: none;
  flex-direction: column;
  gap: var(--space-3);
  /* TeX can offset content by any distance; containment stops it from covering the controls. */
  contain: paint;
  font-variant-numeric: normal;
  line-height: 1.5;
  overflow-wrap: anywhere;
}

.markdown :deep(:is(ul, ol)) {
  padding-left: var(--space-5);
}

.markdown :deep(li + li) {
  margin-top: var(--space-1);
}

.markdown :deep(h3) {
  font-size: var(--text-large);
}

.markdown :deep(:is(h5, h6, blockquote, pre, hr)) {
  margin: 0;
  font-size: inherit;
}

.markdown :deep(strong) {
  font-weight: 600;
}

.markdown :deep(blockquote) {
  padding-left: var(--space-3);
  border-left: 0.2rem solid var(--border-strong);
}

.markdown :deep(pre) {
  white-space: pre-wrap;
}

.markdown :deep(table) {
  border-collapse: collapse;
}

.markdown :deep(:is(th, td)) {
  padding: var(--space-1) var(--space-2);
  border-bottom: 1px solid var(--border);
  text-align: left;
}
</style>
