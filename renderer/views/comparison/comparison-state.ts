import type { ComparisonSettings } from '#shared/analysis/comparison/comparison-settings';
import {
  canPinModel,
  changeComparison,
  findPinnedSlot,
  getModelName,
  pinModel,
  replaceModel,
} from '#shared/documents/workspace/pinned-models';
import type { ModelSpec } from '#shared/model/model-spec';
import { useCommand } from '../../state/commands';
import { notifySuccess } from '../../state/notifications';
import { hasWorkspace, updateWorkspace, workspace } from '../../state/workspace/workspace';
import { showStatisticsSection } from '../statistics/sections';

export const setComparison = (change: ComparisonSettings): void =>
  updateWorkspace((current) => changeComparison(current, change));

export const adoptModel = (model: ModelSpec): void =>
  updateWorkspace((current) => replaceModel(current, model));

export function useComparisonCommands(): void {
  useCommand(
    'pin-model',
    () => {
      updateWorkspace(pinModel);
      notifySuccess(`Pinned as ${getModelName(findPinnedSlot(workspace.value)!)}.`);
    },
    () => hasWorkspace() && canPinModel(workspace.value),
  );
  useCommand('compare-models', () => showStatisticsSection('compare'), hasWorkspace);
}
