import type { FileRef } from '../../../base/files';
import type { TaskContext } from '../../../base/task-context';
import type { Script } from '../../../documents/scripts/script';
import type { LanguageName } from '../../../documents/scripts/languages/names';
import type { RunSettings } from '../../../solvers/run-settings';
import type { ModelRequest } from '../../requests';
import { getBestFit, getDesign } from '../../results/fit';
import { getRun } from '../../results/run';
import { getTable } from '../../results/table';
import type { Session } from '../../session';

/** Without a run, it is about the best fit alone. */
export interface OptionalRunRequest extends ModelRequest {
  run?: RunSettings;
}

export interface ScriptRequest extends OptionalRunRequest {
  language: LanguageName;
  /** Whether to find the best fit with `lm`, `glm` or statsmodels, and not step by step. `run` is then ignored. */
  callsLibrary?: boolean;
  /** Where the script will be saved, and where a copy of its data is. It names files by relative paths. */
  scriptPath?: string;
  copyPath?: string;
}

/** Code that repeats the fit. Where its data is a `copy`, it reads the file that `saveScriptData` writes. */
export async function generateScript(
  session: Session,
  { data, model, run, language, callsLibrary, scriptPath, copyPath }: ScriptRequest,
  context: TaskContext,
): Promise<Script> {
  const { writeScript } = await import('../../../documents/scripts/script');
  const design = await getDesign(session, { data, model }, context);
  const original = await getTable(session, { sources: data.sources, edits: [] }, context);
  const outcome =
    run && !callsLibrary
      ? await getRun(session, { data, model, run }, context)
      : await getBestFit(session, { data, model }, context);
  return writeScript(
    language,
    design,
    outcome,
    { files: session.files, original, edits: data.edits, scriptPath, copyPath },
    context,
    callsLibrary,
  );
}

export async function saveScriptData(
  session: Session,
  { data, model, target }: ModelRequest & { target: FileRef },
  context: TaskContext,
): Promise<void> {
  const { writeDataCopy } = await import('../../../documents/scripts/data/plan-data');
  await session.files.write(
    target,
    writeDataCopy(await getDesign(session, { data, model }, context), context),
  );
}
