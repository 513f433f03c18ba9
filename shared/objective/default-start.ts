import type { Loss } from '../families/family';
import { getFamily, getLoss } from '../families/registry';
import type { ModelSpec } from '../model/model-spec';

export const isStartRestricted = ({ hasUnits, curvatureBound }: Loss): boolean =>
  hasUnits === true && !curvatureBound;

/** Whether a run without a start of its own begins at the null model or an equation's guesses, and not at θ = 0. */
export const hasDefaultStart = (spec: ModelSpec): boolean =>
  spec.equation !== undefined ||
  getFamily(spec).classLoss?.coding === 'cumulative' ||
  isStartRestricted(getLoss(spec)) ||
  (spec.offset !== undefined && spec.intercept && !getLoss(spec).curvatureBound);
