import type { TaskContext } from '../../base/task-context';
import {
  createNullCoefficients,
  createPenaltyPath,
  listLassoValues,
  listLogSpacedValues,
} from '../../estimators/lasso/penalty-path';
import type { Design } from '../../model/design';
import { createParameterLayout, listParameters } from '../../model/parameter-layout';
import { computePenaltyScales, createSmoothLoss } from '../../objective/smooth-loss';
import { hasL1Penalty } from '../../penalties/registry';
import { isLeastSquares } from '../../families/registry';

/** Each penalised θⱼ as a function of λ. */
export interface CoefficientPaths {
  variable: 'lasso' | 'ridge';
  /** λ, descending. */
  values: number[];
  /** Whether θ belongs to the scaled terms. It is the θ that is penalised. */
  isScaled: boolean;
  paths: { label: string; theta: number[] }[];
  /** Whether the model is too large to fit at enough values. */
  isTooLarge?: boolean;
}

/** Paths are drawn unasked, so their multiplications are limited to a few seconds' worth. */
const FLOP_BUDGET = 2e10;
const MIN_VALUE_COUNT = 10;

/** A fit factorises once and, unless it is least squares, sums about three Hessians. */
function countAffordableFits({ recipe, rowCount }: Design): number {
  const { size } = createParameterLayout(recipe);
  const passFlops = isLeastSquares(recipe.spec) ? 0 : 3 * rowCount * (size ** 2 / 2 + 200);
  return Math.floor(FLOP_BUDGET / (passFlops + size ** 3));
}

/** From where ridge outweighs the most curved term's loss a hundredfold. */
async function listRidgeValues(design: Design, context: TaskContext): Promise<number[]> {
  const { hessian } = await createSmoothLoss(design).expand(
    createNullCoefficients(design),
    context,
    'expected',
  );
  const scales = computePenaltyScales(design);
  const curvatures = [...scales].flatMap((scale, j) =>
    scale > 0 ? hessian![j * (scales.length + 1)] / scale ** 2 : [],
  );
  const top = 100 * Math.max(...curvatures);
  if (!(top > 0)) return [];
  const bottom = Math.min(1e-4 * Math.min(...curvatures), design.recipe.spec.ridge / 3);
  const decadeCount = Math.min(20, Math.log10(top / bottom));
  return listLogSpacedValues(top, decadeCount, Math.ceil((scales.length > 100 ? 20 : 60) / decadeCount));
}

/** Over the lasso's λ if the model has the lasso, at its ridge; otherwise over the λ of ridge. */
export async function computeCoefficientPaths(
  design: Design,
  context: TaskContext,
): Promise<CoefficientPaths> {
  const { spec } = design.recipe;
  const variable = hasL1Penalty(spec) ? 'lasso' : 'ridge';
  const maxCount = countAffordableFits(design);
  if (maxCount < MIN_VALUE_COUNT)
    return { variable, values: [], isScaled: spec.ridgeOnScaled, paths: [], isTooLarge: true };
  const allValues = await (variable === 'lasso' ? listLassoValues : listRidgeValues)(design, context);
  const candidates = allValues.filter((_, index) => index % Math.ceil(allValues.length / maxCount) === 0);
  const path = await createPenaltyPath(design, context);
  const fits: Float64Array[] = [];
  for (const value of candidates) {
    const checkpoint = (): Promise<void> =>
      context.checkpoint('Following the coefficients', fits.length / candidates.length);
    await checkpoint();
    const { isConverged, point } = await path.fit(
      { ridge: spec.ridge, [variable]: value },
      { threads: context.threads, checkpoint },
    );
    if (!isConverged) break;
    fits.push(point.coefficients);
  }
  return {
    variable,
    values: candidates.slice(0, fits.length),
    isScaled: spec.ridgeOnScaled,
    paths: listParameters(design.recipe).flatMap(({ label, isPenalised }, j) =>
      isPenalised ? { label, theta: fits.map((coefficients) => coefficients[j] * path.scales[j]) } : [],
    ),
  };
}
