import { softThreshold } from '../../numeric/l1-norm';
import { takeDampedStep } from '../damped-step';
import { hasSufficientDecrease, runWolfeSearch } from '../line-search';
import { getNewtonStep } from '../newton-step';
import type { Solver, StepResult } from '../solver';

/**
 * Newton's method. On a logistic cost it is iteratively reweighted least squares (Nelder and
 * Wedderburn, 1972), and on a linear one it converges in one step:
 *
 *     θ ← θ − t H⁻¹∇J(θ)
 *
 * t starts at 1, and is halved until the cost falls. With the lasso it is the proximal Newton method: the step goes to
 * the minimum of the quadratic expansion plus the L1 penalty.
 */
export const newton: Solver = {
  label: 'Newton’s method',
  shortLabel: 'Newton',
  uses: ['iterations', 'start'],
  isMemoryless: true,
  usesHessian: true,
  handlesL1Penalty: true,

  createStepper: async (objective) => ({
    automaticSteps: 200,
    step: {
      async search(point, context) {
        const { l1Weights } = objective;
        const takeStep = (step: Float64Array): Promise<StepResult | null> =>
          takeDampedStep(
            point.theta,
            step,
            (theta) => objective.evaluate(theta, context),
            (trial) => hasSufficientDecrease(point, trial, l1Weights),
          );
        const step = await getNewtonStep(objective, point, context);
        const move = step && (await takeStep(step));
        if (move) return move;
        // Where the Hessian is numerically singular, as for saturated probabilities, use the preconditioned gradient.
        const curvatures = objective.curvatureBound.getDiagonal();
        const descentDirection = point.gradient.map((slope, j) => -slope / curvatures[j]);
        if (!l1Weights) return runWolfeSearch(objective, point, descentDirection, context);
        return takeStep(
          point.theta.map(
            (value, j) => value - softThreshold(value + descentDirection[j], l1Weights[j] / curvatures[j]),
          ),
        );
      },
    },
  }),
};
