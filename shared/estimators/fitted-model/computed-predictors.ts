/** Restates a model whose predictors are computed columns as a model of the file's columns that they read. */
import { limits } from '../../base/limits';
import { listAllVariables } from '../../design/design-info';
import { computeRange } from '../../design/gram/moments';
import { createPredictorExpression } from '../../formula/term-list';
import type { DerivedVariable, ModelVariable, Term } from '../../formula/term-spec';
import type { Design } from '../../model/design';
import { listRequiredColumns, storeColumns } from '../../table/computed/stored-columns';
import { listPresentValues } from '../../table/expressions/aggregates';
import { formatExpression, formatName } from '../../table/expressions/format-expression';
import type { Column } from '../../table/table';
import type { FittedModel } from '../best-fit';

type TrainingRows = Pick<Design, 'table' | 'rows'>;

/** A column of the file that only computed columns read. */
function describeInput({ name, kind, levels, values }: Column, { table, rows }: TrainingRows): ModelVariable {
  const presentCount = listPresentValues(values, rows).length;
  const isTested = table.columns.some(({ definition }) =>
    definition?.frozenExpression.includes(`is.na(${formatName(name)})`),
  );
  const isUnchecked =
    isTested || presentCount < (rows ?? values).length || (levels?.length ?? 0) > limits.levels;
  const common = { column: name, ...(isUnchecked && { isUnchecked }) };
  if (levels) return { ...common, kind: 'category', levels: levels.slice(0, limits.levels) };
  const range = presentCount > 0 ? computeRange(values, rows) : { minimum: 0, maximum: 0, mean: 0 };
  return { ...common, kind: kind === 'date' ? 'date' : 'number', range };
}

const listComputedPredictors = ({ recipe }: FittedModel, { table }: TrainingRows): string[] =>
  recipe.variables
    .map(({ column }) => column)
    .filter((name) => table.columns.some((column) => column.name === name && column.definition));

/** The computed predictors that cannot vary alone, because another predictor reads a column that they read. */
export function listTiedPredictors(model: FittedModel, training: TrainingRows): string[] {
  const computed = listComputedPredictors(model, training);
  if (computed.length === 0) return [];
  const sources = model.recipe.variables.map(({ column }) => listRequiredColumns(training.table, [column]));
  return model.recipe.variables.flatMap(({ column }, index) => {
    const isShared = (source: Column): boolean =>
      sources.some((others, other) => other !== index && others.includes(source));
    return computed.includes(column) && sources[index].some(isShared) ? column : [];
  });
}

/**
 * The same fit, in which each of the computed predictors `names` is a derived variable, with its aggregates frozen.
 * Its `variables` then no longer correspond to `spec.predictors`, so it serves for prediction only.
 */
export function deriveComputedPredictors<Model extends FittedModel>(
  model: Model,
  training: TrainingRows,
  names = listComputedPredictors(model, training),
): Model {
  if (names.length === 0) return model;
  const { recipe, basis } = model;
  const { table } = training;
  const previous = listAllVariables(recipe);
  const listSources = (name: string): Column[] =>
    listRequiredColumns(table, [name]).filter((column) =>
      names.includes(name) ? !column.definition : column.name === name,
    );

  const sources = new Set(recipe.variables.flatMap(({ column }) => listSources(column)));
  const variables = table.columns
    .filter((column) => sources.has(column))
    .map(
      (column) =>
        recipe.variables.find((variable) => variable.column === column.name) ??
        describeInput(column, training),
    );
  function restateInputs(inputNames: string[]): Pick<DerivedVariable, 'inputs' | 'computedColumns'> {
    const inputs = new Set(inputNames.flatMap(listSources).map(({ name }) => name));
    const computedColumns = storeColumns(
      table,
      inputNames.filter((name) => names.includes(name)),
    );
    return {
      inputs: variables.flatMap(({ column }, index) => (inputs.has(column) ? index : [])),
      ...(computedColumns.length > 0 && { computedColumns }),
    };
  }

  const moved = recipe.variables.filter(({ column }) => names.includes(column));
  const derived = recipe.derivedVariables ?? [];
  const derivedVariables: DerivedVariable[] = [
    ...moved.map(({ transform, range, ...variable }) => ({
      ...variable,
      ...(!transform && { range }),
      expression: formatExpression(createPredictorExpression({ column: variable.column, transform })),
      ...restateInputs([variable.column]),
    })),
    ...derived.map((variable) => ({
      ...variable,
      ...restateInputs(variable.inputs.map((index) => previous[index].column)),
    })),
  ];

  const order: ModelVariable[] = [...variables, ...moved, ...derived];
  const mapIndex = (index: number): number => order.indexOf(previous[index]);
  const mapTerm = <Entry extends Term>(term: Entry): Entry => ({
    ...term,
    factors: term.factors
      .map((factor) => ({ ...factor, variable: mapIndex(factor.variable) }))
      .sort((a, b) => a.variable - b.variable),
  });
  const reorder = (values: number[], fallback: number): number[] =>
    order.map((variable) => values[previous.indexOf(variable)] ?? fallback);
  return {
    ...model,
    recipe: {
      ...recipe,
      variables,
      derivedVariables,
      ...(recipe.offset !== undefined && { offset: mapIndex(recipe.offset) }),
      terms: recipe.terms.map(mapTerm),
      redundantTerms: recipe.redundantTerms.map(mapTerm),
    },
    basis: { ...basis, origins: reorder(basis.origins, 0), units: reorder(basis.units, 1) },
  };
}
