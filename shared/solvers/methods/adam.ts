import type { TaskContext } from '../../base/task-context';
import type { Objective, CostPoint } from '../../objective/objective';
import { computeCurvature } from '../curvature';
import { roundRateDown, type Solver } from '../solver';

export const ADAM = { meanDecay: 0.9, squareDecay: 0.999, epsilon: 1e-8 } as const;

/**
 * Adam moves each θⱼ by about α a step, so α is in θ's units: this one shifts the predictions by a tenth
 * of their error. Where gradients are far below ε, Adam is descent at the rate α/ε, hence the second term.
 */
async function computeSafeRate(
  objective: Objective,
  start: CostPoint,
  context: TaskContext,
): Promise<number> {
  const totalCurvature = objective.curvatureBound.getDiagonal().reduce((a, b) => a + b);
  const { largest } = await computeCurvature(objective, context);
  return roundRateDown(0.1 * Math.sqrt((2 * Math.abs(start.cost)) / totalCurvature) + ADAM.epsilon / largest);
}

/**
 * Adam (Kingma and Ba, 2015), element by element, at step t, with g = ∇J(θ):
 *
 *     m ← β₁m + (1 − β₁)g        m̂ = m / (1 − β₁ᵗ)
 *     v ← β₂v + (1 − β₂)g²       v̂ = v / (1 − β₂ᵗ)
 *     θ ← θ − α m̂ / (√v̂ + ε)
 */
export const adam: Solver = {
  label: 'Adam',
  shortLabel: 'Adam',
  uses: ['learningRate', 'iterations', 'start'],
  isAdaptive: true,

  async createStepper(objective, settings, start, context) {
    const { meanDecay, squareDecay, epsilon } = ADAM;
    const learningRate = settings.learningRate ?? (await computeSafeRate(objective, start, context));
    const mean = new Float64Array(objective.size);
    const square = new Float64Array(objective.size);
    let step = 0;
    return {
      settings: { learningRate },
      step: {
        update({ theta, gradient }, next) {
          step++;
          const meanBias = 1 - meanDecay ** step;
          const squareBias = 1 - squareDecay ** step;
          for (let j = 0; j < theta.length; j++) {
            mean[j] = meanDecay * mean[j] + (1 - meanDecay) * gradient[j];
            square[j] = squareDecay * square[j] + (1 - squareDecay) * gradient[j] ** 2;
            const direction = mean[j] / meanBias / (Math.sqrt(square[j] / squareBias) + epsilon);
            next[j] = theta[j] - learningRate * direction;
          }
        },
      },
    };
  },
};
