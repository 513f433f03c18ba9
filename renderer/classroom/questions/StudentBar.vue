<script setup lang="ts">
/** Who is working, how far they are, and the buttons that end their session. */
import { computed } from 'vue';
import { listQuestions } from '#shared/documents/lesson/assignment';
import AppButton from '../../components/AppButton.vue';
import { runUserAction } from '../../state/notifications';
import { workspace } from '../../state/workspace/workspace';
import { isHandedIn, studentId, studentWork } from '../lesson/lesson-progress';
import { canKeepDraft, finishWork, handIn } from '../lesson/student-work';

const status = computed(() => {
  const lesson = workspace.value.lesson!;
  const taskCount = listQuestions(lesson).length + lesson.steps.filter(({ goal }) => goal.length > 0).length;
  const { answers, goals } = studentWork.value;
  return `${answers.length + goals.length} of ${taskCount} done${isHandedIn.value ? ', file saved' : ''}`;
});
</script>

<template>
  <section class="row" aria-label="Your work">
    <p class="student">
      <strong class="truncate" :title="studentId!">{{ studentId }}</strong>
      <span class="muted small">{{ status }}</span>
    </p>
    <AppButton small title="Save your answers as one file for your teacher" @click="runUserAction(handIn)"
      >Hand in</AppButton
    >
    <AppButton
      small
      variant="quiet"
      title="Clear the window for the next student"
      @click="runUserAction(finishWork)"
      >Finish</AppButton
    >
    <p v-if="!canKeepDraft" class="small warning" role="alert">
      This page cannot store your work. Hand in before you close it.
    </p>
  </section>
</template>

<style scoped>
section {
  flex-wrap: wrap;
  gap: var(--space-1);
  padding: var(--space-2) var(--space-2) var(--space-2) var(--space-4);
  border-bottom: 1px solid var(--border);
}

.student {
  display: flex;
  flex: 1 1 6rem;
  flex-direction: column;
  min-width: 0;
  line-height: 1.25;
}

.warning {
  width: 100%;
  color: var(--warning);
}
</style>
