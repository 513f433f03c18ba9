import { adam } from './methods/adam';
import { bfgs } from './methods/bfgs';
import { coordinateDescent } from './methods/coordinate-descent';
import { gradientDescent } from './methods/gradient-descent';
import { limitedMemoryBfgs } from './methods/limited-memory-bfgs';
import { momentumDescent } from './methods/momentum';
import { newton } from './methods/newton';
import { normalEquation } from './methods/normal-equation';
import { proximalGradient } from './methods/proximal-gradient';
import { stochasticDescent } from './methods/stochastic-descent';
import { type CostProperties, type SolverRequirement, smoothCost, unboundedParameters } from './requirements';
import type { SolverName } from './run-settings';
import type { Solver } from './solver';
import { gaussNewton } from './methods/gauss-newton';
import { levenbergMarquardt } from './methods/levenberg-marquardt';

/** Every solver, in the order in which the window lists them. */
export const solvers: Record<SolverName, Solver> = {
  gradient: gradientDescent,
  momentum: momentumDescent,
  adam,
  sgd: stochasticDescent,
  proximal: proximalGradient,
  coordinate: coordinateDescent,
  bfgs,
  lbfgs: limitedMemoryBfgs,
  newton,
  normal: normalEquation,
  'levenberg-marquardt': levenbergMarquardt,
  'gauss-newton': gaussNewton,
};

export const listSolverNames = (): SolverName[] => Object.keys(solvers) as SolverName[];

/** Why the solver does not apply to this cost; undefined where it does. */
export const findViolatedRequirement = (
  name: SolverName,
  cost: CostProperties,
): SolverRequirement | undefined =>
  [
    ...(solvers[name].requirements ?? []),
    ...(solvers[name].keepsBounds ? [] : [unboundedParameters]),
    ...(solvers[name].handlesL1Penalty ? [] : [smoothCost]),
  ].find((requirement) => !requirement.isMet(cost));

export const listApplicableSolvers = (cost: CostProperties): SolverName[] =>
  listSolverNames().filter((name) => !findViolatedRequirement(name, cost));

/** `name` if it applies; otherwise an applicable solver with a learning rate if `name` has one, or with the Hessian. */
export function selectApplicableSolver(name: SolverName, cost: CostProperties): SolverName {
  const applicable = listApplicableSolvers(cost);
  if (applicable.includes(name)) return name;
  const isSimilar = (other: SolverName): boolean | undefined =>
    solvers[name].uses.includes('learningRate')
      ? solvers[other].uses.includes('learningRate')
      : solvers[other].usesHessian;
  return applicable.find(isSimilar) ?? applicable[0];
}
