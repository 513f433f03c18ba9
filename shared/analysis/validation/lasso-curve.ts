import { ignoreInputError } from '../../base/ignore-input-error';
import type { TaskContext } from '../../base/task-context';
import { createPenaltyPath, listLassoValues } from '../../estimators/lasso/penalty-path';
import { buildDesign } from '../../model/build-design';
import type { Design } from '../../model/design';
import { createRandomIntegers } from '../../numeric/random';
import type { CostCurve, CurvePoint } from './cost-curve';
import { createFoldScorer, type FoldScorer, type RowScore } from './fold-products';
import { createStepContext, ScoreAccumulator } from './model-scorer';
import {
  generateSplits,
  getSplitLayout,
  type SplitPopulation,
  type TrainingSplit,
  type ValidationPlan,
} from './splits';

/** Any family, by a design of the training rows alone. Null where they cannot be fitted. */
async function createRowScorer(
  { table, recipe }: Design,
  split: TrainingSplit,
  context: TaskContext,
): Promise<FoldScorer | null> {
  const built = await ignoreInputError(buildDesign(table, recipe.spec, context, split.training));
  if (!built) return null;
  // Every fold keeps the family's shape, so that their costs compare.
  const design = { ...built, recipe: { ...built.recipe, spec: recipe.spec } };
  const path = await createPenaltyPath(design, context);
  return async (strengths, context) => {
    const { isConverged, point } = await path.fit(strengths, context);
    if (!isConverged) return null;
    const coefficients = [...point.coefficients];
    const basis = { ...design.frame, coefficients, whitening: null };
    const model = {
      recipe: design.recipe,
      basis,
      theta: coefficients,
      dispersion: null,
      residualDegreesOfFreedom: 0,
    };
    const heldOut = new ScoreAccumulator();
    await heldOut.addRows(model, split.heldOutTable ?? table, split.heldOut, context);
    return { training: { loss: point.loss, weight: design.sums.totalWeight }, heldOut };
  };
}

const sumOver = (scores: RowScore[], getValue: (score: RowScore) => number): number =>
  scores.reduce((sum, score) => sum + getValue(score), 0);

const computeMeanCost = (scores: RowScore[]): number =>
  sumOver(scores, ({ loss }) => loss) / sumOver(scores, ({ weight }) => weight);

/** The standard error of the mean of the folds' costs, as in glmnet's `cv.glmnet`. Undefined for one split. */
function computeStandardError(allScores: RowScore[]): number | undefined {
  const scores = allScores.filter(({ weight }) => weight !== 0);
  if (scores.length < 2) return undefined;
  const mean = computeMeanCost(scores);
  const squares = sumOver(scores, ({ loss, weight }) => weight * (loss / weight - mean) ** 2);
  return Math.sqrt(squares / sumOver(scores, ({ weight }) => weight) / (scores.length - 1));
}

/** Training and held-out cost over the lasso's λ, at the model's ridge. `design` must have the lasso. */
export async function computeLassoCurve(
  design: Design,
  population: SplitPopulation,
  plan: ValidationPlan,
  context: TaskContext,
): Promise<CostCurve> {
  const values = await listLassoValues(design, context);
  if (values.length === 0)
    return {
      points: [],
      sampleSize: null,
      emptyReason: 'No predictor lowers the cost, so every λ gives the same fit.',
    };
  const { ridge } = design.recipe.spec;
  const { splitCount } = getSplitLayout(plan, population.rows.length);
  const scores = values.map((): Record<'training' | 'heldOut', RowScore[]> => ({
    training: [],
    heldOut: [],
  }));
  const failure = { loss: NaN, weight: NaN };
  const buffer = new Int32Array(context.threads.allocate(4 * population.rows.length));
  let splitIndex = 0;
  for await (const split of generateSplits(
    population,
    plan,
    createRandomIntegers(plan.seed),
    context,
    buffer,
  )) {
    const createContext = (index: number): TaskContext =>
      createStepContext(context, 'Trying each λ', (splitIndex + index / values.length) / splitCount);
    const scoreByProducts = await createFoldScorer(design, split, createContext(0));
    let rowScorer: Promise<FoldScorer | null> | undefined;
    for (const [index, lasso] of values.entries()) {
      const stepContext = createContext(index);
      await stepContext.checkpoint('', null);
      const score =
        (await scoreByProducts?.({ ridge, lasso }, stepContext)) ??
        (await (
          await (rowScorer ??= createRowScorer(design, split, stepContext))
        )?.({ ridge, lasso }, stepContext));
      scores[index].training.push(score?.training ?? failure);
      scores[index].heldOut.push(score?.heldOut ?? failure);
    }
    splitIndex++;
  }
  const points = scores.map(({ training, heldOut }, index) => ({
    value: values[index],
    training: computeMeanCost(training),
    heldOut: computeMeanCost(heldOut),
    standardError: computeStandardError(heldOut),
    isSeparated: false,
  }));
  return { points: points.reverse(), sampleSize: null };
}

/** `minimum` has the least held-out cost. `oneError` is the largest λ within one standard error of it. */
export type LassoRule = 'minimum' | 'oneError';

export function selectLassoPoints({ points }: CostCurve): Partial<Record<LassoRule, CurvePoint>> {
  const minCost = Math.min(...points.map(({ heldOut }) => heldOut).filter(Number.isFinite));
  const findLargest = (margin: number): CurvePoint | undefined =>
    points.findLast(({ heldOut }) => heldOut <= minCost + margin);
  const minimum = minCost < Infinity ? findLargest(0) : undefined;
  return {
    minimum,
    oneError: minimum?.standardError === undefined ? undefined : findLargest(minimum.standardError),
  };
}
