import { type Notice, InputError } from '#shared/base/notice';
import { getTable } from '#shared/engine/results/table';
import { createModelFromFlags, createSettingsFromFlags } from '../fit/model-from-flags';
import { addFixOptions } from '../options/fixes';
import { type CommandInput, session, context } from '../engine';
import { formatFitJson } from '../fit/format-json';
import type { FitFlags } from '../options/fit';
import { computeFitResult } from '../fit/result';
import { formatFitText } from '../fit/format-text';
import { joinBlocks } from '../terminal/layout';
import { checkOutputs, writeOutputs } from '../fit/outputs';
import { overrideModel } from '../fit/override-model';
import { printText, printJson } from '../terminal/output';
import { sanitiseLine } from '../terminal/sanitise';
import { applyEquationFlags } from '../fit/equation';
import { addDefinitions } from '../fit/add-definitions';
import { addTestSet } from '../fit/test-set';

const EXIT_NO_OPTIMUM = 2;

const savedBestFitNotice: Notice = {
  code: 'saved-best-fit',
  severity: 'info',
  message: 'The saved model is the best fit, not the point where this run stopped.',
};

export async function runFitCommand(input: CommandInput, flags: FitFlags): Promise<void> {
  const {
    data: openedData,
    model: savedModel,
    paths: inputPaths,
    testSources,
  } = await addTestSet(input, flags);
  if (flags.criterion && !flags.select)
    throw new InputError('needs-select', '--criterion needs --select forward, backward or best.');
  checkOutputs(flags, inputPaths);
  const data = await addDefinitions(openedData, flags);
  const table = await getTable(session, data, context);
  const termModel = savedModel ? overrideModel(table, savedModel, flags) : createModelFromFlags(table, flags);
  let model = applyEquationFlags(
    table,
    { ...termModel, ...(flags.quasi && { estimatesDispersion: true }) },
    savedModel,
    flags,
  );
  if (model.equation) flags = { ...flags, start: undefined };
  const settings = createSettingsFromFlags({ scale: model.ridgeOnScaled, ...flags });
  const run = flags.solver && flags.solver !== 'auto' ? { solver: flags.solver, ...settings } : undefined;
  const addOptions = (notice: Notice): Notice => addFixOptions(notice, { ...model, ...settings, ...run });

  const rethrowWithOptions = (error: unknown): never => {
    if (!(error instanceof InputError)) throw error;
    const { code, message, fixes } = addOptions(error.notice);
    throw new InputError(code, message, fixes);
  };

  const selection =
    typeof flags.lasso === 'string' &&
    (await (
      await import('../fit/select-lasso')
    )
      .selectLasso({ data, model }, flags)
      .catch(rethrowWithOptions));
  if (selection) model = { ...model, lasso: selection.lasso };
  const search = flags.select && { method: flags.select, criterion: flags.criterion ?? 'aic', model };
  const selected =
    search &&
    (await (await import('../fit/select-terms')).selectTerms(data, search).catch(rethrowWithOptions));
  if (selected) model = selected.model;
  const result = await computeFitResult({ data, model, run, testSources }, flags).catch(rethrowWithOptions);
  if (selected) result.assessments.unshift(selected.assessment);
  const comparison = { selection: search, contrasts: flags.contrast };
  const writtenMessages = await writeOutputs(
    { data, model, run, comparison, testSources },
    flags,
    inputPaths,
  );
  const savedDiffersFromRun = flags.save !== undefined && run && result.status !== 'converged';
  result.notices = [
    ...table.notices,
    ...(selection ? [selection.notice] : []),
    ...(selected?.notices ?? []),
    ...result.notices,
    ...(savedDiffersFromRun ? [savedBestFitNotice] : []),
  ].map(addOptions);

  if (result.status === 'diverged' || result.status === 'separated') process.exitCode = EXIT_NO_OPTIMUM;
  if (flags.json) return printJson(formatFitJson(result, model));
  return printText(
    joinBlocks(
      formatFitText(result, table.name, model),
      writtenMessages.map((line) => `${sanitiseLine(line)}\n`).join(''),
    ),
  );
}
