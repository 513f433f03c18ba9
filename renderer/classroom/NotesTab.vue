<script setup lang="ts">
import { Check, Pencil } from '@lucide/vue';
import { refDebounced } from '@vueuse/core';
import { computed, shallowRef } from 'vue';
import AppButton from '../components/AppButton.vue';
import { updateWorkspace, workspace } from '../state/workspace/workspace';
import MarkdownField from '../components/fields/MarkdownField.vue';
import MarkdownText from '../components/MarkdownText.vue';
import { studentId, studentNotes } from './lesson/lesson-progress';
import PanelPage from './PanelPage.vue';

const PREVIEW_DELAY_MS = 150;

const notes = computed({
  get: () => (studentId.value === null ? workspace.value.notes : studentNotes.value),
  set(text) {
    if (studentId.value !== null) studentNotes.value = text;
    else updateWorkspace((current) => ({ ...current, notes: text }), { gesture: 'notes' });
  },
});
const preview = refDebounced(notes, PREVIEW_DELAY_MS);
const isEditing = shallowRef(notes.value === '');
</script>

<template>
  <PanelPage label="Notes">
    <MarkdownText v-if="studentId !== null && workspace.notes" :text="workspace.notes" />
    <MarkdownField
      v-if="isEditing"
      v-model="notes"
      label="Your notes"
      :rows="10"
      placeholder="Write in Markdown, with maths between dollar signs: $\theta_1 = 0.07$"
    />
    <MarkdownText :text="isEditing ? preview : notes" />
    <p v-if="studentId !== null" class="muted small">Your notes are handed in with your answers.</p>
    <p v-else-if="notes === ''" class="muted small">
      Notes are saved in the workbook, and printed in the report.
    </p>
    <template #footer>
      <AppButton :icon="isEditing ? Check : Pencil" @click="isEditing = !isEditing">
        {{ isEditing ? 'Done' : 'Edit notes' }}
      </AppButton>
    </template>
  </PanelPage>
</template>
