import type { FittedModel } from '../../estimators/best-fit';
import { computeCriticalValue, computeTwoSidedTail } from '../../numeric/distributions';
import { getReferenceDegreesOfFreedom, type Interval } from './coefficients';

/** A function of the coefficients, with its Wald test against 0. A field that does not apply is null. */
export interface DerivedEstimate {
  name: string;
  estimate: number | null;
  standardError: number | null;
  statistic: number | null;
  pValue: number | null;
  confidenceInterval: Interval | null;
  /** Why there is no estimate. */
  reason?: string;
}

export interface DerivedEstimates {
  statisticName: 't' | 'z';
  confidenceLevel?: number;
  isRobust: boolean;
  rows: DerivedEstimate[];
}

const NO_INFERENCE = { standardError: null, statistic: null, pValue: null, confidenceInterval: null };

export const createMissingEstimate = (name: string, reason: string): DerivedEstimate => ({
  name,
  estimate: null,
  ...NO_INFERENCE,
  reason,
});

export function createDerivedEstimate(
  model: FittedModel,
  name: string,
  estimate: number,
  standardError: number | null,
): DerivedEstimate {
  if (!standardError) return { name, estimate, ...NO_INFERENCE };
  const degreesOfFreedom = getReferenceDegreesOfFreedom(model);
  const margin = standardError * computeCriticalValue(degreesOfFreedom, model.confidenceLevel);
  return {
    name,
    estimate,
    standardError,
    statistic: estimate / standardError,
    pValue: computeTwoSidedTail(estimate / standardError, degreesOfFreedom),
    confidenceInterval: [estimate - margin, estimate + margin],
  };
}
