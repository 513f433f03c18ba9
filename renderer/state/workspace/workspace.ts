import { computed, type ComputedRef, shallowRef } from 'vue';
import type { ViewName, Workspace } from '#shared/documents/workspace/workspace';
import { appendEdit, applyModelChange, applyRunChange } from '#shared/documents/workspace/changes';
import type { ModelSpec } from '#shared/model/model-spec';
import type { RunSettings } from '#shared/solvers/run-settings';
import type { Edit } from '#shared/table/data-spec';
import { continueGesture, endGesture } from './gesture';

export interface ChangeOptions {
  /** Changes with the same name, within one drag or key repeat, share one undo entry. */
  gesture?: string;
  /** False for view-only changes, such as playback. */
  undoable?: boolean;
}

const MAX_UNDO_DEPTH = 200;

const currentWorkspace = shallowRef<Workspace | null>(null);
const undoStack = shallowRef<Workspace[]>([]);
const redoStack = shallowRef<Workspace[]>([]);

/** Null while no data is open. */
export const openWorkspace = computed(() => currentWorkspace.value);
export const hasWorkspace = (): boolean => currentWorkspace.value !== null;
export const canUndo = computed(() => undoStack.value.length > 0);
export const canRedo = computed(() => redoStack.value.length > 0);
/** Incremented whenever another document replaces the open one. */
export const documentId = shallowRef(0);

/** For components that are mounted only while data is open. Keeps the last workspace while they unmount. */
export const workspace: ComputedRef<Workspace> = computed((previous) => currentWorkspace.value ?? previous!);

export const modelRequest = computed(() => ({ data: workspace.value.data, model: workspace.value.model }));
export const runRequest = computed(() => ({ ...modelRequest.value, run: workspace.value.run }));

/** The index of the row selected in a plot or in the grid. */
export const selectedRow = shallowRef<number | null>(null);

/** Whether the marks of an assignment are shown in place of the workspace's view. */
export const isMarkingVisible = shallowRef(false);

export interface UndoHistory {
  undo: Workspace[];
  redo: Workspace[];
}

export const getHistory = (): UndoHistory => ({ undo: undoStack.value, redo: redoStack.value });

export function replaceWorkspace(next: Workspace | null, history?: UndoHistory): void {
  currentWorkspace.value = next;
  undoStack.value = history?.undo ?? [];
  redoStack.value = history?.redo ?? [];
  selectedRow.value = null;
  isMarkingVisible.value = false;
  documentId.value++;
}

export function updateWorkspace(
  change: (current: Workspace) => Workspace,
  options: ChangeOptions = {},
): void {
  const previous = currentWorkspace.value;
  if (!previous) return;
  currentWorkspace.value = change(previous);
  if (options.undoable === false) return;
  if (!continueGesture(options.gesture))
    undoStack.value = [...undoStack.value.slice(1 - MAX_UNDO_DEPTH), previous];
  if (canRedo.value) redoStack.value = [];
}

function moveHistoryEntry(from: typeof undoStack, to: typeof undoStack): void {
  const next = from.value.at(-1);
  if (!next || !currentWorkspace.value) return;
  to.value = [...to.value, currentWorkspace.value];
  from.value = from.value.slice(0, -1);
  currentWorkspace.value = { ...next, view: currentWorkspace.value.view };
  endGesture();
}

export const undoChange = (): void => moveHistoryEntry(undoStack, redoStack);
export const redoChange = (): void => moveHistoryEntry(redoStack, undoStack);

export function setModel(change: Partial<ModelSpec>, options?: ChangeOptions): void {
  updateWorkspace((current) => applyModelChange(current, change), options);
}

export function setRun(change: Partial<RunSettings>, options?: ChangeOptions): void {
  updateWorkspace((current) => applyRunChange(current, change), options);
}

export function addEdit(edit: Edit, options?: ChangeOptions): void {
  updateWorkspace((current) => appendEdit(current, edit), options);
  if (edit.kind === 'delete') selectedRow.value = null;
}

/** Appends, as one undo entry, edits that change cells or rows and so leave the model as it is. */
export function addCellEdits(edits: Edit[]): void {
  updateWorkspace((current) => ({
    ...current,
    data: { ...current.data, edits: [...current.data.edits, ...edits] },
  }));
}

export function setPlots(change: Partial<Workspace['plots']>, options?: ChangeOptions): void {
  updateWorkspace((current) => ({ ...current, plots: { ...current.plots, ...change } }), options);
}

export function setStatistics(change: Partial<Workspace['statistics']>, options?: ChangeOptions): void {
  updateWorkspace((current) => ({ ...current, statistics: { ...current.statistics, ...change } }), options);
}

export function showView(view: ViewName): void {
  isMarkingVisible.value = false;
  updateWorkspace((current) => ({ ...current, view }), { undoable: false });
}

export function showRow(row: number): void {
  selectedRow.value = row;
  showView('data');
}
