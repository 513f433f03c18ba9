import type { Design } from '../model/design';
import { computeL1Norm } from '../numeric/l1-norm';
import { L1QuadraticSolver } from '../numeric/l1-quadratic';
import { addScaled } from '../numeric/vectors';
import type { Coordinates } from './coordinates';
import { addQuadraticPenalty } from './likelihood';
import type { FamilyCost } from './objective';
import { addDiagonal, computePenaltyScales, createPenaltyWeights, createSmoothLoss } from './smooth-loss';

/**
 * Adds the lasso to a smooth cost. The gradient stays that of the smooth part, and the Newton step becomes the proximal
 * Newton step, which is 0 exactly where the KKT conditions hold.
 */
export function addL1Penalty(smoothCost: FamilyCost, design: Design, coordinates: Coordinates): FamilyCost {
  const { rowCount, recipe, sums } = design;
  const { size } = coordinates;
  const { quadratic, absolute } = createPenaltyWeights(computePenaltyScales(design), recipe.spec);
  // A penalised βⱼ is a multiple of θⱼ alone.
  const multiples = coordinates.toBasis(new Float64Array(size).fill(1));
  const l1Weights = absolute.map((weight, j) => weight && (weight * multiples[j]) / rowCount);
  const loss = createSmoothLoss(design);
  const stabilisers = sums.stabilisers.map((weight, j) => (-weight * multiples[j] ** 2) / rowCount);

  /** The quadratic cost comes from the design's factor, whose stabilisers are no part of the model. */
  const completeCost = (theta: Float64Array, gradient: Float64Array): number =>
    computeL1Norm(theta, l1Weights) +
    (smoothCost.isQuadratic ? addQuadraticPenalty(stabilisers, theta, gradient) : 0);
  const { evaluateInto } = smoothCost;
  return {
    ...smoothCost,
    l1Weights,
    hasL1Penalty: true,
    evaluateInto:
      evaluateInto && ((theta, gradient) => evaluateInto(theta, gradient) + completeCost(theta, gradient)),
    async evaluate(theta, context) {
      const point = await smoothCost.evaluate(theta, context);
      return { ...point, cost: point.cost + completeCost(theta, point.gradient) };
    },
    async computeNewtonStep({ theta }, context) {
      const start = coordinates.toBasis(theta);
      const { gradient, hessian } = await loss.expand(start, context, 'observed');
      addQuadraticPenalty(quadratic, start, gradient);
      const target = await new L1QuadraticSolver(addDiagonal(hessian!, quadratic), size).solve(
        start,
        gradient,
        absolute,
        context,
      );
      return (
        target &&
        coordinates
          .fromBasis(addScaled(start, -1, target))
          .map((step, j) => (absolute[j] > 0 && target[j] === 0 ? theta[j] : step))
      );
    },
  };
}
