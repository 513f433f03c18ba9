import { computed } from 'vue';
import type { ExplorationSettings } from '#shared/plots/exploration-settings';
import { type ChangeOptions, updateWorkspace, workspace } from './workspace';

export const exploration = computed(() => workspace.value.exploration ?? {});

export function setExploration(change: ExplorationSettings, options?: ChangeOptions): void {
  updateWorkspace((current) => ({ ...current, exploration: { ...current.exploration, ...change } }), options);
}

/** Applies to every plot of `column`. */
export function setAxisScale(column: string, isLog: boolean): void {
  const others = exploration.value.axisScales?.filter((entry) => entry.column !== column) ?? [];
  setExploration({ axisScales: [...others, { column, isLog }] });
}
