import { matchColumn } from '#shared/design/columns';
import { formatFormula } from '#shared/design/formula-spec';
import type { ModelSpec, Predictor } from '#shared/model/model-spec';
import type { Table } from '#shared/table/table';
import { createModelFromFlags } from './model-from-flags';
import type { FitFlags } from '../options/fit';
import { listModelColumns } from '#shared/model/model-columns';

/** The model of a workbook, overridden by `flags`. A new response or family resets the response's settings. */
export function overrideModel(table: Table, saved: ModelSpec, flags: FitFlags): ModelSpec {
  const replacesTerms = [flags.formula, flags.y, flags.x, flags.degree, flags.log, flags.sqrt].some(
    (flag) => flag !== undefined,
  );
  const keepsFormula = (saved.terms ?? saved.offset) !== undefined && !replacesTerms;
  const isCategory = ({ column, categorical }: Predictor): boolean =>
    !!(categorical || matchColumn(table, column)?.levels);
  if (keepsFormula) flags = { ...flags, formula: formatFormula(saved, isCategory) };
  const {
    response,
    predictors,
    family,
    degree,
    intercept,
    ridge,
    lasso,
    ridgeOnScaled,
    weights,
    ...responseSettings
  } = {
    ...saved,
    terms: undefined,
    offset: undefined,
    expressionRoles: undefined,
    equation: undefined,
    weightsAreSigma: undefined,
    ...(flags.formula && { responseTransform: undefined }),
  };
  const findName = (name?: string): string | undefined => name && matchColumn(table, name)?.name;
  const keepsResponseSettings =
    (findName(flags.y) ?? response) === response && (flags.model ?? family) === family;
  const reservedColumns = [flags.y, flags.weights, flags.sigma || undefined, flags.trials].map(findName);
  const model = createModelFromFlags(table, {
    ...{
      y: saved.equation && flags.y === undefined ? listModelColumns(saved)[0] : response,
      degree,
      ridge,
      lasso,
      scale: ridgeOnScaled,
      weights,
    },
    ...(keepsResponseSettings && { ...responseSettings, model: family }),
    x: predictors.map(({ column }) => column).filter((column) => !reservedColumns.includes(column)),
    ...(flags.weights === undefined && { sigma: saved.weightsAreSigma ? weights : false }),
    ...(saved.weightsAreSigma && { weights: undefined }),
    ...flags,
    intercept: (intercept || saved.equation !== undefined) && flags.intercept,
  });
  return {
    ...(keepsResponseSettings && responseSettings),
    ...model,
    predictors: model.predictors.map((predictor) => ({
      ...(flags.formula && !keepsFormula ? {} : predictors.find(({ column }) => column === predictor.column)),
      ...predictor,
    })),
  };
}
