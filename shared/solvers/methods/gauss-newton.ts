import { clampToBounds, computeGaussNewtonStep } from '../../equation/trust-region';
import { takeDampedStep } from '../damped-step';
import { hasSufficientDecrease } from '../line-search';
import type { SearchStep, Solver } from '../solver';
import type { Objective } from '../../objective/objective';
import { equationCost } from '../requirements';

export const createGaussNewtonStep =
  (objective: Objective): SearchStep =>
  async (point, context) => {
    const problem = objective.residuals!.createProblem(context);
    const step = computeGaussNewtonStep(problem, await problem.linearise(point.theta));
    return takeDampedStep(
      point.theta,
      step.map((value) => -value),
      (theta) => objective.evaluate(clampToBounds(problem, theta), context),
      (trial) => hasSufficientDecrease(point, trial),
    );
  };

/**
 * The Gauss-Newton method, which fits the residuals r by the curve's derivatives J:
 *
 *     θ ← θ + t (JᵀJ)⁻¹Jᵀr
 *
 * t starts at 1, and is halved until the cost falls (Hartley, 1961).
 */
export const gaussNewton: Solver = {
  label: 'Gauss-Newton',
  shortLabel: 'Gauss-Newton',
  uses: ['iterations', 'start'],
  isMemoryless: true,
  usesHessian: true,
  keepsBounds: true,
  requirements: [equationCost],
  createStepper: async (objective) => ({
    automaticSteps: 1000,
    step: { search: createGaussNewtonStep(objective) },
  }),
};
