import { softThreshold } from '../../numeric/l1-norm';
import type { Solver } from '../solver';
import { gradientDescent } from './gradient-descent';

/**
 * Proximal gradient descent, or ISTA (Daubechies, Defrise and De Mol, 2004): a gradient step on the smooth part of the
 * cost, then soft thresholding for the lasso. Without the lasso it is gradient descent.
 *
 *     θ ← S(θ − α ∇J(θ), αλ/m)        S(z, t) = sign(z)·max(|z| − t, 0)
 */
export const proximalGradient: Solver = {
  ...gradientDescent,
  label: 'Proximal gradient descent',
  shortLabel: 'Proximal',
  variantOf: 'gradient',
  handlesL1Penalty: true,

  async createStepper(objective, requested, start, context) {
    const stepper = await gradientDescent.createStepper(objective, requested, start, context);
    const learningRate = stepper.settings!.learningRate!;
    const thresholds = objective.l1Weights?.map((weight) => learningRate * weight);
    if (!thresholds) return stepper;
    return {
      ...stepper,
      step: {
        update({ theta, gradient }, next) {
          for (let j = 0; j < theta.length; j++)
            next[j] = softThreshold(theta[j] - learningRate * gradient[j], thresholds[j]);
        },
      },
    };
  },
};
