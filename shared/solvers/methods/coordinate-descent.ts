import { softThreshold } from '../../numeric/l1-norm';
import { takeDampedStep } from '../damped-step';
import { hasSufficientDecrease } from '../line-search';
import type { Solver } from '../solver';
import { countBudgetSteps } from '../stopping/stopping-criteria';

const MAX_AUTOMATIC_STEPS = 100_000;

/** The index of the θⱼ that the step numbered `iteration`, from 1, changes. */
export const getCoordinateIndex = (iteration: number, size: number): number => (iteration - 1) % size;

/**
 * Cyclic coordinate descent (Friedman, Hastie and Tibshirani, 2010). Each step changes one θⱼ:
 *
 *     θⱼ ← S(θⱼ − gⱼ/cⱼ, λ/(m·cⱼ))        S(z, t) = sign(z)·max(|z| − t, 0)
 *
 * cⱼ bounds the curvature along θⱼ, so for least squares the step is the exact minimum along that axis. Where the
 * curvature has no bound, the step is halved until the cost falls.
 */
export const coordinateDescent: Solver = {
  label: 'Coordinate descent',
  shortLabel: 'Coordinate',
  uses: ['iterations', 'start'],
  isCoordinateWise: true,
  handlesL1Penalty: true,

  async createStepper(objective) {
    const { size, l1Weights } = objective;
    const curvatures = objective.curvatureBound.getDiagonal();
    let iteration = 0;
    return {
      automaticSteps: Math.min(MAX_AUTOMATIC_STEPS, Math.max(20 * size, countBudgetSteps(objective))),
      step: {
        async search(point, context) {
          const { theta, gradient } = point;
          const j = getCoordinateIndex(++iteration, size);
          const step = new Float64Array(size);
          step[j] =
            theta[j] -
            softThreshold(theta[j] - gradient[j] / curvatures[j], (l1Weights?.[j] ?? 0) / curvatures[j]);
          const move =
            step[j] === 0
              ? null
              : await takeDampedStep(
                  theta,
                  step,
                  (position) => objective.evaluate(position, context),
                  (trial) => hasSufficientDecrease(point, trial, l1Weights),
                );
          return { point: move?.point ?? point, passes: (move?.passes ?? 1) / size };
        },
      },
    };
  },
};
