import { computeCurvature } from '../curvature';
import { roundRateDown, type Solver } from '../solver';

export const DEFAULT_MOMENTUM = 0.9;

/**
 * Descent with momentum, the heavy ball (Polyak, 1964), from v = 0:
 *
 *     v ← βv + ∇J(θ)
 *     θ ← θ − αv
 */
export const momentumDescent: Solver = {
  label: 'Momentum',
  shortLabel: 'Momentum',
  uses: ['learningRate', 'iterations', 'start', 'momentum'],
  computeStabilityLimit: ({ largest }, { momentum = DEFAULT_MOMENTUM }) => (2 * (1 + momentum)) / largest,
  // It equalises the contraction along λmax and λmin.
  computeFastestRate: ({ largest, smallest }, { momentum = DEFAULT_MOMENTUM }) =>
    (2 * (1 + momentum)) / (largest + smallest),
  // The error is multiplied by the larger root of z² − (1 + β − αλ)z + β.
  computeConvergenceRate(eigenvalue, { learningRate = 0, momentum = DEFAULT_MOMENTUM }) {
    const scaledRate = learningRate * eigenvalue;
    if (scaledRate < 1e-6 * (1 - momentum) ** 2) return scaledRate / (1 - momentum);
    const half = Math.abs(1 + momentum - scaledRate) / 2;
    return -Math.log(half * half < momentum ? Math.sqrt(momentum) : half + Math.sqrt(half * half - momentum));
  },

  async createStepper(objective, settings, _start, context) {
    const { momentum = DEFAULT_MOMENTUM } = settings;
    const { largest, smallest } = await computeCurvature(objective, context);
    // Past (1 − √β)²/λmin a larger α only oscillates more: the error contracts by √β per step regardless.
    const maxUsefulRate = objective.isQuadratic ? (2 * (1 - Math.sqrt(momentum)) ** 2) / smallest : Infinity;
    // An estimated curvature was checked only for steps of 1/λmax, and the velocity grows to 1/(1 − β) gradients.
    const safeRate = (objective.isCurvatureEstimated ? 1 - momentum : 1) / largest;
    const learningRate = settings.learningRate ?? roundRateDown(Math.min(safeRate, maxUsefulRate));
    const velocity = new Float64Array(objective.size);
    return {
      settings: { learningRate, momentum },
      step: {
        update({ theta, gradient }, next) {
          for (let j = 0; j < theta.length; j++) {
            velocity[j] = momentum * velocity[j] + gradient[j];
            next[j] = theta[j] - learningRate * velocity[j];
          }
        },
      },
    };
  },
};
