/** Converts the options of `fit` to a `ModelSpec` and `RunSettings`. */
import { InputError } from '#shared/base/notice';
import { findColumn, matchColumn, formatColumnValue, parseColumnValue } from '#shared/design/columns';
import { getFamily } from '#shared/families/registry';
import { createDefaultModel, createFormulaModel } from '#shared/model/default-model';
import type { ModelSpec, Predictor } from '#shared/model/model-spec';
import type { RunSettings } from '#shared/solvers/run-settings';
import type { Table } from '#shared/table/table';
import type { FitFlags } from '../options/fit';
import { parseCommaList } from '../options/parsers';
import { getWeightChoices } from './equation';

export function createModelFromFlags(table: Table, flags: FitFlags): ModelSpec {
  const resolveName = (name: string): string => findColumn(table, name).name;
  const resolveNames = (texts: string[] = []): string[] =>
    texts.flatMap((text) => (matchColumn(table, text) ? text : parseCommaList(text))).map(resolveName);
  const [logColumns, sqrtColumns] = [resolveNames(flags.log), resolveNames(flags.sqrt)];
  const references = new Map(flags.reference?.map(({ column, level }) => [resolveName(column), level]));
  const categorical = resolveNames(flags.categorical);
  const choices = {
    response: flags.y,
    predictors: flags.x === undefined ? undefined : resolveNames(flags.x),
    family: flags.model,
    link: flags.link,
    degree: flags.degree,
    intercept: flags.intercept,
    ridge: flags.ridge,
    // `runFitCommand` replaces this λ where validation selects it.
    lasso: typeof flags.lasso === 'string' ? 1 : flags.lasso,
    ridgeOnScaled: flags.scale ?? true,
    firth: flags.firth,
    ...getWeightChoices(table, flags),
    trials: flags.trials,
    swapClasses: flags.swapClasses,
    categorical,
  };
  const model =
    flags.formula === undefined
      ? createDefaultModel(table, choices)
      : createFormulaModel(table, flags.formula, choices);

  const conflictingColumn = logColumns.find((name) => sqrtColumns.includes(name));
  if (conflictingColumn)
    throw new InputError(
      'two-transforms',
      `${conflictingColumn} is in both --log and --sqrt. A column takes one transform.`,
    );
  const referenceClass =
    getFamily(model).classLoss?.coding === 'reference' ? references.get(model.response) : undefined;
  if (referenceClass !== undefined) {
    const response = findColumn(table, model.response);
    if (!response.values.some((value) => value === parseColumnValue(response, referenceClass)))
      throw new InputError('unknown-level', `${model.response} has no class “${referenceClass}”.`);
    model.referenceClass = formatColumnValue(response, parseColumnValue(response, referenceClass));
    references.delete(model.response);
  }
  const isPredictor = (name: string): boolean => model.predictors.some(({ column }) => column === name);
  const nonPredictor =
    [...logColumns, ...sqrtColumns, ...categorical].find(
      (name) => !isPredictor(name) && name !== model.response,
    ) ?? [...references.keys()].find((name) => !isPredictor(name));
  if (nonPredictor)
    throw new InputError(
      'not-a-predictor',
      `${nonPredictor} is not among the predictors. Name it in --x as well.`,
    );

  const getTransform = (name: string): Predictor['transform'] =>
    logColumns.includes(name) ? 'log' : sqrtColumns.includes(name) ? 'sqrt' : undefined;
  const predictors = model.predictors.map((predictor): Predictor => {
    const [transform, reference] = [getTransform(predictor.column), references.get(predictor.column)];
    const isNumber = !findColumn(table, predictor.column).levels;
    return {
      ...predictor,
      ...(transform && { transform }),
      ...(categorical.includes(predictor.column) && { categorical: true }),
      ...(reference !== undefined && { reference, ...(isNumber && { categorical: true }) }),
    };
  });
  const responseTransform = getTransform(model.response);
  return { ...model, predictors, ...(responseTransform && { responseTransform }) };
}

/** The run's settings, except the solver. */
export function createSettingsFromFlags(flags: FitFlags): Omit<RunSettings, 'solver'> {
  const { alpha: learningRate, beta: momentum, scale = true, iterations, batchSize, decay, seed } = flags;
  // Starts with names belong to an equation.
  const start = flags.start?.every((value) => typeof value === 'number') ? flags.start : undefined;
  return { scale, learningRate, iterations, start, momentum, batchSize, decay, seed };
}
