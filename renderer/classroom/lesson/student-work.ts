/** One student's session in a lesson that needs an ID: from Start, through Hand in, to Finish. */
import { watchThrottled } from '@vueuse/core';
import { shallowRef, watch } from 'vue';
import type { FileRef } from '#shared/base/files';
import { InputError } from '#shared/base/notice';
import { isAssignment, isHandOut, needsStudentId } from '#shared/documents/lesson/assignment';
import { selectLessonStep } from '#shared/documents/lesson/changes';
import { SUBMISSION_EXTENSION } from '#shared/documents/submission/signature';
import { documentWorkspace } from '../../document/document-state';
import { closeScratchWorkspace, openScratchWorkspace } from '../../document/scratch-workspace';
import { platform } from '../../platform/platform';
import { runQuery } from '../../state/engine/engine-client';
import { notifyFileWritten, notifySuccess, showToast } from '../../state/notifications';
import { documentId, openWorkspace } from '../../state/workspace/workspace';
import { createDraftStore, type DraftStore } from './draft-store';
import {
  applyProgress,
  captureProgress,
  hasUnsubmittedWork,
  type LessonProgress,
  markHandedIn,
  studentId,
  studentWork,
} from './lesson-progress';

const DRAFT_INTERVAL_MS = 300;

export const submissionFilter = { name: 'Slopewise submission', extensions: [SUBMISSION_EXTENSION] };

/** Resolves the prompt about work that is not handed in, with whether to leave; null while it is closed. */
export const leavePromptResolver = shallowRef<((isLeaving: boolean) => void) | null>(null);
/** False where the page has no storage, so that work is lost with the window. */
export const canKeepDraft = shallowRef(true);

let draftStore: DraftStore | undefined;
/** Only a draft that this window has read or written may be deleted by it. */
let hasDraft = false;

async function updateDraft(): Promise<void> {
  if (studentId.value === null || !(hasDraft || hasUnsubmittedWork.value)) return;
  hasDraft = hasUnsubmittedWork.value;
  canKeepDraft.value = await draftStore!.write(hasDraft ? captureProgress() : null).then(
    () => true,
    () => false,
  );
}

watchThrottled([studentWork, openWorkspace], updateDraft, { throttle: DRAFT_INTERVAL_MS, trailing: true });
watch(documentId, () => leavePromptResolver.value?.(false));

/** A student of a lesson that needs no ID gives `id` now, and their notes are those of the workbook. */
export async function handIn(id = studentId.value!): Promise<boolean> {
  const { lesson, notes } = openWorkspace.value!;
  const [work, initialDocumentId] = [studentWork.value, documentId.value];
  const submission = {
    ...work,
    ...(studentId.value === null && { notes }),
    assignment: { id: lesson!.id ?? '', title: lesson!.title, fingerprint: lesson!.fingerprint ?? '' },
    studentId: id,
    savedAt: new Date().toISOString(),
  };
  const { encodeSubmission, getSubmissionName } = await import('#shared/documents/submission/writer');
  const bytes = encodeSubmission(submission);
  const target = await platform.chooseTarget(getSubmissionName(submission), [submissionFilter]);
  if (!target) return false;
  await platform.write(target, bytes);
  if (documentId.value === initialDocumentId) markHandedIn(work);
  await updateDraft();
  notifyFileWritten(target, `Saved ${target.name}. Send that file to your teacher.`);
  return true;
}

const isAssignmentUnsubmitted = (): boolean =>
  hasUnsubmittedWork.value && isAssignment(openWorkspace.value!.lesson!);

async function confirmLeave(): Promise<boolean> {
  await updateDraft();
  if (!isAssignmentUnsubmitted()) return true;
  leavePromptResolver.value?.(false);
  const isLeaving = await new Promise<boolean>((resolve) => (leavePromptResolver.value = resolve));
  leavePromptResolver.value = null;
  return isLeaving;
}

/**
 * Opens the hand-out with the data of student `id`, and continues from the newer of `given` and their draft. A teacher's
 * own workbook is first turned into its hand-out.
 */
export async function startWork(id: string, given?: LessonProgress): Promise<void> {
  const [workspace, initialDocumentId] = [documentWorkspace.value!, documentId.value];
  const handOut = isHandOut(workspace.lesson!)
    ? selectLessonStep(workspace, 0)
    : await runQuery('previewHandOut', { workspace });
  const assigned = await runQuery('assignStudentData', { workspace: handOut, studentId: id });
  const store = createDraftStore(handOut.lesson!, id);
  const draft = await store.read().catch(() => null);
  if (documentId.value !== initialDocumentId) return;

  openScratchWorkspace(assigned, {
    isModified: isAssignmentUnsubmitted,
    save: handIn,
    confirmClose: confirmLeave,
  });
  [studentId.value, draftStore, hasDraft, canKeepDraft.value] = [id, store, !!draft, draft !== null];
  const progress = draft && draft.savedAt > (given?.savedAt ?? 0) ? draft : given;
  if (!progress) return;
  applyProgress(progress);
  if (progress.fingerprint !== handOut.lesson!.fingerprint) {
    const message =
      'This hand-out has changed since you worked on it. Your answers and notes are back: check them, and meet any goals again.';
    showToast({ code: 'hand-out-changed', severity: 'warning', message });
  } else if (progress === draft) notifySuccess('Your unfinished work is back.');
}

/** Returns to the hand-out as it was opened, ready for the next student. */
export async function finishWork(): Promise<void> {
  if (await confirmLeave()) closeScratchWorkspace();
}

export async function continueFromSubmission(file: FileRef): Promise<void> {
  const { assignment, studentId: id, savedAt, ...work } = await runQuery('readSubmission', { file });
  const lesson = documentWorkspace.value?.lesson;
  if (!lesson || !needsStudentId(lesson) || assignment.id !== (lesson.id ?? ''))
    throw new InputError(
      'submission-foreign',
      `${file.name} answers “${assignment.title}”. Open that assignment first.`,
    );
  if (studentId.value !== null && !(await confirmLeave())) return;
  const { fingerprint } = assignment;
  await startWork(id, { ...work, fingerprint, position: 0, isHandedIn: true, savedAt: Date.parse(savedAt) });
}
