<script setup lang="ts">
import { ArrowDown, ArrowUp, Camera, Play, Trash2 } from '@lucide/vue';
import { computed, useId, type WritableComputedRef } from 'vue';
import { describeTasks, getGoalPoints, isAssignment } from '#shared/documents/lesson/assignment';
import type { Lesson, LessonStep } from '#shared/documents/lesson/lesson';
import {
  selectLessonStep,
  captureSetup,
  captureLessonStep,
  setLessonMode,
  setLessonTitle,
  deleteLessonStep,
  updateLessonStep,
  moveLessonStep,
} from '#shared/documents/lesson/changes';
import { MAX_LESSON_TITLE_LENGTH, MAX_LESSON_STEPS, MAX_POINTS } from '#shared/documents/lesson/limits';
import { isSetupEqualToStep } from '#shared/documents/workspace/unsaved-work';
import type { Workspace } from '#shared/documents/workspace/workspace';
import AppButton from '../../components/AppButton.vue';
import { dependsOnFit } from '#shared/documents/marking/permitted-changes';
import CheckField from '../../components/fields/CheckField.vue';
import SelectField from '../../components/fields/SelectField.vue';
import { announceMessage } from '../../state/notifications';
import { waitForChanges } from '../../state/workspace/pending-changes';
import { updateWorkspace, workspace } from '../../state/workspace/workspace';
import GoalEditor from './GoalEditor.vue';
import MarkdownField from '../../components/fields/MarkdownField.vue';
import { isEditingLesson } from '../panel-state';
import NumberField from '../../components/fields/NumberField.vue';
import QuestionsEditor from '../questions/QuestionsEditor.vue';
import StudentDataControl from './StudentDataControl.vue';
import PanelPage from '../PanelPage.vue';

const props = defineProps<{ lesson: Lesson }>();
const id = useId();

/** Waits until pending data corrections have reached every step, then applies `change`. */
async function updateSteps(change: (current: Workspace) => Workspace): Promise<void> {
  await waitForChanges();
  updateWorkspace(change);
}

const lessonTitle = computed({
  get: () => props.lesson.title,
  set: (title) => updateWorkspace((current) => setLessonTitle(current, title), { gesture: 'lesson-title' }),
});
const modeOptions = [
  { value: 'practice', label: 'Practice: feedback at once' },
  { value: 'assignment', label: 'Assignment: marked by you' },
] as const;
const mode = computed({
  get: () => props.lesson.mode ?? 'practice',
  set: (value) => updateWorkspace((current) => setLessonMode(current, value)),
});
const stepIndex = computed({
  get: () => props.lesson.position,
  set: (next) => updateSteps((current) => selectLessonStep(current, next)),
});
const stepOptions = computed(() =>
  props.lesson.steps.map((step, index) => ({
    value: index,
    label: `${index + 1}. ${step.title || 'Untitled'}`,
  })),
);

const useStepField = <Key extends keyof LessonStep>(key: Key): WritableComputedRef<LessonStep[Key]> =>
  computed({
    get: () => props.lesson.steps[stepIndex.value][key],
    set: (value) =>
      updateWorkspace((current) => updateLessonStep(current, { [key]: value }), { gesture: `step-${key}` }),
  });
const title = useStepField('title');
const text = useStepField('text');
const goal = useStepField('goal');
const goalPoints = useStepField('goalPoints');
const allowsAnyChange = useStepField('allowsAnyChange');
const explanation = useStepField('explanation');

const isCaptured = computed(() => isSetupEqualToStep(workspace.value));

const moveCurrentStep = (offset: number): void =>
  updateWorkspace((current) => moveLessonStep(current, stepIndex.value + offset));

function recaptureStep(): void {
  void updateSteps((current) => updateLessonStep(current, { setup: captureSetup(current) }));
  announceMessage(`Step ${stepIndex.value + 1} now starts from what is on screen.`);
}

async function playLesson(): Promise<void> {
  await updateSteps((current) => selectLessonStep(current, stepIndex.value));
  isEditingLesson.value = false;
}
</script>

<template>
  <PanelPage label="Lesson editor" class="editor">
    <div class="field">
      <label :for="`${id}-lesson`">Lesson</label>
      <input
        :id="`${id}-lesson`"
        v-model="lessonTitle"
        :maxlength="MAX_LESSON_TITLE_LENGTH"
        placeholder="Its title"
      />
    </div>
    <SelectField v-model="mode" label="Mode" :options="modeOptions" />
    <StudentDataControl />
    <p v-if="isAssignment(lesson)" class="muted small">
      {{ describeTasks(lesson) }} The hand-out holds no answers.
    </p>
    <SelectField v-model="stepIndex" label="Step" :options="stepOptions" />
    <div class="row tools">
      <AppButton small :icon="Camera" title="Start this step from what is on screen" @click="recaptureStep">
        Capture again
      </AppButton>
      <AppButton
        small
        :icon="ArrowUp"
        label="Move step earlier"
        :disabled="stepIndex === 0"
        @click="moveCurrentStep(-1)"
      />
      <AppButton
        small
        :icon="ArrowDown"
        label="Move step later"
        :disabled="stepIndex === lesson.steps.length - 1"
        @click="moveCurrentStep(1)"
      />
      <AppButton small :icon="Trash2" label="Delete step" @click="updateSteps(deleteLessonStep)" />
    </div>
    <p class="small" :class="isCaptured ? 'muted' : 'changed'">
      {{ isCaptured ? 'This step starts from what is on screen.' : 'What is on screen is not captured.' }}
    </p>
    <p v-if="workspace.view === 'data' && workspace.data.sources.length > 0" class="small muted">
      A correction to the data applies to every step. Excluding a row applies to this one.
    </p>
    <div class="field">
      <label :for="`${id}-step`">Heading</label>
      <input :id="`${id}-step`" v-model="title" :maxlength="MAX_LESSON_TITLE_LENGTH" />
    </div>
    <MarkdownField
      v-model="text"
      label="Text"
      :rows="6"
      placeholder="Markdown, with maths such as $J(\theta)$"
    />
    <GoalEditor :key="stepIndex" v-model="goal" :is-at-start="isCaptured" />
    <MarkdownField
      v-if="goal.length > 0"
      v-model="explanation"
      :label="isAssignment(lesson) ? 'Explanation, not in the hand-out' : 'Shown once the goal is met'"
      :rows="3"
      placeholder="What the student should notice"
    />
    <NumberField
      v-if="goal.length > 0 && isAssignment(lesson)"
      label="Points"
      :minimum="0"
      :maximum="MAX_POINTS"
      :model-value="getGoalPoints(lesson.steps[stepIndex])"
      @update:model-value="goalPoints = $event"
    />
    <CheckField
      v-if="lesson.id && dependsOnFit(lesson.steps[stepIndex])"
      v-model="allowsAnyChange"
      label="Any change to the data or model may meet the goal"
    />
    <QuestionsEditor :key="`questions-${stepIndex}`" :lesson />
    <template #footer>
      <AppButton
        :icon="Camera"
        :disabled="lesson.steps.length >= MAX_LESSON_STEPS"
        @click="updateSteps(captureLessonStep)"
      >
        Capture new step
      </AppButton>
      <AppButton variant="primary" :icon="Play" @click="playLesson">Play</AppButton>
    </template>
  </PanelPage>
</template>

<style scoped>
.editor {
  --label-width: 4rem;
}

.changed {
  color: var(--warning);
}

.tools {
  flex-wrap: wrap;

  > button:first-child {
    margin-right: auto;
  }
}
</style>
