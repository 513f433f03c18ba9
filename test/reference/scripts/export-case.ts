import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { scriptLanguages } from '#shared/documents/scripts/languages/names';
import { saveScriptData, generateScript } from '#shared/engine/queries/export';
import { getBestFit } from '#shared/engine/results/fit';
import { getRun } from '#shared/engine/results/run';
import { getTable } from '#shared/engine/results/table';
import { Session } from '#shared/engine/session';
import { createDefaultModel, createFormulaModel } from '#shared/model/default-model';
import { Disk } from '../../../main/node/disk';
import { createEquationChange } from '#shared/model/equation-model';

/** Writes a case's files and its script to `directory`. */
export async function exportCase(
  { files, options = {}, edits = [], model: choices, formula, equation, callsLibrary, run, alterCopy },
  directory,
  language,
) {
  mkdirSync(directory);
  const disk = new Disk();
  const session = new Session(disk);
  const sources = [];
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(directory, name), content);
    sources.push({ file: await disk.open(join(directory, name)), options });
  }
  const data = { sources, edits };
  const table = await getTable(session, data, noopContext);
  const model = formula ? createFormulaModel(table, formula, choices) : createDefaultModel(table, choices);
  Object.assign(
    model,
    equation && createEquationChange(equation, table.columns),
    choices?.estimatesDispersion && { estimatesDispersion: true },
  );
  const request = { data, model, run };
  const copyPath = join(directory, 'copy.csv');
  const path = join(directory, `fit.${scriptLanguages[language].extension}`);
  const { code, dataFrom } = await generateScript(
    session,
    { ...request, language, callsLibrary, scriptPath: path, copyPath },
    noopContext,
  );
  expect(code).not.toContain(dirname(directory));
  if (dataFrom === 'copy')
    await saveScriptData(session, { ...request, target: disk.createTarget(copyPath) }, noopContext);
  if (alterCopy) writeFileSync(copyPath, alterCopy(readFileSync(copyPath, 'utf8')));
  writeFileSync(path, code);
  const { theta } = await (run ? getRun : getBestFit)(session, request, noopContext);
  return {
    path,
    code,
    theta: [...theta],
    from: dataFrom,
  };
}
