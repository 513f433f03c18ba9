import type { Minima } from '../equation/find-minima';
import type { EquationData } from '../equation/residuals';
import type { ModelInfo } from './model-info';

/** What the search found, beside the linearisation. */
export interface EquationSolution extends Minima {
  data: EquationData;
  /** Whether the Gauss-Newton step from the best point is negligible. */
  isConverged: boolean;
  /** Whether the parameters have standard errors: none is on a bound, and the data tells them all apart. */
  isRegular: boolean;
}

/** An equation's linearisation at another θ. Any other model is linear in θ, and stays as it is. */
export const relinearise = (recipe: ModelInfo, theta: ArrayLike<number>): ModelInfo => ({
  ...recipe,
  parameterValues: recipe.parameterValues?.map(({ name, value }, j) => ({ name, value: theta[j] ?? value })),
});
