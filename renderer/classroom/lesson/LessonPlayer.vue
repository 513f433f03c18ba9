<script setup lang="ts">
import { Check, ChevronLeft, RotateCcw } from '@lucide/vue';
import { computed, nextTick, useTemplateRef } from 'vue';
import type { Lesson } from '#shared/documents/lesson/lesson';
import {
  formatPoints,
  getGoalPoints,
  isAssignment,
  listQuestions,
} from '#shared/documents/lesson/assignment';
import { captureSetup, selectLessonStep } from '#shared/documents/lesson/changes';
import AppButton from '../../components/AppButton.vue';
import { runCommand } from '../../state/commands';
import { announceMessage, runUserAction } from '../../state/notifications';
import { selectedRow, updateWorkspace, workspace } from '../../state/workspace/workspace';
import {
  applyRevertedCorrection,
  discardRevertedCorrection,
  playLessonStep,
  revertedStepIndex,
} from './corrections';
import GoalCard from './GoalCard.vue';
import MarkdownText from '../../components/MarkdownText.vue';
import { isHandedIn, isStepDone, metGoals, studentId } from './lesson-progress';
import LessonTitle from './LessonTitle.vue';
import { finishWork, handIn } from './student-work';
import HandInButton from '../questions/HandInButton.vue';
import StepQuestions from '../questions/StepQuestions.vue';
import StudentDataNote from './StudentDataNote.vue';
import PanelPage from '../PanelPage.vue';

const props = defineProps<{ lesson: Lesson }>();

const stepIndex = computed(() => props.lesson.position);
const step = computed(() => props.lesson.steps[stepIndex.value]);
const isLast = computed(() => stepIndex.value === props.lesson.steps.length - 1);
const isGoalMet = computed(() => metGoals.has(step.value));
const canContinue = computed(
  () =>
    isStepDone(props.lesson, step.value) || (step.value.goal.length === 0 && !step.value.questions?.length),
);
const isHandInNext = computed(() => isLast.value && isAssignment(props.lesson) && !isHandedIn.value);
const nextLabel = computed(() => {
  if (isLast.value) return isHandInNext.value ? 'Hand in my work' : 'Finish';
  return canContinue.value ? 'Continue' : 'Skip';
});
const heading = useTemplateRef('heading');
const ending = useTemplateRef('ending');

function goToStep(index: number): void {
  void playLessonStep(index);
  void focusStep();
}

function goForward(): void {
  if (!isLast.value) goToStep(stepIndex.value + 1);
  else if (studentId.value === null) runCommand('close');
  else void runUserAction(async () => (isHandInNext.value ? handIn() : finishWork()));
}

async function focusStep(): Promise<void> {
  selectedRow.value = null;
  await nextTick();
  heading.value?.focus({ preventScroll: true });
  heading.value?.parentElement?.scrollTo(0, 0);
}

function restartStep(): void {
  if (!isAssignment(props.lesson)) metGoals.delete(step.value);
  updateWorkspace((current) => selectLessonStep(current, stepIndex.value));
  void focusStep();
}

async function onGoalMet(): Promise<void> {
  metGoals.set(step.value, captureSetup(workspace.value));
  await nextTick();
  announceMessage(`Goal met. ${ending.value?.textContent ?? ''}`);
  ending.value?.scrollIntoView({ block: 'nearest' });
}
</script>

<template>
  <PanelPage label="Lesson">
    <LessonTitle :lesson />
    <nav class="steps" aria-label="Steps of the lesson">
      <button
        v-for="(listedStep, index) in lesson.steps"
        :key="index"
        type="button"
        :class="{ done: isStepDone(lesson, listedStep) }"
        :aria-current="index === stepIndex ? 'step' : undefined"
        :aria-label="`Step ${index + 1}: ${listedStep.title}${isStepDone(lesson, listedStep) ? ' (done)' : ''}`"
        :title="listedStep.title"
        @click="goToStep(index)"
      >
        <Check v-if="isStepDone(lesson, listedStep)" aria-hidden="true" />
        <template v-else>{{ index + 1 }}</template>
      </button>
    </nav>
    <div v-if="revertedStepIndex !== null && studentId === null" class="stack small reverted" role="status">
      <p>
        Your changes to the data in step {{ revertedStepIndex + 1 }} were undone. If they were corrections,
        apply them to every step; this one then starts again.
      </p>
      <div class="row">
        <AppButton small @click="applyRevertedCorrection">Apply to every step</AppButton>
        <AppButton small variant="quiet" @click="discardRevertedCorrection">Discard</AppButton>
      </div>
    </div>
    <h3 ref="heading" tabindex="-1">{{ step.title || `Step ${stepIndex + 1}` }}</h3>
    <MarkdownText :text="step.text" />
    <StudentDataNote />
    <GoalCard
      v-if="step.goal.length > 0"
      :key="stepIndex"
      :goal="step.goal"
      :is-done="isGoalMet"
      :points="isAssignment(lesson) ? formatPoints(getGoalPoints(step)) : undefined"
      @met="onGoalMet"
    />
    <div v-if="isGoalMet && step.explanation" ref="ending" class="explanation">
      <MarkdownText :text="step.explanation" />
    </div>
    <StepQuestions v-if="step.questions" :lesson :questions="step.questions" />
    <HandInButton v-if="isLast && studentId === null && listQuestions(lesson).length > 0" />
    <template #footer>
      <div class="row">
        <AppButton
          :icon="ChevronLeft"
          label="Previous step of the lesson"
          :disabled="stepIndex === 0"
          @click="goToStep(stepIndex - 1)"
        />
        <AppButton :icon="RotateCcw" label="Set this step up again" @click="restartStep" />
      </div>
      <AppButton :variant="canContinue ? 'primary' : undefined" @click="goForward">
        {{ nextLabel }}
      </AppButton>
    </template>
  </PanelPage>
</template>

<style scoped>
h3 {
  min-width: 0;
  overflow-wrap: anywhere;
  outline: none;
  font-size: var(--text-large);
  line-height: 1.25;
}

.reverted {
  gap: var(--space-2);
  padding: var(--space-2);
  border-radius: var(--radius);
  background: var(--surface-sunken);

  .row {
    flex-wrap: wrap;
  }
}

.explanation {
  scroll-margin: var(--space-3);
}

.steps {
  display: flex;
  flex-wrap: wrap;
  gap: var(--space-1);

  button {
    display: grid;
    place-items: center;
    width: 1.86rem;
    height: 1.86rem;
    padding: 0;
    border: 0;
    border-radius: 50%;
    background: var(--surface-sunken);
    font-size: var(--text-small);
    font-weight: 600;
  }

  .done {
    background: var(--good-soft);
    color: var(--good);
  }

  [aria-current] {
    border-radius: var(--radius);
    background: var(--accent);
    color: var(--on-accent);
  }
}
</style>
