<script setup lang="ts">
import { computed } from 'vue';
import { hasUnsavedWork } from '#shared/documents/workspace/unsaved-work';
import AppButton from '../components/AppButton.vue';
import AppDialog from '../components/AppDialog.vue';
import { openWorkspace } from '../state/workspace/workspace';
import { restoredWorkspace } from './recovery';
import { documentName } from './document-state';
import { unsavedPromptResolver, downloadedWorkspace, type UnsavedChoice } from './workbook-file';

/** A file passed at launch opens this prompt before the user has seen the recovered workspace. */
const isJustRestored = computed(() => openWorkspace.value === restoredWorkspace.value);
const isDownloaded = computed(
  () =>
    !!openWorkspace.value &&
    !!downloadedWorkspace.value &&
    !hasUnsavedWork(openWorkspace.value, downloadedWorkspace.value),
);

function resolvePrompt(choice: UnsavedChoice): void {
  unsavedPromptResolver.value?.(choice);
  unsavedPromptResolver.value = null;
}
</script>

<template>
  <AppDialog title="Save your work?" @close="resolvePrompt('cancel')">
    <p v-if="isDownloaded">
      Your work on {{ documentName }} went to the browser’s downloads, and Slopewise cannot tell whether the
      download finished. Check that you have the file.
    </p>
    <p v-else-if="isJustRestored">
      Unsaved work on {{ documentName }} was recovered from last time. It will be lost unless you save it, or
      go back to it.
    </p>
    <p v-else>Your changes to {{ documentName }} will be lost unless you save them in a workbook.</p>
    <template #footer>
      <AppButton @click="resolvePrompt('discard')">{{
        isDownloaded ? 'I have the file' : 'Don’t save'
      }}</AppButton>
      <AppButton @click="resolvePrompt('cancel')">{{
        isJustRestored ? 'Go back to it' : 'Cancel'
      }}</AppButton>
      <AppButton variant="primary" autofocus @click="resolvePrompt('save')">Save</AppButton>
    </template>
  </AppDialog>
</template>
