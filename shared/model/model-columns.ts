import { listComponentNames } from '../formula/term-list';
import type { ModelSpec } from './model-spec';

/** The columns that a model reads. */
export function listModelColumns(model: ModelSpec): string[] {
  const [response, trials] = (['response', 'trials'] as const).map((role) =>
    model.expressionRoles?.includes(role) ? listComponentNames([model[role]!]) : [model[role]],
  );
  return [...response, model.weights, ...trials, ...model.predictors.map(({ column }) => column)].filter(
    (name) => name !== undefined,
  );
}
