<script setup lang="ts">
import { computed } from 'vue';
import { isDeepEqual } from '#shared/base/deep-equal';
import { getQuestionNumber, isAssignment } from '#shared/documents/lesson/assignment';
import type { Lesson } from '#shared/documents/lesson/lesson';
import type { Question } from '#shared/documents/lesson/question';
import { modelRequest } from '../../state/workspace/workspace';
import QuestionCard from './QuestionCard.vue';
import { stepState } from './step-state';

const props = defineProps<{ lesson: Lesson; questions: Question[] }>();

const isModelChanged = computed(() => {
  const { data, model } = stepState.value;
  return (
    props.questions.some(({ kind }) => kind === 'number') && !isDeepEqual(modelRequest.value, { data, model })
  );
});
</script>

<template>
  <p v-if="isModelChanged" class="small">
    You have changed the model or the data. The numbers asked for are those of this step as it starts: the
    circular arrow below sets it up again.
  </p>
  <QuestionCard
    v-for="question in questions"
    :key="question.id"
    :question
    :number="getQuestionNumber(lesson, question)"
    :is-practice="!isAssignment(lesson)"
  />
</template>

<style scoped>
.small {
  color: var(--warning);
}
</style>
