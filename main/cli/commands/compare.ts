import type { NamedModel } from '#shared/analysis/comparison/compare-models';
import type { FittedDesign } from '#shared/analysis/comparison/nesting';
import { computeInference } from '#shared/analysis/inference/inference';
import { limits } from '#shared/base/limits';
import { InputError } from '#shared/base/notice';
import { matchColumn } from '#shared/design/columns';
import { listComparisonTables } from '#shared/documents/tables/comparison';
import { getModelName, listComparedModels } from '#shared/documents/workspace/pinned-models';
import { getComparedValidation } from '#shared/engine/queries/statistics/comparison';
import { getCommonFits } from '#shared/engine/results/comparison';
import { getTable } from '#shared/engine/results/table';
import { summariseFit } from '#shared/estimators/fitted-model/fit-summary';
import { listModelColumns } from '#shared/model/model-columns';
import type { ModelSpec } from '#shared/model/model-spec';
import { listIncludedRows } from '#shared/table/included-rows';
import type { Table } from '#shared/table/table';
import { type CommandInput, context, session } from '../engine';
import { addDefinitions } from '../fit/add-definitions';
import { applyEquationFlags } from '../fit/equation';
import { formatFitJson } from '../fit/format-json';
import { createModelFromFlags } from '../fit/model-from-flags';
import { addTestSet } from '../fit/test-set';
import type { CompareFlags } from '../options/compare';
import type { FitFlags } from '../options/fit';
import { parseCommaList } from '../options/parsers';
import { createFoldSettings } from '../options/statistics';
import { joinBlocks } from '../terminal/layout';
import { formatNoticeJson, formatNoticesText } from '../terminal/notices';
import { printJson, printText } from '../terminal/output';
import { formatResultTable } from '../terminal/result-table';

/** `--categorical` and `--reference` may name a column that only the other formulas use. */
function createNamedModel(table: Table, flags: FitFlags, name: string): NamedModel {
  try {
    const used = listModelColumns(createModelFromFlags(table, { formula: flags.formula }));
    const isApplicable = (column: string): boolean => {
      const match = matchColumn(table, column);
      return !match || used.includes(match.name);
    };
    const model = createModelFromFlags(table, {
      ...flags,
      categorical: flags.categorical
        ?.flatMap((text) => (matchColumn(table, text) ? text : parseCommaList(text)))
        .filter(isApplicable),
      reference: flags.reference?.filter(({ column }) => isApplicable(column)),
    });
    const dispersion = flags.quasi && { estimatesDispersion: true };
    return { name, model: applyEquationFlags(table, { ...model, ...dispersion }, undefined, flags) };
  } catch (error) {
    throw error instanceof InputError
      ? new InputError(error.notice.code, `${name}, ${flags.formula ?? flags.equation}: ${error.message}`)
      : error;
  }
}

/** As `fit` prints it. Its dropped rows include those that another model cannot use. */
async function formatModelJson(
  { design, fit }: FittedDesign,
  model: ModelSpec,
  { robust = false, level: confidenceLevel }: Pick<CompareFlags, 'robust' | 'level'>,
): Promise<object> {
  const { table, rowCount } = design;
  const rowsDropped = (listIncludedRows(table)?.length ?? table.rowCount) - rowCount;
  const { status, iterations, cost, theta, notices } = fit;
  return formatFitJson(
    {
      ...{
        status,
        iterations,
        cost,
        theta,
        notices,
        run: null,
        scaledTheta: null,
        gradient: null,
        assessments: [],
      },
      best: { ...summariseFit(design, fit), rowsDropped },
      inference: await computeInference(design, { ...fit, confidenceLevel }, robust, context),
    },
    model,
  );
}

export async function runCompareCommand(
  input: CommandInput,
  { formula: formulas = [], equation: equations = [], ...flags }: CompareFlags,
): Promise<void> {
  const { data: openedData, model, comparison: saved, testSources } = await addTestSet(input, flags);
  const data = await addDefinitions(openedData, flags);
  const table = await getTable(session, data, context);
  const stated = [
    ...formulas.map((formula) => ({ formula })),
    ...equations.map((equation) => ({ equation })),
  ];
  const models =
    model && stated.length === 0
      ? listComparedModels({ model, comparison: saved })
      : stated.map((text, index) => createNamedModel(table, { ...flags, ...text }, getModelName(index + 1)));
  if (models.length < 2 || stated.length > limits.pinnedModels) {
    const message = `compare takes from 2 to ${limits.pinnedModels} models: give --formula or --equation for each, or a workbook with pinned models.`;
    throw new InputError('model-count', message);
  }
  const request = { data, models, robust: flags.robust };
  const { comparison, fits } = await getCommonFits(session, request, context);
  const [failure] = comparison.failures;
  if (failure) throw new InputError('not-compared', `${failure.name} cannot be fitted. ${failure.message}`);
  const hasTestSet = (testSources ?? table.testSet) !== undefined;
  const validation = createFoldSettings(flags) ?? (hasTestSet ? { method: 'test-set' as const } : undefined);
  const scores =
    validation && (await getComparedValidation(session, { ...request, testSources, validation }, context));

  if (!flags.json) {
    const modelNotices = fits.flatMap(({ fit }, index) =>
      fit.notices.map((notice) => ({
        ...notice,
        fixes: undefined,
        message: `${models[index].name}: ${notice.message}`,
      })),
    );
    const tables = listComparisonTables(comparison, scores).map(formatResultTable);
    return printText(joinBlocks(...tables, formatNoticesText([...table.notices, ...modelNotices])));
  }
  const modelsJson = [];
  for (const [index, { formula, model: spec }] of comparison.models.entries()) {
    const score = scores?.scores[index];
    const heldOut = score && [
      { name: 'Cost J', heldOut: score.cost },
      ...(score.measure ? [{ name: score.measure.label, heldOut: score.measure.value }] : []),
    ];
    modelsJson.push({
      formula,
      ...(await formatModelJson(fits[index], spec, flags)),
      ...(scores && { [flags.folds ? 'validation' : 'test']: { scores: heldOut } }),
    });
  }
  const notes = [...comparison.notes, ...(scores?.notes ?? [])];
  return printJson({
    rowsUsed: comparison.rowCount,
    models: modelsJson,
    tests: comparison.tests.map(
      ({ models: pair, statisticName, isRobust, df, statistic, pValue, reason }) => ({
        ...{ df, statistic, pValue, reason },
        test: isRobust ? 'wald' : statisticName && (statisticName === 'F' ? 'F' : 'likelihood-ratio'),
        models: pair,
      }),
    ),
    notices: [
      ...table.notices,
      ...notes.map((message) => ({ code: 'comparison', severity: 'info' as const, message })),
    ].map(formatNoticeJson),
  });
}
