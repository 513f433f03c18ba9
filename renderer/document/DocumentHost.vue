<script setup lang="ts">
import { computed, watchEffect } from 'vue';
import { platform } from '../platform/platform';
import { useCommand } from '../state/commands';
import { hasWorkspace } from '../state/workspace/workspace';
import ChangedFileDialog from './ChangedFileDialog.vue';
import { discardRecovery, setupRecovery } from './recovery';
import { setupCopyRelease } from './source-copies';
import UnsavedChangesDialog from './UnsavedChangesDialog.vue';
import { documentName, isModified, suspendedDocument } from './document-state';
import {
  conflictPromptResolver,
  unsavedPromptResolver,
  confirmDiscard,
  saveDocument,
  saveDocumentAs,
} from './workbook-file';

const scratchOwner = computed(() => suspendedDocument.value?.owner);

useCommand('save', () => scratchOwner.value?.save() ?? saveDocument(), hasWorkspace);
useCommand('save-as', saveDocumentAs, () => hasWorkspace() && !scratchOwner.value);

watchEffect(() =>
  platform.setDocument(documentName.value, isModified.value || !!scratchOwner.value?.isModified()),
);
platform.onCloseRequest(async () => {
  if (!(await confirmDiscard())) return false;
  await discardRecovery();
  return true;
});
setupRecovery();
setupCopyRelease();
</script>

<template>
  <UnsavedChangesDialog v-if="unsavedPromptResolver" />
  <ChangedFileDialog v-if="conflictPromptResolver" @answer="conflictPromptResolver" />
</template>
