import type { Design } from '../../model/design';
import { listParameters } from '../../model/parameter-layout';
import type { BestFit } from '../best-fit';

/** The relative error of a response that was read from decimal text and fitted: a few units in the last place. */
const RELATIVE_ERROR = 1e-15;

/** Each function replaces a value that is 0 up to rounding, such as 1.479e−31, with 0. */
export interface NoiseFilter {
  filterTheta(theta: ArrayLike<number>): number[];
  filterScaledTheta(theta: ArrayLike<number>): number[];
  filterCost(cost: number): number;
}

/** The thresholds follow the magnitude of the response, so they hold in any units. */
export function createNoiseFilter({ scaling, rowCount, recipe }: Design, fit: BestFit): NoiseFilter {
  // An equation's parameter can matter while the curve's slope along it is 0.
  if (recipe.parameterValues)
    return { filterTheta: Array.from, filterScaledTheta: Array.from, filterCost: Number };
  const parameters = listParameters(recipe);
  const [centres, scales] = [scaling.centres, scaling.scales].map((values) =>
    parameters.map(({ term }) => values[term]),
  );
  const meanPrediction = fit.theta.reduce(
    (sum, value, j) => sum + value * centres[j],
    recipe.spec.intercept ? fit.theta[0] : 0,
  );
  const noise = RELATIVE_ERROR * Math.hypot(meanPrediction, Math.sqrt(fit.nullDeviance / rowCount));
  // The raw intercept extrapolates from the means to the origin, which multiplies its error.
  const extrapolation = centres.reduce((sum, centre, j) => sum + Math.abs(centre) / scales[j], 1);
  const filter = (value: number, threshold: number): number => (Math.abs(value) < threshold ? 0 : value);
  return {
    filterTheta: (theta) =>
      Array.from(theta, (value, j) =>
        filter(value, (noise * (parameters[j].term === 0 ? extrapolation : 1)) / scales[j]),
      ),
    filterScaledTheta: (theta) => Array.from(theta, (value) => filter(value, noise)),
    filterCost: (cost) => filter(cost, noise ** 2 / 2),
  };
}
