<script setup lang="ts">
import { X } from '@lucide/vue';
import { onBeforeUnmount, onMounted, useId, useTemplateRef } from 'vue';
import AppButton from './AppButton.vue';
import { openDialogs } from './top-dialog';

/** A modal dialog, open for as long as it is mounted. */
defineProps<{ title: string; wide?: boolean }>();
const emit = defineEmits<{ close: [] }>();

const dialog = useTemplateRef('dialog');
const titleId = useId();
onMounted(() => {
  dialog.value!.showModal();
  openDialogs.add(dialog.value!);
});
onBeforeUnmount(() => {
  openDialogs.delete(dialog.value!);
  dialog.value!.close();
});
</script>

<template>
  <dialog ref="dialog" :class="{ wide }" :aria-labelledby="titleId" @cancel.prevent="emit('close')">
    <header class="row">
      <h2 :id="titleId" class="truncate">{{ title }}</h2>
      <AppButton variant="quiet" :icon="X" label="Close" @click="emit('close')" />
    </header>
    <div class="content"><slot /></div>
    <footer v-if="$slots.footer" class="row"><slot name="footer" /></footer>
  </dialog>
</template>

<style scoped>
dialog {
  flex-direction: column;
  width: 36rem;
  max-width: 94vw;
  max-height: 92vh;
  padding: 0;
  border: 1px solid var(--border);
  border-radius: var(--radius-large);
  background: var(--surface);
  box-shadow: var(--shadow);
  color: inherit;

  &[open] {
    display: flex;
  }

  &.wide {
    width: 72rem;
    height: 52rem;
  }

  &::backdrop {
    background: #0e111680;
  }
}

header,
footer {
  padding: var(--space-3) var(--space-4);
}

h2 {
  flex: 1;
  font-size: var(--text-large);
}

.content {
  display: flex;
  flex: 1 1 auto;
  flex-direction: column;
  gap: var(--space-3);
  min-height: 0;
  padding: var(--space-1) var(--space-4) var(--space-4);
  overflow: auto;
}

footer {
  flex-wrap: wrap;
  justify-content: flex-end;
  border-top: 1px solid var(--border);
}
</style>
