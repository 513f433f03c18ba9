import { TrustRegion } from '../../equation/trust-region';
import type { Solver } from '../solver';
import { createGaussNewtonStep } from './gauss-newton';
import { equationCost } from '../requirements';

/** Below this relative reduction, rounding decides whether the cost falls. */
const MIN_REDUCTION = 1e-12;

/**
 * Gauss-Newton with a damping λ that keeps each step within a trust region:
 *
 *     θ ← θ + (JᵀJ + λD²)⁻¹Jᵀr
 */
export const levenbergMarquardt: Solver = {
  label: 'Levenberg-Marquardt',
  shortLabel: 'Levenberg',
  uses: ['iterations', 'start'],
  isMemoryless: true,
  usesHessian: true,
  keepsBounds: true,
  requirements: [equationCost],

  async createStepper(objective, _settings, _start, context) {
    const problem = objective.residuals!.createProblem(context);
    const region = new TrustRegion(problem);
    return {
      automaticSteps: 2000,
      step: {
        async search(point, context, remainingSteps) {
          const previousCount = region.evaluationCount;
          const next = await region.advance(await problem.linearise(point.theta), MIN_REDUCTION);
          if (!next) return createGaussNewtonStep(objective)(point, context, remainingSteps);
          return {
            point: await objective.evaluate(next.theta, context),
            passes: region.evaluationCount - previousCount,
          };
        },
      },
    };
  },
};
