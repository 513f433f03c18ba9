import { computed } from 'vue';
import type { Workspace } from '#shared/documents/workspace/workspace';
import { applyRunChange } from '#shared/documents/workspace/changes';
import type { RunSettings } from '#shared/solvers/run-settings';
import { updateWorkspace, workspace } from '../state/workspace/workspace';

const SLOTS = [1, 2, 3, 4, 5, 6, 7];

const freeSlot = computed(() =>
  SLOTS.find((slot) => workspace.value.pinned.every((pin) => pin.slot !== slot)),
);

export const canPin = computed(() => freeSlot.value !== undefined);

function setPins(change: (current: Workspace) => Workspace['pinned']): void {
  updateWorkspace((current) => ({ ...current, pinned: change(current).toSorted((a, b) => a.slot - b.slot) }));
}

export function pinRun(): void {
  const slot = freeSlot.value;
  if (slot) setPins(({ pinned, run }) => [...pinned, { slot, run }]);
}

export const unpinRun = (slot: number): void =>
  setPins(({ pinned }) => pinned.filter((pin) => pin.slot !== slot));

export const replacePins = (runs: RunSettings[]): void =>
  setPins(() => runs.map((run, index) => ({ slot: SLOTS[index], run })));

/** Swaps the run pinned at `slot` with the active run. */
export function activatePinnedRun(slot: number): void {
  const run = workspace.value.pinned.find((pin) => pin.slot === slot)?.run;
  // A run that was unpinned stays listed until the engine has answered.
  if (!run) return;
  updateWorkspace((current) => {
    const pinned = current.pinned.map((pin) => (pin.slot === slot ? { slot, run: current.run } : pin));
    return { ...applyRunChange(current, run), run, pinned };
  });
}
