import { InputError, type Notice } from '../base/notice';
import {
  listDistinctValues,
  findColumn,
  isIdentifier,
  matchColumn,
  formatShortList,
} from '../design/columns';
import type { Predictor } from '../design/design-spec';
import { familyNames, isLeastSquares, listLinkNames } from '../families/registry';
import type { Column, Table } from '../table/table';
import type { ModelChange, ModelSpec } from './model-spec';
import { addRoleColumns } from '../design/derived-columns';
import { parseFormula } from '../design/formula-spec';
import { findSigmaColumn } from './known-errors';
import { listRequiredColumns } from '../table/computed/stored-columns';
import { findMeasuredResponse } from '../design/response-errors';

/** Whatever is absent takes its default. Names match whatever their case. */
export interface ModelChoices extends Partial<Omit<ModelSpec, 'predictors'>> {
  predictors?: (string | Predictor)[];
  /** Columns whose numbers are levels. */
  categorical?: string[];
}

const REMARKS_NAME = /^(remarks?|notes|comments?)$/i;

/** Why a column is not a default predictor, or null. A column with an import problem is never skipped. */
function getSkipReason(column: Column, table: Table): string | null {
  if (column.problem) return null;
  if (table.rowCount > 0 && column.missingCount === table.rowCount) return 'is empty';
  if (column.levels && column.missingCount > table.rowCount / 2) return 'is mostly empty';
  if (column.levels && REMARKS_NAME.test(column.name)) return 'holds remarks';
  if (column.kind === 'date') return 'holds dates';
  return isIdentifier(column) ? 'names the rows' : null;
}

function selectDefaultResponse(table: Table, reservedNames: (string | undefined)[]): Column {
  const free = table.columns.filter(({ name, definition }) => !reservedNames.includes(name) && !definition);
  const named = matchColumn(table, table.pairedResponse ?? 'y');
  const response =
    (named && free.includes(named) ? named : undefined) ??
    free.findLast((column) => !getSkipReason(column, table)) ??
    free.at(-1) ??
    table.columns.at(-1);
  if (!response) throw new InputError('no-columns', `${table.name} has no columns.`);
  return response;
}

/** The column that is σ by its name, unless `choices` gives it another role or sets `weightsAreSigma` to false. */
function findDefaultSigma(
  table: Table,
  { response, predictors = [], trials, weightsAreSigma }: ModelChoices,
): string | undefined {
  const column = weightsAreSigma === false ? undefined : findSigmaColumn(table);
  const names = [
    response,
    trials,
    ...predictors.map((entry) => (typeof entry === 'string' ? entry : entry.column)),
  ];
  return names.some((name) => name && matchColumn(table, name) === column) ? undefined : column?.name;
}

const CLASS_CODES = ['0,1', '1,2', '-1,1'];

function selectDefaultFamily(response: Column): ModelSpec['family'] {
  if (response.kind === 'category' && response.levels && listDistinctValues(response, null, 3).length > 2)
    return 'multinomial';
  if (response.levels) return 'logistic';
  return response.kind === 'number' && CLASS_CODES.includes(listDistinctValues(response, null, 3).join())
    ? 'logistic'
    : 'linear';
}

/** The default model of a table. It throws only for an unknown column name: `buildDesign` validates the rest. */
export function createDefaultModel(table: Table, choices: ModelChoices = {}): ModelSpec {
  const resolveName = (name: string): string => findColumn(table, name).name;
  const weights = choices.weights === undefined ? undefined : resolveName(choices.weights);
  const sigma = weights === undefined ? findDefaultSigma(table, choices) : undefined;
  if (sigma !== undefined) {
    const model = createDefaultModel(table, { ...choices, weights: sigma, weightsAreSigma: true });
    // The errors of a computed response are not those of the file.
    const isMeasured =
      !findColumn(table, model.response).definition ||
      findMeasuredResponse({ ...model, expressionRoles: choices.expressionRoles });
    if (isLeastSquares(model) && isMeasured) return model;
  }
  const trials = choices.trials === undefined ? undefined : resolveName(choices.trials);
  const categorical = choices.categorical?.map(resolveName) ?? [];
  const selected = choices.predictors
    ?.map((predictor) => (typeof predictor === 'string' ? { column: predictor } : predictor))
    .map((predictor) => ({ ...predictor, column: resolveName(predictor.column) }));
  const response =
    choices.response === undefined
      ? selectDefaultResponse(table, [weights, trials, ...(selected?.map(({ column }) => column) ?? [])])
      : findColumn(table, choices.response);

  // A column that is computed from the response, or the reverse, would predict it trivially.
  const responseSources = listRequiredColumns(table, [response.name]);
  const isTiedToResponse = (column: Column): boolean =>
    (column.definition ? listRequiredColumns(table, [column.name]) : [column]).some((source) =>
      responseSources.includes(source),
    );
  const free = table.columns.filter(
    (column) => ![weights, trials].includes(column.name) && !isTiedToResponse(column),
  );
  const usable = free.filter((column) => categorical.includes(column.name) || !getSkipReason(column, table));
  // A column of numbers with a name such as "index" is the predictor where there is no other.
  const defaults =
    usable.length > 0
      ? usable
      : free.filter((column) => column.kind === 'number' && isIdentifier(column)).slice(0, 1);
  const predictors = table.columns.flatMap((column): Predictor[] => {
    const { name } = column;
    const asLevels = categorical.includes(name) ? { categorical: true } : undefined;
    const byDefault = defaults.includes(column);
    const predictor = selected
      ? selected.find((other) => other.column === name)
      : byDefault && { column: name };
    return predictor ? [{ ...predictor, ...asLevels }] : [];
  });
  const { link, responseTransform, swapClasses } = choices;
  const implied = trials !== undefined || choices.firth ? 'logistic' : responseTransform && 'linear';

  const linked = familyNames.find((family) => link && listLinkNames({ family }).includes(link));
  return {
    family: choices.family ?? linked ?? implied ?? selectDefaultFamily(response),
    ...(link && { link }),
    response: response.name,
    predictors,
    degree: choices.degree ?? 1,
    intercept: choices.intercept ?? true,
    ridge: choices.ridge ?? 0,
    ...(choices.lasso && { lasso: choices.lasso }),
    ridgeOnScaled: choices.ridgeOnScaled ?? true,
    firth: choices.firth ?? false,
    ...(responseTransform && { responseTransform }),
    ...(weights !== undefined && { weights }),
    ...(weights !== undefined && choices.weightsAreSigma && { weightsAreSigma: true }),
    ...(trials !== undefined && { trials }),
    ...(swapClasses && { swapClasses }),
    ...(choices.referenceClass !== undefined && { referenceClass: choices.referenceClass }),
  };
}

/** The model that a formula states. Its family, unless chosen, suits the response. */
export function createFormulaModel(
  table: Table,
  formula: string,
  choices: ModelChoices = {},
  previous?: Predictor[],
): ModelSpec {
  const sigma = choices.weights ?? findDefaultSigma(table, choices);
  const reserved = [sigma, choices.trials].map((name) => name && matchColumn(table, name));
  const usableColumns = table.columns.flatMap((column) =>
    reserved.includes(column) || getSkipReason(column, table) ? [] : column.name,
  );
  const { intercept, ...stated } = parseFormula(formula, table.columns, { usableColumns, previous });
  const spec = { ...stated, intercept: intercept && (choices.intercept ?? true) };
  const { predictors, terms, offset, expressionRoles } = spec;
  const model = createDefaultModel(addRoleColumns(table, spec), { ...choices, ...spec });
  return {
    ...model,
    predictors,
    terms,
    ...(offset && { offset }),
    ...(expressionRoles && { expressionRoles }),
  };
}

/** Names the columns that the default model skips, while they are not in the model. */
export function listSkippedColumnNotices(table: Table, spec: ModelSpec): Notice<ModelChange>[] {
  const used = new Set([
    spec.response,
    spec.weights,
    spec.trials,
    ...spec.predictors.map(({ column }) => column),
  ]);
  const isExplained = ({ name }: Column): boolean =>
    table.notices.some(({ code, column }) => code === 'index-column' && column === name);
  const skipped = table.columns.filter(
    (column) => !used.has(column.name) && getSkipReason(column, table) && !isExplained(column),
  );
  if (skipped.length === 0) return [];

  const addPredictor = ({ name }: Column): Predictor[] =>
    table.columns.flatMap((other) =>
      other.name === name
        ? [{ column: name }]
        : spec.predictors.filter(({ column }) => column === other.name),
    );
  const reasons = skipped.map((column) => `${column.name} ${getSkipReason(column, table)}`);
  return [
    {
      code: skipped.some(isIdentifier) ? 'id-column' : 'unused-column',
      severity: 'info',
      message: `${formatShortList(reasons)}, so ${skipped.length === 1 ? 'it is' : 'they are'} not among the predictors.`,
      fixes: skipped
        .filter(
          ({ kind, levels, missingCount }) =>
            (!levels || kind === 'category') && missingCount < table.rowCount,
        )
        .slice(0, 3)
        .map((column) => ({
          label: `Use ${column.name} ${column.kind === 'date' ? 'as days' : 'anyway'}`,
          change: { model: { predictors: addPredictor(column) } },
        })),
    },
  ];
}
