import { findTestObstacle } from '../../../analysis/comparison/nested-test';
import { listCoefficientNames, parseContrast } from '../../../analysis/inference/contrasts';
import { ignoreInputError } from '../../../base/ignore-input-error';
import type { TaskContext } from '../../../base/task-context';
import type { Script } from '../../../documents/scripts/script';
import { listComparedModels } from '../../../documents/workspace/pinned-models';
import { listModelColumns } from '../../../model/model-columns';
import type { ModelSpec } from '../../../model/model-spec';
import type { DataSpec } from '../../../table/data-spec';
import { formatName } from '../../../table/expressions/format-expression';
import { getUserFilter } from '../../../table/included-rows';
import type { Table } from '../../../table/table';
import { getInferenceFit } from '../../results/statistics';
import { getTable } from '../../results/table';
import type { Session } from '../../session';
import { getComparison, getSelection } from '../statistics/comparison';
import type { AnalysisRequest } from './report-analyses';
import { generateScript, type ScriptRequest } from './script';

/** `data` with a filter that leaves only the rows that all of `models` can use. */
function restrictToCommonRows(data: DataSpec, table: Table, models: ModelSpec[]): DataSpec {
  const names = models.flatMap(listModelColumns);
  const weightNames = models.flatMap(({ weights, trials }) => [weights, trials]);
  const conditions = table.columns.flatMap(({ name, missingCount, values }) => [
    ...(missingCount > 0 && names.includes(name) ? [`!is.na(${formatName(name)})`] : []),
    ...(weightNames.includes(name) && values.includes(0) ? [`${formatName(name)} > 0`] : []),
  ]);
  if (conditions.length === 0) return data;
  const filter = getUserFilter(table);
  const expression = [...(filter ? [filter.expression] : []), ...conditions]
    .map((text) => `(${text})`)
    .join(' & ');
  return { ...data, edits: [...data.edits, { kind: 'filter', expression }] };
}

/**
 * `generateScript`, or with `includesAnalyses`, the model's library call in R, followed by its intervals and tests,
 * the pinned models and the selection. Each further model loads its own columns.
 * A part that R cannot repeat is replaced by a comment.
 */
export async function generateAnalysisScript(
  session: Session,
  request: ScriptRequest & AnalysisRequest & { includesAnalyses?: boolean },
  context: TaskContext,
): Promise<Script> {
  if (!request.includesAnalyses) return generateScript(session, request, context);
  const r = await import('../../../documents/scripts/library/r-analyses');
  const { data, model, statistics = {}, comparison = {} } = request;
  const { contrasts = [], selection } = comparison;
  const script = await generateScript(session, { ...request, callsLibrary: true }, context);
  const fit = await getInferenceFit(session, { data, model, robust: statistics.robust }, context);
  const parts = [script.code];
  async function addPart(subject: string, write: () => Promise<string | undefined>): Promise<void> {
    const code = await ignoreInputError(write());
    parts.push(code ?? `\n# Not included, since a short script cannot repeat it here: ${subject}.\n`);
  }
  /** Undefined where the call would need a copy of the data of its own. */
  async function writeCall(callData: DataSpec, callModel: ModelSpec): Promise<string | undefined> {
    const call = { ...request, data: callData, model: callModel, callsLibrary: true };
    const { code, dataFrom } = await generateScript(session, call, context);
    return dataFrom === 'copy' ? undefined : `\n${code}`;
  }

  if (fit.standardErrors) parts.push(r.writeIntervals(fit, statistics));
  if (!findTestObstacle(fit) && fit.recipe.variables.length > 0) parts.push(r.writeTermTests(fit));
  // R orders the coefficients of a polynomial, and those of several classes, in its own way.
  const hasSameOrder = !fit.recipe.classLevels && (model.terms !== undefined || model.degree === 1);
  if (contrasts.length > 0)
    await addPart('the contrasts', async () =>
      hasSameOrder
        ? r.writeContrasts(
            fit,
            contrasts.map((text) => parseContrast(text, listCoefficientNames(fit))),
          )
        : undefined,
    );
  const models = listComparedModels({ model, comparison });
  if (models.length > 1)
    await addPart('the comparison with the pinned models', async () => {
      const result = await getComparison(session, { data, models, robust: statistics.robust }, context);
      const specs = result.models.map((entry) => entry.model);
      const commonData = restrictToCommonRows(data, await getTable(session, data, context), specs);
      let code = '\n# The models to compare follow, each on the rows that they all can use.\n';
      for (const [index, spec] of specs.entries()) {
        const call = await writeCall(commonData, spec);
        if (!call) return undefined;
        code += `${call}${r.formatModelVariable(index)} <- fit\n`;
      }
      return code + r.writeComparison(result);
    });
  if (selection)
    await addPart('the selection of terms', async () => {
      const call = await writeCall(data, selection.model);
      return call && call + r.writeSelection(await getSelection(session, { data, ...selection }, context));
    });
  return { ...script, code: parts.join('') };
}
