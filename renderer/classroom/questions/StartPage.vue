<script setup lang="ts">
import { describeTasks, isAssignment, isHandOut } from '#shared/documents/lesson/assignment';
import type { Lesson } from '#shared/documents/lesson/lesson';
import AppButton from '../../components/AppButton.vue';
import { platform } from '../../platform/platform';
import { runCommand } from '../../state/commands';
import { runUserAction } from '../../state/notifications';
import LessonTitle from '../lesson/LessonTitle.vue';
import { continueFromSubmission, startWork, submissionFilter } from '../lesson/student-work';
import PanelPage from '../PanelPage.vue';
import StudentIdForm from './StudentIdForm.vue';

defineProps<{ lesson: Lesson }>();

async function chooseSubmission(): Promise<void> {
  const [file] = await platform.chooseFiles([submissionFilter]);
  if (file) await continueFromSubmission(file);
}
</script>

<template>
  <PanelPage label="Lesson">
    <LessonTitle :lesson />
    <p v-if="isAssignment(lesson)">
      {{ describeTasks(lesson) }} When you have finished, hand in one small file.
    </p>
    <p v-if="lesson.studentData">Your ID gives you data of your own, so type it the same way each time.</p>
    <StudentIdForm button-label="Start" :submit="startWork" />
    <p class="muted small">Work that you left unfinished on this computer comes back with your ID.</p>
    <AppButton small @click="runUserAction(chooseSubmission)">Continue from a file I handed in…</AppButton>
    <div v-if="!isHandOut(lesson)" class="stack small teacher">
      <p>
        This is the teacher’s copy, with the answers. Start with any ID to try it as a student, and Finish to
        return.
      </p>
      <AppButton small @click="runCommand('export-students')">Export for students…</AppButton>
      <AppButton small @click="runCommand('mark-submissions')">Mark submissions</AppButton>
    </div>
  </PanelPage>
</template>

<style scoped>
.teacher {
  margin-top: auto;
  padding: var(--space-2) var(--space-3) var(--space-3);
  border-radius: var(--radius);
  background: var(--surface-sunken);
}
</style>
