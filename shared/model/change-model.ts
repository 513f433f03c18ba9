import { reconcileTerms } from '../formula/term-list';
import type { ModelSpec } from './model-spec';

/** Applies `change`, and keeps in step what it does not state: the terms follow the predictors, and a role its name. */
export function changeModel(model: ModelSpec, change: Partial<ModelSpec>): ModelSpec {
  const next = { ...model };
  if (change.predictors && !('terms' in change) && (model.terms ?? model.offset))
    Object.assign(next, reconcileTerms(model, change.predictors));
  const roles = model.expressionRoles?.filter((role) => !(role in change) || change[role] === model[role]);
  if (roles) next.expressionRoles = roles.length > 0 ? roles : undefined;
  if (model.weightsAreSigma && 'weights' in change && change.weights !== model.weights)
    next.weightsAreSigma = undefined;
  // Choosing a family, a response or terms leaves the equation.
  if (
    model.equation &&
    !('equation' in change) &&
    ['family', 'response', 'terms'].some((key) => key in change)
  )
    Object.assign(next, { equation: undefined, intercept: true });
  return { ...next, ...change };
}
