<script setup lang="ts">
import { X } from '@lucide/vue';
import { defineAsyncComponent } from 'vue';
import AppButton from '../components/AppButton.vue';
import TabList from '../components/TabList.vue';
import { useCommand } from '../state/commands';
import { documentId, openWorkspace } from '../state/workspace/workspace';
import { studentId } from './lesson/lesson-progress';
import { handIn, leavePromptResolver } from './lesson/student-work';
import { panelTab, type PanelTab } from './panel-state';
import LeaveDialog from './questions/LeaveDialog.vue';

// Markdown and maths are slow to load, and most sessions never need them.
const contents = {
  lesson: defineAsyncComponent(() => import('./lesson/LessonTab.vue')),
  notes: defineAsyncComponent(() => import('./NotesTab.vue')),
};
const StudentBar = defineAsyncComponent(() => import('./questions/StudentBar.vue'));
const tabs: { value: PanelTab; label: string }[] = [
  { value: 'lesson', label: 'Lesson' },
  { value: 'notes', label: 'Notes' },
];

useCommand('hand-in', handIn, () => studentId.value !== null);
</script>

<template>
  <aside v-if="openWorkspace && panelTab" class="classroom" aria-label="Lesson and notes">
    <header class="row">
      <TabList v-model="panelTab" label="Lesson or notes" :tabs />
      <AppButton variant="quiet" :icon="X" label="Close the panel" @click="panelTab = null" />
    </header>
    <StudentBar v-if="studentId !== null" />
    <component :is="contents[panelTab]" :key="documentId" />
  </aside>
  <LeaveDialog v-if="leavePromptResolver" @answer="leavePromptResolver" />
</template>

<style scoped>
.classroom {
  display: flex;
  flex: none;
  flex-direction: column;
  width: var(--panel-width);
  min-height: 0;
  border-left: 1px solid var(--border);
  background: var(--surface);
}

header {
  justify-content: space-between;
  padding: 0 var(--space-2);
  border-bottom: 1px solid var(--border);
}

@media (width < 760px) {
  .classroom {
    order: -1;
    width: auto;
    border-bottom: 1px solid var(--border);
    border-left: 0;
  }
}
</style>
