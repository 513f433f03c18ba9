import { computeCurvature, type CurvatureRange } from '../curvature';
import { roundRateDown, type Solver } from '../solver';

/**
 * At α = 1/λmax the cost decreases at every step. A well-conditioned quadratic would converge in about one step, so
 * there α is capped to leave a few dozen steps to display.
 */
function computeSafeRate({ largest, smallest }: CurvatureRange, isQuadratic: boolean): number {
  return roundRateDown(Math.min(1 / largest, isQuadratic ? 0.3 / smallest : Infinity));
}

/**
 * Batch gradient descent (Cauchy, 1847), all of θ at once:
 *
 *     θ ← θ − α ∇J(θ)
 */
export const gradientDescent: Solver = {
  label: 'Gradient descent',
  shortLabel: 'Gradient',
  uses: ['learningRate', 'iterations', 'start'],
  isMemoryless: true,
  followsGradient: true,
  // A step multiplies the error along an eigenvector of the Hessian by 1 − αλ.
  computeStabilityLimit: ({ largest }) => 2 / largest,
  computeFastestRate: ({ largest, smallest }) => 2 / (largest + smallest),
  computeConvergenceRate(eigenvalue, { learningRate = 0 }) {
    const scaledRate = learningRate * eigenvalue;
    return -Math.log1p(scaledRate <= 1 ? -scaledRate : scaledRate - 2);
  },

  async createStepper(objective, settings, _start, context) {
    const learningRate =
      settings.learningRate ??
      computeSafeRate(await computeCurvature(objective, context), objective.isQuadratic);
    return {
      settings: { learningRate },
      step: {
        update({ theta, gradient }, next) {
          for (let j = 0; j < theta.length; j++) next[j] = theta[j] - learningRate * gradient[j];
        },
      },
    };
  },
};
