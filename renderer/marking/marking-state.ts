/** The files being marked, which last as long as their assignment is open. The teacher's decisions are in the workspace. */
import { computed, nextTick, shallowRef, watch } from 'vue';
import { isHandOut } from '#shared/documents/lesson/assignment';
import type { MarkedFiles } from '#shared/documents/marking/marked-files';
import type { Marking } from '#shared/documents/marking/marking';
import type { ReturnedFile } from '#shared/documents/marking/returned-files';
import { SUBMISSION_EXTENSION } from '#shared/documents/submission/signature';
import { panelTab } from '../classroom/panel-state';
import { documentWorkspace } from '../document/document-state';
import { closeScratchWorkspace } from '../document/scratch-workspace';
import { platform } from '../platform/platform';
import { documentId, isMarkingVisible, updateWorkspace } from '../state/workspace/workspace';

/** Undefined unless the document is the teacher's copy of an assignment. */
const assignmentId = computed(() => {
  const lesson = documentWorkspace.value?.lesson;
  return lesson && !isHandOut(lesson) ? lesson.id : undefined;
});

export const canMark = (): boolean => assignmentId.value !== undefined;

export const returnedFiles = shallowRef<ReturnedFile[]>([]);
/** The latest result and the JSON of its request, so that returning to the view marks nothing again. */
export const markedResult = shallowRef<{ requestJson: string; marked: MarkedFiles } | null>(null);
export const markingSection = shallowRef<'students' | 'wrong' | 'rejected'>('students');
/** The open submission, by its student's normalised ID, and the item to scroll to. */
export const markingSelection = shallowRef<{ normalisedId: string; itemId?: string } | null>(null);
/** Describes the student's state that is shown in place of the document. */
export const inspectionLabel = shallowRef<string | null>(null);

export function clearReturnedFiles(): void {
  returnedFiles.value = [];
  markedResult.value = markingSelection.value = null;
  markingSection.value = 'students';
}

watch(assignmentId, () => {
  clearReturnedFiles();
  isMarkingVisible.value = false;
});
watch(documentId, () => (inspectionLabel.value = null), { flush: 'sync' });

export async function showMarking(): Promise<void> {
  if (isMarkingVisible.value) return;
  closeScratchWorkspace();
  isMarkingVisible.value = true;
  // The panel opens itself for a document with a lesson, in a watcher.
  await nextTick();
  panelTab.value = null;
}

/** A file that is given again replaces its earlier version, where it has a path to tell by. */
export async function addReturnedFiles(added: ReturnedFile[]): Promise<void> {
  const paths = new Set(added.flatMap(({ file }) => file.path ?? []));
  returnedFiles.value = [...returnedFiles.value.filter(({ file }) => !paths.has(file.path!)), ...added];
  await showMarking();
}

export async function chooseReturnedFiles(): Promise<void> {
  const files = await platform.chooseFiles([
    { name: 'Submissions and zip files', extensions: [SUBMISSION_EXTENSION, 'zip'] },
    { name: 'All files', extensions: ['*'] },
  ]);
  await addReturnedFiles(files.map((file) => ({ path: file.name, file })));
}

export function updateMarking(change: (marking: Marking) => Marking): void {
  updateWorkspace((current) => ({ ...current, marking: change(current.marking ?? {}) }));
}

export function selectStudent(normalisedId: string, itemId?: string): void {
  markingSelection.value = { normalisedId, itemId };
  markingSection.value = 'students';
}
