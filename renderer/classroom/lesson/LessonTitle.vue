<script setup lang="ts">
import { Pencil } from '@lucide/vue';
import { isAssignment, isHandOut } from '#shared/documents/lesson/assignment';
import type { Lesson } from '#shared/documents/lesson/lesson';
import AppButton from '../../components/AppButton.vue';
import { isEditingLesson } from '../panel-state';
import { studentId } from './lesson-progress';

defineProps<{ lesson: Lesson }>();
</script>

<template>
  <div class="row title">
    <h2 class="muted">{{ lesson.title || 'Untitled lesson' }}</h2>
    <AppButton
      v-if="studentId === null && !(isAssignment(lesson) && isHandOut(lesson))"
      small
      variant="quiet"
      :icon="Pencil"
      label="Edit lesson"
      @click="isEditingLesson = true"
    />
  </div>
</template>

<style scoped>
.title {
  justify-content: space-between;
  margin-bottom: calc(-1 * var(--space-2));
}

h2 {
  min-width: 0;
  overflow-wrap: anywhere;
}
</style>
