import { chooseSaveTarget } from '../../export/save-file';
import { useCommand } from '../../state/commands';
import { runQuery } from '../../state/engine/engine-client';
import { notifyFileWritten } from '../../state/notifications';
import { hasWorkspace } from '../../state/workspace/workspace';
import { currentModelSource } from './prediction-inputs';

async function saveModel(): Promise<void> {
  const request = currentModelSource.value;
  // Reports a fit error before the save dialog opens.
  await runQuery('inspectModel', request);
  const stem = `${request.model.response} model`;
  const target = await chooseSaveTarget(stem, { name: 'Slopewise model', extension: 'json' });
  if (!target) return;
  await runQuery('saveModel', { ...request, target });
  notifyFileWritten(target, `Saved the model as ${target.name}.`);
}

export function useSaveModel(): void {
  useCommand('save-model', saveModel, hasWorkspace);
}
