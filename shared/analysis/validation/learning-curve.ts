import { formatQuantity } from '../../base/format';
import type { TaskContext } from '../../base/task-context';
import type { Design } from '../../model/design';
import { createRandomIntegers } from '../../numeric/random';
import { hasQuadraticPenalty } from '../../penalties/registry';
import { type CostCurve, createCurvePoint, createSplitsWithinBudget } from './cost-curve';
import { createStepContext, ModelScorer } from './model-scorer';
import { partitionRows, type SplitPopulation, type ValidationPlan } from './splits';

const LEARNING_POINT_COUNT = 10;
/** Fewer points show no trend. */
const MIN_LEARNING_POINTS = 4;

/** Training and held-out cost over the training set size. The training sets are nested. */
export async function computeLearningCurve(
  { table, recipe }: Design,
  population: SplitPopulation,
  plan: ValidationPlan,
  context: TaskContext,
): Promise<CostCurve> {
  const random = createRandomIntegers(plan.seed);
  const termCount = recipe.terms.length;
  const { splits, sampleSize } = await createSplitsWithinBudget(
    population,
    plan,
    'rows',
    termCount,
    random,
    context,
  );
  const maxSize = Math.min(...splits.map(({ training }) => training.length));
  // With few rows per term, two classes are nearly always separated.
  const minOverlapSize = population.strata ? Math.min(8 * termCount, maxSize / 2) : 0;
  // Ridge fits any number of rows. Otherwise the minimum size is that of the interpolating fit.
  const isRidge = hasQuadraticPenalty(recipe.spec);
  const minSize = isRidge ? 2 : Math.max(2, termCount);
  const preferredSize = Math.round(Math.max(termCount + 2, minOverlapSize, maxSize / 100));
  const firstSize = Math.min(
    maxSize,
    maxSize - preferredSize < LEARNING_POINT_COUNT ? minSize : preferredSize,
  );
  const getSizeAtStep = (step: number): number =>
    Math.round(firstSize * (maxSize / firstSize) ** (step / (LEARNING_POINT_COUNT - 1)));
  const sizes = [...new Set(Array.from({ length: LEARNING_POINT_COUNT }, (_, step) => getSizeAtStep(step)))];

  const scorers = sizes.map(() => new ModelScorer(table, recipe.spec));
  for (const [splitIndex, split] of splits.entries()) {
    const { training } = split;
    const partition = await partitionRows(
      { ...population, rows: training },
      [...sizes, training.length],
      random,
      context,
    );
    for (const [index, scorer] of scorers.entries()) {
      const step = createStepContext(
        context,
        'Drawing the learning curve',
        (splitIndex + index / sizes.length) / splits.length,
      );
      await scorer.scoreSplit(
        { ...split, training: await partition.selectRows((group) => group <= index) },
        step,
      );
    }
  }
  const points = sizes.map((size, index) => createCurvePoint(size, scorers[index]));
  if (points.filter(({ heldOut }) => Number.isFinite(heldOut)).length >= MIN_LEARNING_POINTS)
    return { points, sampleSize };
  const cause = points.some(({ isSeparated }) => isSeparated)
    ? 'the smaller training sets are separated'
    : `${formatQuantity(maxSize, 'training row')} leave too few smaller sets that can fit ${formatQuantity(termCount, 'term')}`;
  const advice = isRidge ? 'more rows' : 'more rows, fewer terms or ridge';
  return {
    points: [],
    sampleSize: null,
    emptyReason: `There is no learning curve: ${cause}. It needs ${advice}.`,
  };
}
