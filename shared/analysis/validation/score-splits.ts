import { forEachSlice } from '../../base/for-each-slice';
import { formatCount } from '../../base/format';
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { hasFittedState } from '../../design/fit-basis';
import type { BestFit } from '../../estimators/best-fit';
import { evaluateModel } from '../../estimators/fitted-model/evaluate';
import { isLeastSquares } from '../../families/registry';
import type { Design } from '../../model/design';
import { createRandomIntegers } from '../../numeric/random';
import { getPenalty } from '../../penalties/registry';
import { MAX_LEVERAGE } from '../inference/robust-errors';
import { createFoldFitter } from './likelihood-folds';
import { createStepContext, ModelScorer } from './model-scorer';
import { generateSplits, getSplitLayout, type SplitPopulation, type ValidationPlan } from './splits';

/** The limit on the number of refits. */
const MAX_SPLITS = 10_000;

/** A basis learns its knots or breaks from the training rows, and an aggregate its value, so each needs a refit. */
const hasClosedForm = ({ recipe, basis }: BestFit): boolean =>
  isLeastSquares(recipe.spec) &&
  !recipe.spec.equation &&
  !getPenalty(recipe.spec) &&
  !hasFittedState(recipe) &&
  basis.whitening !== null;

/** Without row i, least squares misses it by eᵢ / (1 − hᵢ), and its sum of squares falls by wᵢeᵢ² / (1 − hᵢ). */
async function scoreByLeverages(
  { table, rows, rowCount, sums }: Design,
  fit: BestFit,
  context: TaskContext,
): Promise<ModelScorer> {
  const scorer = new ModelScorer(table, fit.recipe.spec);
  const { training, heldOut } = scorer;
  const evaluation = await evaluateModel(fit, table, context, { rows, response: true, variance: true });
  const { linearPredictor, variance, response, weights } = evaluation;
  await forEachSlice(rowCount, context, 'Validating the model', (start, end) => {
    for (let i = start; i < end; i++) {
      const weight = weights ? weights[i] : 1;
      const leverage = weight * variance![i];
      const isScored = leverage <= MAX_LEVERAGE;
      const fall = isScored ? (weight * (response![i] - linearPredictor[i]) ** 2) / (1 - leverage) : 0;
      training.loss += Math.max(0, fit.deviance - fall) / 2;
      training.weight += sums.totalWeight - weight;
      if (isScored) {
        heldOut.loss += fall / (1 - leverage) / 2;
        heldOut.weight += weight;
      } else heldOut.unscoredCount++;
    }
  });
  return scorer;
}

/** Scores the model of `design`, whose rows are those of `population`, on every split of `plan`. */
export async function scoreSplits(
  design: Design,
  fit: BestFit,
  population: SplitPopulation,
  plan: ValidationPlan,
  context: TaskContext,
): Promise<ModelScorer> {
  const { splitCount } = getSplitLayout(plan, design.rowCount);
  if (splitCount === design.rowCount && hasClosedForm(fit)) return scoreByLeverages(design, fit, context);
  if (splitCount > MAX_SPLITS) {
    const message = `This would refit the model ${formatCount(splitCount)} times, and the limit is ${formatCount(MAX_SPLITS)}. With so many rows, 10 folds give much the same answer.`;
    throw new InputError('too-many-folds', message);
  }
  const scorer = new ModelScorer(design.table, fit.recipe.spec, design, createFoldFitter(design, fit));
  const buffer = new Int32Array(context.threads.allocate(4 * design.rowCount));
  let splitIndex = 0;
  for await (const split of generateSplits(
    population,
    plan,
    createRandomIntegers(plan.seed),
    context,
    buffer,
  )) {
    await scorer.scoreSplit(
      split,
      createStepContext(context, 'Validating the model', splitIndex++ / splitCount),
    );
    if (scorer.failure) break;
  }
  return scorer;
}
