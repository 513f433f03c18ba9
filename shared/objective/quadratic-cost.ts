import { createUnitConverter } from '../design/basis';
import type { Design } from '../model/design';
import { dot } from '../numeric/vectors';
import type { Coordinates } from './coordinates';
import type { FamilyCost } from './objective';

/**
 * Least squares with no rows: J(θ) = J* + ½|R(θ − θ*)|², where RᵀR is the Hessian. That has no cancellation
 * near θ*. Nearer to 0 than to θ*, the same vector is taken as Rθ − Rθ*, whose second part the factor gives.
 */
export function createQuadraticCost(
  design: Design,
  coordinates: Coordinates,
  computeHessian: () => Float64Array,
): FamilyCost {
  const { sums, rowCount, recipe, frame } = design;
  const { size } = coordinates;
  const { coefficients, sumOfSquares } = sums.leastSquares!;
  const optimum = coordinates.scaleCoefficients(createUnitConverter(recipe.terms, frame)(coefficients));
  const minCost = sumOfSquares / (2 * rowCount);
  const root = new Float64Array(size * size);
  const projectedOptimum = new Float64Array(size);
  const columnScales = new Float64Array(size);
  for (let i = 0; i < size; i++) {
    const row = Float64Array.from(
      { length: size },
      (_, k) => sums.factor.lower.high[k * sums.factor.size + i],
    );
    coordinates.pullBack(row, 1 / Math.sqrt(rowCount), root.subarray(i * size, (i + 1) * size));
    projectedOptimum[i] = dot(row, coefficients.high) / Math.sqrt(rowCount);
    for (let j = i; j < size; j++) columnScales[j] = Math.max(columnScales[j], Math.abs(root[i * size + j]));
  }

  const { high, low } = optimum;
  const offset = new Float64Array(size);
  function evaluateInto(theta: Float64Array, gradient: Float64Array): number {
    let distanceDifference = 0;
    for (let j = 0; j < size; j++) {
      offset[j] = theta[j] - high[j] - low[j];
      distanceDifference += columnScales[j] * (Math.abs(offset[j]) - Math.abs(theta[j]));
      gradient[j] = 0;
    }
    const fromZero = distanceDifference > 0;
    if (fromZero) for (let j = 0; j < size; j++) offset[j] = theta[j];
    let squares = 0;
    for (let i = 0, row = 0; i < size; i++, row += size) {
      let residual = fromZero ? -projectedOptimum[i] : 0;
      for (let j = i; j < size; j++) residual += root[row + j] * offset[j];
      squares += residual * residual;
      for (let j = i; j < size; j++) gradient[j] += root[row + j] * residual;
    }
    return minCost + squares / 2;
  }

  return {
    isQuadratic: true,
    evaluationFlopCount: size * size,
    nullCost: (recipe.spec.intercept ? sums.response.centred : sums.response.squares) / (2 * rowCount),
    evaluateInto,
    async evaluate(theta) {
      const gradient = new Float64Array(size);
      return { theta, cost: evaluateInto(theta, gradient), gradient };
    },
    computeHessian: async () => computeHessian(),
    computeNewtonStep: async ({ theta }) => theta.map((value, j) => value - high[j] - low[j]),
  };
}
