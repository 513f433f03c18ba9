import type { NamedModel } from '../../analysis/comparison/compare-models';
import type { ComparisonSettings } from '../../analysis/comparison/comparison-settings';
import { isDeepEqual } from '../../base/deep-equal';
import { limits } from '../../base/limits';
import type { ModelSpec } from '../../model/model-spec';
import { applyModelChange } from './changes';
import type { Workspace } from './workspace';

type ComparedState = Pick<Workspace, 'model' | 'comparison'>;

export const CURRENT_MODEL_NAME = 'Current';
export const getModelName = (slot: number): string => `Model ${slot}`;

export const findPinnedSlot = ({ model, comparison }: ComparedState): number | undefined =>
  comparison?.pinned?.find((pin) => isDeepEqual(pin.model, model))?.slot;

/** The pinned models, and then the current one unless it is among them. */
export function listComparedModels(state: ComparedState): NamedModel[] {
  const pinned = (state.comparison?.pinned ?? []).map(({ slot, model }) => ({
    name: getModelName(slot),
    model,
  }));
  return findPinnedSlot(state) ? pinned : [...pinned, { name: CURRENT_MODEL_NAME, model: state.model }];
}

/** Every model that `comparison` stores. */
export const listComparedSpecs = ({ pinned = [], selection }: ComparisonSettings = {}): ModelSpec[] =>
  [...pinned, ...(selection ? [selection] : [])].map(({ model }) => model);

export const canPinModel = (state: ComparedState): boolean =>
  !findPinnedSlot(state) && (state.comparison?.pinned?.length ?? 0) < limits.pinnedModels;

export const changeComparison = (workspace: Workspace, change: ComparisonSettings): Workspace => ({
  ...workspace,
  comparison: { ...workspace.comparison, ...change },
});

/** Pins the current model in the first free slot. */
export function pinModel(workspace: Workspace): Workspace {
  if (!canPinModel(workspace)) return workspace;
  const pinned = workspace.comparison?.pinned ?? [];
  const index = [...pinned, null].findIndex((pin, position) => pin?.slot !== position + 1);
  return changeComparison(workspace, {
    pinned: pinned.toSpliced(index, 0, { slot: index + 1, model: workspace.model }),
  });
}

/** Makes `model` the current one, with none of the settings that it lacks. The run's scaling follows its penalty's. */
export function replaceModel(workspace: Workspace, model: ModelSpec): Workspace {
  const cleared = Object.fromEntries(Object.keys(workspace.model).map((key) => [key, undefined]));
  const changed = applyModelChange(workspace, { ...cleared, ...model });
  return { ...changed, model, run: { ...changed.run, scale: model.ridgeOnScaled } };
}
