import { noopContext } from '#shared/base/task-context';
import { applyModelChange, createWorkspace } from '#shared/documents/workspace/changes';
import { saveWorkbook, suggestModel } from '#shared/engine/queries';
import { Session } from '#shared/engine/session';
import { Disk } from '../../main/node/disk';
import { createSampler } from '../support/test-table';

/** Saves at `path` the table that `openFile` gives, with `settings` applied to its default model. */
export async function saveModelWorkbook(path, openFile, settings) {
  const disk = new Disk(false);
  const session = new Session(disk);
  const data = { sources: [{ file: await openFile(disk, createSampler(1)), options: {} }], edits: [] };
  const model = await suggestModel(session, { data, response: 'y', family: settings.family }, noopContext);
  const workspace = applyModelChange(createWorkspace(data, model), settings);
  await saveWorkbook(session, { workspace, target: disk.createTarget(path) }, noopContext);
}
