import { isLeastSquares, type FamilySpec } from '../families/registry';
import type { PenaltySpec } from '../penalties/penalty';
import { hasL1Penalty } from '../penalties/registry';
import { hasBounds } from '../equation/equation';
import type { EquationSpec } from '../equation/equation-spec';

/** The properties of a cost that decide which solvers apply. An `Objective` has them, and a model determines them. */
export interface CostProperties {
  readonly isQuadratic: boolean;
  /** Whether it is the sum of squares of an equation, and whether any of its parameters has a bound. */
  readonly isEquation?: boolean;
  readonly hasBounds?: boolean;
  readonly hasL1Penalty?: boolean;
}

export const getCostProperties = (
  spec: FamilySpec & Partial<PenaltySpec> & { equation?: EquationSpec },
): CostProperties => ({
  isQuadratic: isLeastSquares(spec) && !spec.equation,
  isEquation: spec.equation !== undefined,
  hasBounds: spec.equation && hasBounds(spec.equation),
  hasL1Penalty: hasL1Penalty(spec),
});

/** A condition that a solver puts on the cost. */
export interface SolverRequirement {
  isMet(cost: CostProperties): boolean;
  /** The notice code of a violation. */
  code: string;
  /** Follows the solver's label in a list: "linear models only". */
  summary: string;
  explainViolation(solverLabel: string): string;
}

export const equationCost: SolverRequirement = {
  isMet: ({ isEquation }) => isEquation === true,
  code: 'needs-equation',
  summary: 'equations only',
  explainViolation: (label) =>
    `${label} fits equations only. Where a model is linear in θ, Newton’s method does the same work.`,
};

/** Every solver that does not keep within bounds has this requirement. */
export const unboundedParameters: SolverRequirement = {
  isMet: ({ hasBounds }) => !hasBounds,
  code: 'has-bounds',
  summary: 'ignores bounds',
  explainViolation: (label) => `${label} does not keep parameters within their bounds.`,
};

/** Every solver that cannot set a coefficient to exactly 0 has this requirement. */
export const smoothCost: SolverRequirement = {
  isMet: (cost) => !cost.hasL1Penalty,
  code: 'needs-smooth-cost',
  summary: 'not for the lasso',
  explainViolation: (label) =>
    `${label} needs a gradient everywhere, and the lasso’s cost has a corner wherever a coefficient is 0.`,
};

export const quadraticCost: SolverRequirement = {
  isMet: ({ isQuadratic }) => isQuadratic,
  code: 'no-closed-form',
  summary: 'linear models only',
  explainViolation: (label) =>
    `The ${label.toLowerCase()} fits linear models only: this model has no closed form.`,
};
