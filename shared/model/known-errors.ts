/** A column of known standard deviations of the response: when it is the default, and when it is offered. */
import type { Fix, Notice } from '../base/notice';
import { matchColumn } from '../design/columns';
import { defaultFamilyName, isLeastSquares } from '../families/registry';
import { aggregates, listPresentValues } from '../table/expressions/aggregates';
import type { Column, Table } from '../table/table';
import type { ModelChange, ModelSpec } from './model-spec';
import { findMeasuredResponse } from '../design/response-errors';
import { formatExpression } from '../table/expressions/format-expression';

const SIGMA_NAME = /^(sigma|σ|dy|y[ _]?err(or)?|sigma[ _]?y)(\s*[([].*[)\]])?$/i;
/** Names that suggest errors where the user has chosen the column as weights. */
const ERROR_NAME = /sigma|σ|^dy$|err|^s\.?[de]\.?m?$|std|uncert/i;

const isNumeric = ({ kind, problem }: Column): boolean => kind === 'number' && !problem;

/** It needs a response and a predictor besides: σ against ε is a stress, and no error. */
export const findSigmaColumn = ({ columns, hasHeader }: Table): Column | undefined =>
  hasHeader && columns.length > 2 && !columns.some(({ name }) => /^dx$/i.test(name))
    ? columns.find((column) => isNumeric(column) && SIGMA_NAME.test(column.name))
    : undefined;

/** Whether `errors` is positive, no count or class, and small beside the variation of `measured`. */
function looksLikeErrors(errors: Column, measured: Column): boolean {
  if (!isNumeric(errors) || !isNumeric(measured)) return false;
  const [sigmas, values] = [errors, measured].map((column) =>
    listPresentValues(column.values.subarray(0, 2000), null),
  );
  const isCode =
    sigmas.every((sigma) => Number.isInteger(sigma)) && new Set(sigmas).size <= 6 && new Set(sigmas).size > 1;
  return (
    !isCode &&
    sigmas.every((sigma) => sigma > 0) &&
    aggregates.get('median')!(sigmas) < 0.5 * aggregates.get('sd')!(values)
  );
}

export const createSigmaChange = (spec: ModelSpec, column: string | undefined): Partial<ModelSpec> => ({
  weights: column,
  weightsAreSigma: column === undefined ? undefined : true,
  predictors: spec.predictors.filter((predictor) => predictor.column !== column),
});

export function listSigmaNotices(table: Table, spec: ModelSpec): Notice<ModelChange>[] {
  const { weights, weightsAreSigma, response } = spec;
  const createNotice = (code: string, message: string, fix: Fix<ModelChange>): Notice<ModelChange>[] => [
    { code, severity: 'info', message, fixes: [fix] },
  ];
  if (weightsAreSigma) {
    const measured = findMeasuredResponse(spec);
    const weighting = measured
      ? `it is carried over to ${formatExpression(measured.fitted)} by the slope of that function`
      : `each row has weight 1/${weights}²`;
    const message = `${weights} is taken as the known standard deviation of ${measured?.column ?? response}: ${weighting}, and the errors are not rescaled by the scatter.`;
    const fix = { label: 'Fit without error bars', change: { model: createSigmaChange(spec, undefined) } };
    return findSigmaColumn(table)?.name === weights ? createNotice('sigma-column', message, fix) : [];
  }
  if (!isLeastSquares(spec)) return [];
  const [first, second, third] = table.columns;
  const isBareTriple =
    !table.hasHeader && !table.pairedResponse && table.columns.length === 3 && looksLikeErrors(third, second);
  if (weights !== undefined) {
    const column = matchColumn(table, weights);
    if (!ERROR_NAME.test(weights) && !(isBareTriple && column === third)) return [];
    const message = `${weights} looks like errors of ${response}. As weights, it makes the least certain rows count most.`;
    const fix = {
      label: `Use ${weights} as error bars`,
      change: { model: createSigmaChange(spec, weights) },
    };
    return [{ code: 'weights-look-like-errors', severity: 'warning', message, fixes: [fix] }];
  }
  if (!isBareTriple || (spec.equation && response === third.name)) return [];
  const roles = { family: defaultFamilyName, response: second.name, predictors: [{ column: first.name }] };
  return createNotice(
    'sigma-offer',
    'The third column is positive and small beside the second, as errors are in a file of x, y and σ.',
    {
      label: 'Use it as error bars',
      change: { model: { ...createSigmaChange(spec, third.name), ...(!spec.equation && roles) } },
    },
  );
}
