<script setup lang="ts">
import { useEventListener } from '@vueuse/core';
import { computed, shallowRef } from 'vue';
import { isZipName } from '#shared/documents/submission/signature';
import { markDroppedDirectories } from '../../marking/dropped-directories';
import { canMark } from '../../marking/marking-state';
import { platform } from '../../platform/platform';
import { runUserAction } from '../../state/notifications';
import { modelFile, openFiles } from './open-files';
import { isMarkingVisible, openWorkspace } from '../../state/workspace/workspace';

/** Opens files dropped on the window, unless a view has called `preventDefault` on the event. */
const dragDepth = shallowRef(0);
const isPredicting = computed(() => modelFile.value !== null || openWorkspace.value?.view === 'predict');
const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;

useEventListener('dragenter', (event) => hasFiles(event) && dragDepth.value++);
useEventListener('dragleave', (event) => hasFiles(event) && dragDepth.value--);
useEventListener('dragover', (event) => hasFiles(event) && event.preventDefault());
useEventListener('drop', () => (dragDepth.value = 0), { capture: true });
useEventListener('drop', (event) => hasFiles(event) && !event.defaultPrevented && openDropped(event));
// A view that takes drops would read a class's submissions as a table.
useEventListener('drop', (event) => canMark() && hasFiles(event) && takeSubmissions(event), {
  capture: true,
});

function openDropped(event: DragEvent): void {
  event.preventDefault();
  const droppedFiles = [...event.dataTransfer!.files];
  void runUserAction(async () => openFiles(await platform.acceptDropped(droppedFiles)));
}

function takeSubmissions(event: DragEvent): void {
  const { items, files } = event.dataTransfer!;
  const fileItems = [...items].filter(({ kind }) => kind === 'file');
  if (fileItems.some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    event.preventDefault();
    void runUserAction(() => markDroppedDirectories(fileItems));
  } else if ([...files].some(({ name }) => isZipName(name))) openDropped(event);
  if (event.defaultPrevented) event.stopPropagation();
}
</script>

<template>
  <div v-if="dragDepth > 0" class="target" aria-hidden="true">
    {{
      isMarkingVisible
        ? 'Drop submissions to mark'
        : isPredicting
          ? 'Drop a table of cases to predict'
          : 'Drop to open'
    }}
  </div>
</template>

<style scoped>
.target {
  position: fixed;
  inset: var(--space-2);
  z-index: 30;
  display: grid;
  place-items: center;
  border: 2px dashed var(--accent);
  border-radius: var(--radius-large);
  background: color-mix(in srgb, var(--accent-soft) 88%, transparent);
  color: var(--accent);
  font-size: var(--text-title);
  font-weight: 600;
  pointer-events: none;
}
</style>
