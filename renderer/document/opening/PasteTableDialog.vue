<script lang="ts">
import { shallowRef } from 'vue';

/** Module scope, so that the text persists after the dialog closes. */
const text = shallowRef('');
</script>

<script setup lang="ts">
import { onMounted, useId, useTemplateRef, watch } from 'vue';
import type { FileRef } from '#shared/base/files';
import type { Notice } from '#shared/base/notice';
import AppButton from '../../components/AppButton.vue';
import AppDialog from '../../components/AppDialog.vue';
import NoticeBox from '../../components/NoticeBox.vue';
import { platform } from '../../platform/platform';
import { runQuery } from '../../state/engine/engine-client';
import { runUserAction } from '../../state/notifications';

const emit = defineEmits<{ close: []; open: [file: FileRef] }>();

/** A textarea lays out its entire content, so a longer paste is sent directly to the engine. */
const MAX_TEXTAREA_LENGTH = 100_000;

const id = useId();
const box = useTemplateRef('box');
const error = shallowRef<Notice | null>(null);
watch(text, () => (error.value = null));
onMounted(() => (box.value!.focus(), box.value!.select()));

async function openTable(content: string): Promise<void> {
  const file = await platform.store('Pasted table', new TextEncoder().encode(content));
  const readError = await runQuery('findReadError', { sources: [{ file, options: {} }] });
  // An ambiguity is resolved in the import panel; any other error is corrected in this text.
  if (readError && !/^(ambiguous|comment)/.test(readError.code))
    error.value = { ...readError, fixes: undefined };
  else {
    emit('open', file);
    emit('close');
  }
}

function onPaste(event: ClipboardEvent): void {
  const pasted = event.clipboardData?.getData('text/plain') ?? '';
  if (pasted.length <= MAX_TEXTAREA_LENGTH) return;
  event.preventDefault();
  void runUserAction(() => openTable(pasted));
}
</script>

<template>
  <AppDialog title="Paste or type a table" @close="emit('close')">
    <label :for="id" class="muted">
      Copy cells from a spreadsheet, or type one row a line with spaces or commas between the values. Names on
      the first line are optional.
    </label>
    <textarea
      :id
      ref="box"
      v-model="text"
      rows="12"
      wrap="off"
      spellcheck="false"
      :placeholder="'hours  mark\n1      52\n2.5    61\n4      74'"
      @paste="onPaste"
      @keydown.ctrl.enter="runUserAction(() => openTable(text))"
      @keydown.meta.enter="runUserAction(() => openTable(text))"
    />
    <NoticeBox v-if="error" :notice="error" role="alert" />
    <template #footer>
      <AppButton @click="emit('close')">Cancel</AppButton>
      <AppButton
        variant="primary"
        :disabled="text.trim() === ''"
        @click="runUserAction(() => openTable(text))"
        >Open table</AppButton
      >
    </template>
  </AppDialog>
</template>

<style scoped>
textarea {
  flex: none;
  font-family: var(--font-code);
  tab-size: 12;
}
</style>
