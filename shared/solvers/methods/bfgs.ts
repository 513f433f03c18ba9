import { addScaled, dot } from '../../numeric/vectors';
import { runWolfeSearch } from '../line-search';
import type { Solver } from '../solver';
import { multiplyMatrixVector } from '../../numeric/square-matrix';

/** Makes the inverse Hessian C agree with the last step: Cy = s. */
function updateInverseHessian(inverse: Float64Array, s: Float64Array, y: Float64Array): void {
  const sy = dot(s, y);
  if (!(sy > 0)) return;
  const cy = multiplyMatrixVector(inverse, y);
  const weight = 1 + dot(y, cy) / sy;
  for (let i = 0; i < s.length; i++) {
    for (let j = 0; j < s.length; j++) {
      inverse[i * s.length + j] += (weight * s[i] * s[j] - s[i] * cy[j] - cy[i] * s[j]) / sy;
    }
  }
}

/**
 * The quasi-Newton method of Broyden, Fletcher, Goldfarb and Shanno (Nocedal and Wright, Numerical
 * Optimization, chapter 6). With s the step, y the change in the gradient and ρ = 1/yᵀs:
 *
 *     θ ← θ − t C ∇J(θ)                          t from a Wolfe line search
 *     C ← (I − ρsyᵀ) C (I − ρysᵀ) + ρssᵀ
 *
 * C starts as one over each term's own curvature, so the columns' units do not matter.
 */
export const bfgs: Solver = {
  label: 'Quasi-Newton (BFGS)',
  shortLabel: 'BFGS',
  uses: ['iterations', 'start'],
  isMemoryless: true,

  async createStepper(objective) {
    const { size } = objective;
    const inverse = new Float64Array(size * size);
    objective.curvatureBound.getDiagonal().forEach((curvature, j) => {
      inverse[j * size + j] = 1 / curvature;
    });
    return {
      automaticSteps: 2000 + 10 * size,
      step: {
        async search(point, context) {
          const direction = multiplyMatrixVector(inverse, point.gradient).map((value) => -value);
          const move = await runWolfeSearch(objective, point, direction, context);
          if (!move) return null;
          const { theta, gradient } = move.point;
          updateInverseHessian(
            inverse,
            addScaled(theta, -1, point.theta),
            addScaled(gradient, -1, point.gradient),
          );
          return move;
        },
      },
    };
  },
};
