import { addScaled } from '../../numeric/vectors';
import { getNewtonStep } from '../newton-step';
import { quadraticCost } from '../requirements';
import type { Solver } from '../solver';

/**
 * The closed form of least squares:
 *
 *     θ = (XᵀX)⁻¹ Xᵀy
 *
 * At θ = 0 the gradient is −Xᵀy/m and the Hessian is XᵀX/m, so this is −H⁻¹∇J(0). The objective solves
 * for it in as much precision as the data needs, and no inverse is formed.
 */
export const normalEquation: Solver = {
  label: 'Normal equation',
  shortLabel: 'Normal',
  uses: [],
  requirements: [quadraticCost],

  createStepper: async (objective) => ({
    automaticSteps: 1,
    step: {
      async search(origin, context) {
        const step = await getNewtonStep(objective, origin, context);
        return (
          step && { point: await objective.evaluate(addScaled(origin.theta, -1, step), context), passes: 1 }
        );
      },
    },
  }),
};
