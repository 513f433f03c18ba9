<script setup lang="ts">
import { Camera } from '@lucide/vue';
import { needsStudentId } from '#shared/documents/lesson/assignment';
import { captureLessonStep } from '#shared/documents/lesson/changes';
import AppButton from '../../components/AppButton.vue';
import { updateWorkspace, workspace } from '../../state/workspace/workspace';
import LessonEditor from './LessonEditor.vue';
import LessonPlayer from './LessonPlayer.vue';
import { studentId } from './lesson-progress';
import StartPage from '../questions/StartPage.vue';
import { isEditingLesson } from '../panel-state';
import PanelPage from '../PanelPage.vue';

function createLesson(): void {
  updateWorkspace(captureLessonStep);
  isEditingLesson.value = true;
}
</script>

<template>
  <PanelPage v-if="!workspace.lesson" label="Lesson">
    <h2>Write a lesson on this data</h2>
    <p class="muted">
      Set the window up as your students should first see it, and capture that as a step. Then add your text
      and, if you like, a goal such as a cost below 0.01 within 50 steps, or questions to set as homework.
    </p>
    <AppButton variant="primary" :icon="Camera" @click="createLesson">Capture the first step</AppButton>
  </PanelPage>
  <LessonEditor v-else-if="isEditingLesson" :lesson="workspace.lesson" />
  <StartPage v-else-if="needsStudentId(workspace.lesson) && studentId === null" :lesson="workspace.lesson" />
  <LessonPlayer v-else :lesson="workspace.lesson" />
</template>
