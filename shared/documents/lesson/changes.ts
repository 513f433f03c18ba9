import type { Lesson, StepSetup, LessonStep } from './lesson';
import { createId } from './assignment';
import type { Question } from './question';
import { mapQuestionReferences } from './question-references';
import type { Workspace } from '../workspace/workspace';

export function captureSetup(workspace: Workspace): StepSetup {
  const { data, model, run, pinned, view, plots, statistics, comparison, typedCase, deviation } = workspace;
  const importOptions = data.sources.map((source) => source.options);
  return {
    model,
    run,
    pinned,
    view,
    plots,
    statistics,
    comparison,
    exploration: workspace.exploration,
    typedCase,
    deviation,
    importOptions,
    edits: data.edits,
  };
}

export function applySetup(workspace: Workspace, { importOptions, edits, ...scene }: StepSetup): Workspace {
  const sources = workspace.data.sources.map((source, index) => ({
    ...source,
    options: importOptions[index] ?? source.options,
  }));
  return {
    ...workspace,
    comparison: undefined,
    exploration: undefined,
    typedCase: undefined,
    deviation: undefined,
    ...scene,
    data: { sources, edits },
  };
}

const updateLesson = (workspace: Workspace, change: Partial<Lesson>): Workspace => ({
  ...workspace,
  lesson: { ...workspace.lesson!, ...change },
});

/** Makes the step at `position` current and applies its setup. */
export const selectLessonStep = (workspace: Workspace, position: number): Workspace =>
  updateLesson(applySetup(workspace, workspace.lesson!.steps[position].setup), { position });

/** Assigns the corrected `setups[i]` to step `i`. A workspace without a lesson is returned unchanged. */
export function replaceSetups(workspace: Workspace, setups: StepSetup[]): Workspace {
  const steps = workspace.lesson?.steps.map((step, index) => ({
    ...step,
    setup: setups[index],
    ...(step.questions && { questions: mapQuestionReferences(step.questions, step.setup, setups[index]) }),
  }));
  return steps ? updateLesson(workspace, { steps }) : workspace;
}

/** Gives the lesson the `id` that submissions refer to, if it has none. */
const assignLessonId = (workspace: Workspace): Workspace =>
  updateLesson(workspace, { id: workspace.lesson!.id ?? createId() });

export const setLessonMode = (workspace: Workspace, mode: Lesson['mode']): Workspace =>
  assignLessonId(updateLesson(workspace, { mode }));

export const setStudentDataMethod = (workspace: Workspace, studentData: Lesson['studentData']): Workspace =>
  assignLessonId(updateLesson(workspace, { studentData }));

export const setStepQuestions = (workspace: Workspace, questions: Question[]): Workspace =>
  assignLessonId(updateLessonStep(workspace, { questions }));

export const setLessonTitle = (workspace: Workspace, title: string): Workspace =>
  updateLesson(workspace, { title });

/** Inserts the current state as a step after the current step, creating the lesson if there is none. */
export function captureLessonStep(workspace: Workspace): Workspace {
  const { title, steps, position } = workspace.lesson ?? { title: '', steps: [], position: -1 };
  const step: LessonStep = { title: '', text: '', setup: captureSetup(workspace), goal: [], explanation: '' };
  return updateLesson(workspace, {
    title,
    steps: steps.toSpliced(position + 1, 0, step),
    position: position + 1,
  });
}

export function updateLessonStep(workspace: Workspace, change: Partial<LessonStep>): Workspace {
  const { steps, position } = workspace.lesson!;
  return updateLesson(workspace, { steps: steps.with(position, { ...steps[position], ...change }) });
}

export function moveLessonStep(workspace: Workspace, newPosition: number): Workspace {
  const { steps, position } = workspace.lesson!;
  return updateLesson(workspace, {
    steps: steps.toSpliced(position, 1).toSpliced(newPosition, 0, steps[position]),
    position: newPosition,
  });
}

/** Deletes the current step. Deleting the only step removes the lesson and preserves the rest of the workspace. */
export function deleteLessonStep(workspace: Workspace): Workspace {
  const { steps, position } = workspace.lesson!;
  if (steps.length === 1) return { ...workspace, lesson: undefined };
  return selectLessonStep(
    updateLesson(workspace, { steps: steps.toSpliced(position, 1) }),
    Math.max(position - 1, 0),
  );
}
