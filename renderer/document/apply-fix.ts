import { applyModelChange, applyRunChange } from '#shared/documents/workspace/changes';
import type { ModelChange } from '#shared/model/model-spec';
import type { RunChange } from '#shared/solvers/run-settings';
import type { ImportChange } from '#shared/table/data-spec';
import { applyImportChange } from '../state/import-change';
import { rereadSources } from './opening/open-files';
import { updateWorkspace, workspace } from '../state/workspace/workspace';

/** Applies the `change` of a notice's fix to the open workspace, as one undo entry. */
export function applyFix(change: unknown): void {
  const { options, model, run } = change as Partial<ImportChange & ModelChange & RunChange>;
  if (options) void rereadSources(applyImportChange(workspace.value.data.sources, change as ImportChange));
  else updateWorkspace((current) => applyRunChange(applyModelChange(current, model ?? {}), run ?? {}));
}
