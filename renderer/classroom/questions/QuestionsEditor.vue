<script setup lang="ts">
import { ArrowUp, Plus, Trash2 } from '@lucide/vue';
import { computed } from 'vue';
import { getQuestionNumber, isAssignment } from '#shared/documents/lesson/assignment';
import { setStepQuestions } from '#shared/documents/lesson/changes';
import { createQuestion } from '#shared/documents/lesson/create-question';
import type { Lesson } from '#shared/documents/lesson/lesson';
import { MAX_POINTS, MAX_QUESTION_TEXT_LENGTH, MAX_STEP_QUESTIONS } from '#shared/documents/lesson/limits';
import type { Question } from '#shared/documents/lesson/question';
import AppButton from '../../components/AppButton.vue';
import MarkdownField from '../../components/fields/MarkdownField.vue';
import NumberField from '../../components/fields/NumberField.vue';
import SelectField from '../../components/fields/SelectField.vue';
import { useQuery } from '../../state/engine/use-query';
import { updateWorkspace } from '../../state/workspace/workspace';
import ChoicesEditor from './ChoicesEditor.vue';
import NumberKeyEditor from './NumberKeyEditor.vue';
import { stepState } from './step-state';

const props = defineProps<{ lesson: Lesson }>();

const kindOptions = [
  { value: 'number', label: 'A number' },
  { value: 'choice', label: 'A choice' },
  { value: 'text', label: 'A short text' },
] as const;

const step = computed(() => props.lesson.steps[props.lesson.position]);
const questions = computed(() => step.value.questions ?? []);
const { data, pending } = useQuery('getQuantityOptions', () => ({
  data: stepState.value.data,
  model: stepState.value.model,
  values: step.value.setup.typedCase?.values ?? [],
}));
const options = computed(() => data.value ?? { parameters: [], classes: [], inputs: [] });

function setQuestions(next: Question[], gesture?: string): void {
  updateWorkspace((current) => setStepQuestions(current, next), { gesture });
}

/** Successive keystrokes in a text field share an undo entry. */
function updateQuestion(index: number, change: Partial<Question>, field?: string): void {
  const question = questions.value[index];
  setQuestions(
    questions.value.with(index, { ...question, ...change } as Question),
    field && `${question.id}-${field}`,
  );
}

const setKind = (index: number, kind: Question['kind']): void =>
  setQuestions(questions.value.with(index, createQuestion(kind, options.value, questions.value[index])));

const moveEarlier = (index: number): void =>
  setQuestions(questions.value.toSpliced(index - 1, 2, questions.value[index], questions.value[index - 1]));

function getExplanationLabel({ kind }: Question): string {
  if (kind === 'text') return 'Model answer';
  return isAssignment(props.lesson) ? 'Explanation, not in the hand-out' : 'Shown after the right answer';
}
</script>

<template>
  <div
    v-for="(question, index) in questions"
    :key="question.id"
    class="stack question"
    role="group"
    :aria-label="`Question ${getQuestionNumber(lesson, question)}`"
  >
    <div class="row heading">
      <h3 class="eyebrow">Question {{ getQuestionNumber(lesson, question) }}</h3>
      <AppButton
        v-if="index > 0"
        small
        variant="quiet"
        :icon="ArrowUp"
        label="Move question earlier"
        @click="moveEarlier(index)"
      />
      <AppButton
        small
        variant="quiet"
        :icon="Trash2"
        label="Delete question"
        @click="setQuestions(questions.toSpliced(index, 1))"
      />
    </div>
    <MarkdownField
      label="Question"
      hide-label
      :rows="3"
      :placeholder="question.kind === 'number' ? 'What to find, and to how many digits' : 'The question'"
      :max-length="MAX_QUESTION_TEXT_LENGTH"
      :model-value="question.prompt"
      @update:model-value="updateQuestion(index, { prompt: $event }, 'prompt')"
    />
    <SelectField
      label="Answer"
      :options="kindOptions"
      :model-value="question.kind"
      @update:model-value="setKind(index, $event)"
    />
    <NumberKeyEditor
      v-if="question.kind === 'number' && question.key"
      :model-value="question.key"
      :options
      @update:model-value="updateQuestion(index, { key: $event })"
    />
    <ChoicesEditor
      v-if="question.kind === 'choice' && question.key"
      :model-value="question"
      @update:model-value="updateQuestion(index, $event, 'choices')"
    />
    <MarkdownField
      v-if="question.key"
      :label="getExplanationLabel(question)"
      :rows="2"
      placeholder="Optional"
      :max-length="MAX_QUESTION_TEXT_LENGTH"
      :model-value="question.key.explanation"
      @update:model-value="
        updateQuestion(index, { key: { ...question.key, explanation: $event } }, 'explanation')
      "
    />
    <NumberField
      label="Points"
      :minimum="0"
      :maximum="MAX_POINTS"
      :model-value="question.points"
      @update:model-value="updateQuestion(index, { points: $event })"
    />
  </div>
  <AppButton
    small
    :icon="Plus"
    :disabled="questions.length >= MAX_STEP_QUESTIONS || (pending && !data)"
    @click="setQuestions([...questions, createQuestion('number', options)])"
  >
    Add a question
  </AppButton>
</template>

<style scoped>
.question {
  padding: var(--space-1) var(--space-2) var(--space-2);
  border-radius: var(--radius);
  background: var(--surface-sunken);
}

.heading {
  gap: 0;

  h3 {
    margin-right: auto;
  }
}
</style>
