<script setup lang="ts">
import AppButton from '../components/AppButton.vue';
import AppDialog from '../components/AppDialog.vue';
import { documentName } from './document-state';
import type { ConflictChoice } from './workbook-file';

const emit = defineEmits<{ answer: [choice: ConflictChoice] }>();
</script>

<template>
  <AppDialog title="Replace the changed workbook?" @close="emit('answer', 'cancel')">
    <p>
      {{ documentName }} has changed on disk since you opened or last saved it. Replacing it loses those
      changes.
    </p>
    <template #footer>
      <AppButton @click="emit('answer', 'replace')">Replace</AppButton>
      <AppButton @click="emit('answer', 'cancel')">Cancel</AppButton>
      <AppButton variant="primary" autofocus @click="emit('answer', 'save-as')">Save as…</AppButton>
    </template>
  </AppDialog>
</template>
