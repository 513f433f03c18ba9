import type { TaskContext } from '../base/task-context';
import { getBlockRowCount } from '../design/blocks/block';
import type { Design } from '../model/design';
import type { Coordinates } from './coordinates';
import { prepareGradientPass } from './gradient-pass';
import {
  addQuadraticPenalty,
  evaluateLikelihood,
  createLikelihood,
  readTotals,
  type LossEvaluation,
  getLikelihoodPass,
} from './likelihood';
import { LOSS_FLOP_COUNT } from './likelihood-pass';
import { computeConjugateGradientStep } from './multiclass/conjugate-gradient-step';
import { computeNullLoss } from './null-model';
import { type FamilyCost, MAX_DENSE_PARAMETERS } from './objective';

export async function createLikelihoodCost(
  design: Design,
  coordinates: Coordinates,
  context: TaskContext,
): Promise<FamilyCost> {
  const { source, rowCount } = design;
  const { size } = coordinates;
  const likelihood = createLikelihood(design);
  const { spec, penalties, informationPart } = likelihood;
  const evaluateAt = (
    theta: Float64Array,
    order: 'gradient' | 'hessian',
    context: TaskContext,
  ): Promise<LossEvaluation> => evaluateLikelihood(likelihood, coordinates.toBasis(theta), order, context);

  const sumGradient = prepareGradientPass(source, spec);
  const slope = new Float64Array(size);

  /** Returns J from the totals of a pass at `coefficients`, and writes ∇J. */
  function readCost(totals: Float64Array, coefficients: Float64Array, gradient: Float64Array): number {
    const loss = readTotals(totals, slope) + addQuadraticPenalty(penalties, coefficients, slope);
    coordinates.pullBack(slope, 1 / rowCount, gradient);
    return loss / rowCount;
  }

  /** For a design of one block, which stays loaded. */
  function prepareEvaluateInto(): FamilyCost['evaluateInto'] {
    if (informationPart || rowCount > getBlockRowCount(source)) return undefined;
    const coefficients = new Float64Array(size);
    const sumRows = getLikelihoodPass(spec).prepare({ source, spec, coefficients, slices: 0 });
    return (theta, gradient) => {
      coordinates.toBasis(theta, coefficients);
      return readCost(sumRows(0, rowCount), coefficients, gradient);
    };
  }

  const nullLoss = await computeNullLoss(design, context);
  return {
    isQuadratic: false,
    evaluationFlopCount: rowCount * (size + LOSS_FLOP_COUNT / 2),
    // Without an intercept, the null model may lie outside the link's domain.
    nullCost: Number.isFinite(nullLoss) ? nullLoss / rowCount : 0,
    evaluateInto: prepareEvaluateInto(),
    async evaluate(theta, context) {
      if (!informationPart) {
        const [coefficients, gradient] = [coordinates.toBasis(theta), new Float64Array(size)];
        return {
          theta,
          gradient,
          cost: readCost(await sumGradient(coefficients, context), coefficients, gradient),
        };
      }
      const { loss, gradient } = await evaluateAt(theta, 'gradient', context);
      return { theta, cost: loss / rowCount, gradient: coordinates.pullBack(gradient, 1 / rowCount) };
    },
    async computeHessian(theta, context) {
      const { hessian } = await evaluateAt(theta, 'hessian', context);
      return coordinates.pullBackMatrix(hessian!.matrix.high, 1 / rowCount);
    },
    async computeNewtonStep({ theta }, context) {
      if (design.recipe.classLevels && size > MAX_DENSE_PARAMETERS) {
        const step = await computeConjugateGradientStep(design, coordinates.toBasis(theta), context);
        return step && coordinates.fromBasis(step);
      }
      const { hessian, gradient } = await evaluateAt(theta, 'hessian', context);
      const { factor } = hessian!;
      return factor.kept.length === size ? coordinates.fromBasis(factor.solve(gradient)) : null;
    },
  };
}
