<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue';
import type { ImportMetadata } from '#shared/table/import-metadata';

/** The first raw lines of a file, each with its role in the import plan. */
const props = defineProps<{
  metadata: ImportMetadata;
  /** The line number of the import error. */ errorLine?: number;
}>();

function getLineRole(line: number, text: string): string {
  if (line === props.errorLine) return 'fault';
  if (!props.metadata.text) return '';
  const { headerLine, unitsLine, firstLine, lastLine, comments } = props.metadata.text;
  if (line === headerLine || line === unitsLine) return line === headerLine ? 'header' : 'units';
  if (line < firstLine || line > (lastLine ?? Infinity)) return 'skipped';
  return comments && /^\s*(%|#(?![A-Z/0]{3}))/.test(text) ? 'comment' : '';
}

const MAX_CELL_WIDTH = 14;

/** The widths of a sheet's columns. Single-cell rows, such as titles, are ignored and may overflow. */
const widths = computed(() => {
  const widths: number[] = [];
  for (const line of props.metadata.firstLines ?? []) {
    const cells = line.trimEnd().split('\t');
    if (cells.length === 1) continue;
    cells.forEach((cell, index) => (widths[index] = Math.max(widths[index] ?? 0, cell.length)));
  }
  return widths.map((width) => Math.min(width, MAX_CELL_WIDTH));
});

const alignCells = (line: string): string =>
  line
    .trimEnd()
    .split('\t')
    .map((cell, index) => cell.padEnd(widths.value[index] ?? 0))
    .join(' │ ');

const lines = computed(() =>
  (props.metadata.firstLines ?? []).map((text, index) => ({
    text: props.metadata.sheet ? alignCells(text) : text.replaceAll('\t', '→\t'),
    role: getLineRole(index + 1, text),
  })),
);

const box = useTemplateRef('box');
const scrollTargetLine = computed(
  () => props.errorLine ?? props.metadata.text?.headerLine ?? props.metadata.text?.firstLine ?? 1,
);
watch(
  [scrollTargetLine, box],
  () => {
    const line = box.value?.querySelector<HTMLElement>(
      `li:nth-child(${Math.max(1, scrollTargetLine.value - 4)})`,
    );
    if (line) box.value!.scrollTop = line.offsetTop;
  },
  { flush: 'post' },
);
</script>

<template>
  <div
    ref="box"
    class="lines"
    tabindex="0"
    role="group"
    :aria-label="`The first lines of ${metadata.file.name}`"
  >
    <ol>
      <li v-for="({ text, role }, index) in lines" :key="index" :class="role">
        <span class="line-number">{{ index + 1 }}</span>
        <span class="role">{{ role }}</span>
        <code>{{ text }}</code>
      </li>
    </ol>
  </div>
</template>

<style scoped>
.lines {
  position: relative;
}

ol {
  width: max-content;
  min-width: 100%;
  padding: 0;
  list-style: none;
}

li {
  display: flex;
  align-items: baseline;
  gap: var(--space-2);
  padding: 0.1rem var(--space-2);
}

code {
  tab-size: 4;
  white-space: pre;
}

.line-number,
.role {
  flex: none;
  color: var(--text-muted);
  font-size: var(--text-small);
}

.line-number {
  width: 3ch;
  text-align: right;
}

.role {
  width: 3.8rem;
}

.skipped,
.comment {
  background: var(--page);
  color: var(--text-muted);
}

.header,
.units {
  background: var(--accent-soft);
}

.fault {
  background: var(--danger-soft);

  .role {
    color: var(--danger);
    font-weight: 600;
  }
}
</style>
