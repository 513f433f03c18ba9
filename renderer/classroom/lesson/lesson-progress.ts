/** What a student has done in the open lesson. It is outside the workspace, so no workbook or undo entry holds it. */
import { computed, shallowReactive, shallowRef, watch } from 'vue';
import { applySetup, captureSetup, selectLessonStep } from '#shared/documents/lesson/changes';
import { isAssignment, listQuestions } from '#shared/documents/lesson/assignment';
import type { Lesson, LessonStep, StepSetup } from '#shared/documents/lesson/lesson';
import type { Submission } from '#shared/documents/submission/submission';
import { documentId, openWorkspace, updateWorkspace } from '../../state/workspace/workspace';

export type StudentWork = Pick<Submission, 'answers' | 'goals' | 'notes'>;

export interface LessonProgress extends StudentWork {
  position: number;
  /** Of the hand-out that `goals`, `position` and `setup` refer to. */
  fingerprint?: string;
  /** The state of the window, which no recovery file holds while a student is identified. */
  setup?: StepSetup;
  correctIds?: string[];
  isHandedIn: boolean;
  /** In milliseconds since the epoch. */
  savedAt: number;
}

/** As typed. Null until a student starts a lesson that needs an ID. */
export const studentId = shallowRef<string | null>(null);
export const studentNotes = shallowRef('');
/** As typed, by question ID. */
export const answers = shallowReactive(new Map<string, string>());
/** In practice mode, the questions whose answers have been found correct. */
export const correctIds = shallowReactive(new Set<string>());
/** The state in which each step's goal was met. Keyed by identity, so an edit resets a step. */
export const metGoals = shallowReactive(new Map<LessonStep, StepSetup>());
/** The JSON of the work that was last handed in. */
const handedInJson = shallowRef<string | null>(null);

watch(
  documentId,
  () => {
    studentId.value = handedInJson.value = null;
    studentNotes.value = '';
    for (const collection of [answers, correctIds, metGoals]) collection.clear();
  },
  { flush: 'sync' },
);

const lesson = computed(() => openWorkspace.value?.lesson);

const isAnswered = (questionId: string): boolean => !!answers.get(questionId)?.trim();

export const studentWork = computed((): StudentWork => ({
  answers: (lesson.value ? listQuestions(lesson.value) : [])
    .filter(({ id }) => isAnswered(id))
    .map(({ id }) => ({ questionId: id, text: answers.get(id)! })),
  goals: (lesson.value?.steps ?? []).flatMap((step, stepIndex) =>
    metGoals.has(step) ? { stepIndex, setup: metGoals.get(step)! } : [],
  ),
  notes: studentNotes.value,
}));

export const isHandedIn = computed(() => JSON.stringify(studentWork.value) === handedInJson.value);
export const hasUnsubmittedWork = computed(() => {
  const isStarted = Object.values(studentWork.value).some(({ length }) => length > 0);
  return !isHandedIn.value && (isStarted || handedInJson.value !== null);
});

export function markHandedIn(work: StudentWork): void {
  handedInJson.value = JSON.stringify(work);
}

/** Whether `step` asks for something, and all of it is done. Practice needs the right answers, but cannot mark text. */
export function isStepDone(lesson: Lesson, step: LessonStep): boolean {
  const results = [
    ...(step.goal.length > 0 ? [metGoals.has(step)] : []),
    ...(step.questions ?? []).map(({ id, kind }) =>
      isAssignment(lesson) || kind === 'text' ? isAnswered(id) : correctIds.has(id),
    ),
  ];
  return results.length > 0 && results.every(Boolean);
}

export const captureProgress = (): LessonProgress => ({
  ...studentWork.value,
  position: lesson.value!.position,
  fingerprint: lesson.value!.fingerprint,
  setup: studentId.value === null ? undefined : captureSetup(openWorkspace.value!),
  correctIds: [...correctIds],
  isHandedIn: isHandedIn.value,
  savedAt: Date.now(),
});

/** Of progress in another version of the hand-out, only the answers and the notes apply. */
export function applyProgress(progress: LessonProgress): void {
  const { steps, fingerprint, position } = lesson.value!;
  for (const { questionId, text } of progress.answers) answers.set(questionId, text);
  studentNotes.value = progress.notes;
  if (progress.fingerprint !== fingerprint) return;
  for (const { stepIndex, setup } of progress.goals) metGoals.set(steps[stepIndex], setup);
  for (const id of progress.correctIds ?? []) correctIds.add(id);
  if (progress.isHandedIn) markHandedIn(studentWork.value);
  updateWorkspace(
    (current) => {
      const selected =
        progress.position === position ? current : selectLessonStep(current, progress.position);
      return progress.setup ? applySetup(selected, progress.setup) : selected;
    },
    { undoable: false },
  );
}
