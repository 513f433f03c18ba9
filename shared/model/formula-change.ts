import type { Table } from '../table/table';
import { findInapplicableOptions } from './check-model';
import { createFormulaModel } from './default-model';
import type { ModelSpec } from './model-spec';

/** The change that gives `model` the response and terms of `formula`. A new response gets the family that suits it. */
export function createFormulaChange(table: Table, model: ModelSpec, formula: string): Partial<ModelSpec> {
  const stated = createFormulaModel(table, formula, { weights: model.weights }, model.predictors);
  const { response, responseTransform, trials, expressionRoles, predictors, terms, offset, intercept } =
    stated;
  const keepsFamily =
    response === model.response && trials === model.trials && responseTransform === model.responseTransform;
  const change = {
    ...{
      response,
      responseTransform,
      trials,
      expressionRoles,
      predictors,
      terms,
      offset,
      intercept,
      degree: 1,
    },
    ...(!keepsFamily && { family: stated.family, link: undefined, swapClasses: undefined }),
  };
  return { ...change, ...findInapplicableOptions({ ...model, ...change }) };
}
