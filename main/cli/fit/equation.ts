/** What the options for equations and error bars add to a model, and to the output. */
import { formatList } from '#shared/base/format';
import { InputError } from '#shared/base/notice';
import { findColumn } from '#shared/design/columns';
import { createCorrelationTable, createQuantityTable } from '#shared/documents/tables/equation';
import { resolveEquation } from '#shared/equation/equation';
import type { ParameterSpec } from '#shared/equation/equation-spec';
import type { ModelRequest } from '#shared/engine/requests';
import { createEquationChange } from '#shared/model/equation-model';
import { setParameters } from '#shared/model/equation-notices';
import { createSigmaChange } from '#shared/model/known-errors';
import type { ModelSpec } from '#shared/model/model-spec';
import type { Table } from '#shared/table/table';
import { context, session } from '../engine';
import type { FitFlags } from '../options/fit';
import { joinBlocks } from '../terminal/layout';
import { formatExportedTable } from '../terminal/result-table';
import type { Assessment } from './assessment';

/** `model` with the equation that `flags` gives or alters, if there is one. */
export function applyEquationFlags(
  table: Table,
  model: ModelSpec,
  saved: ModelSpec | undefined,
  flags: FitFlags,
): ModelSpec {
  const replacesEquation = [flags.equation, flags.formula, flags.y, flags.x, flags.degree, flags.model].some(
    (flag) => flag !== undefined,
  );
  const base =
    flags.equation === undefined
      ? replacesEquation
        ? undefined
        : saved?.equation
      : { text: flags.equation, parameters: [] };
  const { start = [], fix = [], bounds = [], derive } = flags;
  const namedStarts = start.filter((entry) => typeof entry !== 'number');
  if (!base) {
    if (namedStarts.length + fix.length + bounds.length === 0 && !derive)
      return { ...model, equation: undefined };
    throw new InputError(
      'needs-equation',
      '--bounds, --fix, --derive and a --start with names need --equation.',
    );
  }
  const columnNames = table.columns.map(({ name }) => name);
  const { parameters, fixedParameters, predictors, response } = resolveEquation(
    setParameters(base, fix),
    columnNames,
  );
  const names = [...parameters, ...fixedParameters].map(({ name }) => name);
  const unknown = [...namedStarts, ...fix, ...bounds].find(({ name }) => !names.includes(name));
  if (unknown)
    throw new InputError(
      'unknown-parameter',
      `The equation has no parameter named “${unknown.name}”. Its parameters are ${formatList(names)}.`,
    );
  if (namedStarts.length === 0 && start.length > 0 && start.length !== parameters.length)
    throw new InputError(
      'bad-start',
      `--start needs a value for each of ${formatList(parameters.map(({ name }) => name))}, or names, as in ${names[0]}=1.`,
    );
  const starts = start.map((entry, j): ParameterSpec =>
    typeof entry === 'number' ? { name: parameters[j].name, start: entry } : entry,
  );
  const changed = {
    ...model,
    ...createEquationChange(setParameters(base, [...starts, ...bounds, ...fix]), table.columns),
  };
  const usesDefaultSigma =
    changed.weightsAreSigma && !flags.sigma && [response, ...predictors].includes(changed.weights!);
  // A family that was asked for stays, so that it is refused.
  return {
    ...changed,
    ...(usesDefaultSigma && createSigmaChange(changed, undefined)),
    ...(flags.model && { family: flags.model }),
    link: flags.link,
  };
}

/** The choices of weights. A workbook's model never gains a σ by default. */
export function getWeightChoices(
  table: Table,
  { weights, sigma }: FitFlags,
): Pick<ModelSpec, 'weights' | 'weightsAreSigma'> {
  if (sigma) return { weights: findColumn(table, sigma).name, weightsAreSigma: true };
  return { weights, weightsAreSigma: sigma === false ? false : undefined };
}

export async function assessParameters(
  request: ModelRequest,
  { derive, level, robust }: FitFlags,
): Promise<Assessment> {
  const { getParameterAnalysis } = await import('#shared/engine/queries/equation');
  const analysis = await getParameterAnalysis(
    session,
    { ...request, robust, confidenceLevel: level, quantities: derive },
    context,
  );
  const { names, correlations } = analysis;
  const quantities = analysis.quantities.map((quantity) => {
    if ('error' in quantity)
      throw new InputError('bad-quantity', `In --derive ${quantity.name}: ${quantity.error}`);
    return quantity;
  });
  return {
    json: { correlations, ...(derive && { derivedQuantities: quantities }) },
    text: joinBlocks(
      correlations &&
        names.length > 1 &&
        formatExportedTable(createCorrelationTable(names, correlations), 'Correlations of the estimates'),
      quantities.length > 0 &&
        formatExportedTable(createQuantityTable(quantities, level), 'Derived quantities'),
    ),
  };
}
