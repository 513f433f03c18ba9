import { computed, shallowRef, watch } from 'vue';
import { replaceSetups, selectLessonStep } from '#shared/documents/lesson/changes';
import type { StepSetup } from '#shared/documents/lesson/lesson';
import type { Workspace } from '#shared/documents/workspace/workspace';
import { runQuery } from '../../state/engine/engine-client';
import { runUserAction } from '../../state/notifications';
import { trackChange } from '../../state/workspace/pending-changes';
import { openWorkspace, updateWorkspace } from '../../state/workspace/workspace';
import { isEditingLesson } from '../panel-state';

/** Stores in every step the corrections made to the data since the current step was set up. */
export async function applyCorrections(): Promise<void> {
  const workspace = openWorkspace.value;
  if (!workspace?.lesson) return;
  const setups = await runQuery('correctLesson', { workspace });
  const latestWorkspace = openWorkspace.value;
  // If the data has changed since the request, its watcher has started another correction.
  if (!setups || latestWorkspace?.data !== workspace.data) return;
  if (latestWorkspace.lesson !== workspace.lesson)
    return isEditingLesson.value ? applyCorrections() : undefined;
  updateWorkspace((current) => replaceSetups(current, setups), { undoable: false });
}

/** While a lesson is being edited, propagates each data correction to all its steps, in the same undo entry. */
export function setupLessonCorrections(): void {
  const scheduleCorrections = (): void => {
    if (isEditingLesson.value) void trackChange(runUserAction(applyCorrections));
  };
  watch([() => openWorkspace.value?.data, isEditingLesson], scheduleCorrections, { flush: 'sync' });
}

/** The workspace before the last step change that reverted data edits, and each step's setup with those edits. */
const revertedCorrection = shallowRef<{ workspace: Workspace; setups: StepSetup[] } | null>(null);

/** The index of the step whose data edits were reverted. Null once Undo restores them or the steps change. */
export const revertedStepIndex = computed(() => {
  const [previous, current] = [revertedCorrection.value?.workspace, openWorkspace.value];
  if (!previous?.lesson || previous.lesson.steps !== current?.lesson?.steps) return null;
  return previous.data === current.data ? null : previous.lesson.position;
});

/**
 * Selects the step at `position` in the player. A student's data edits are indistinguishable from a teacher's
 * corrections, so both are reverted, and retained for `applyRevertedCorrection`.
 */
export async function playLessonStep(position: number): Promise<void> {
  const workspace = openWorkspace.value!;
  updateWorkspace((current) => selectLessonStep(current, position));
  const setups = await runUserAction(() => runQuery('correctLesson', { workspace }));
  if (setups) revertedCorrection.value = { workspace, setups };
}

export function applyRevertedCorrection(): void {
  const { setups } = revertedCorrection.value!;
  updateWorkspace((current) => selectLessonStep(replaceSetups(current, setups), current.lesson!.position));
}

export const discardRevertedCorrection = (): void => void (revertedCorrection.value = null);
