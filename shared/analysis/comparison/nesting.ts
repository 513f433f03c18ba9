import { isDeepEqual } from '../../base/deep-equal';
import type { TaskContext } from '../../base/task-context';
import type { BestFit } from '../../estimators/best-fit';
import { evaluateModel } from '../../estimators/fitted-model/evaluate';
import type { Design } from '../../model/design';
import { type LeastSquares, solveLeastSquares } from '../../model/least-squares';
import type { ModelInfo } from '../../model/model-info';
import type { ModelSpec } from '../../model/model-spec';
import { getLink } from '../../families/registry';
import { createRandomIntegers } from '../../numeric/random';

export interface FittedDesign {
  design: Design;
  fit: BestFit;
}

/** The residual sum of squares, relative to the total, below which a vector lies in a column space. */
const SPAN_TOLERANCE = 1e-19;

/** Everything that determines the likelihood, apart from the linear predictor's terms. */
const getLikelihoodSettings = (spec: ModelSpec): object => ({
  ...spec,
  link: getLink(spec).name,
  ...{ predictors: null, degree: null, terms: null, offset: null, intercept: null, equation: null },
  ...{ swapClasses: null, ridgeOnScaled: null },
});

export const hasSameLikelihood = (a: ModelSpec, b: ModelSpec): boolean =>
  isDeepEqual(getLikelihoodSettings(a), getLikelihoodSettings(b));

/** The same terms, as a model with one linear predictor and a quadratic loss. */
const toLinearRecipe = (recipe: ModelInfo): ModelInfo => ({
  ...recipe,
  classLevels: undefined,
  spec: { ...recipe.spec, family: 'linear', link: undefined },
});

/** Whether `smaller` is the equation of `larger` with more of its parameters held fixed. */
function restrictsEquation({ equation: larger }: ModelSpec, { equation: smaller }: ModelSpec): boolean {
  if (!larger || larger.text !== smaller?.text) return false;
  return larger.parameters.every(
    ({ name, start, fixed }) =>
      !fixed ||
      smaller.parameters.some((other) => other.name === name && other.fixed && other.start === start),
  );
}

/** Regresses the linear predictor of `smaller` at `coefficients`, in its basis, on the terms of `larger`. */
export async function regressLinearPredictor(
  larger: Design,
  { design: smaller, fit }: FittedDesign,
  coefficients: number[],
  context: TaskContext,
): Promise<LeastSquares> {
  const model = { ...fit, recipe: toLinearRecipe(smaller.recipe), basis: { ...fit.basis, coefficients } };
  const { linearPredictor: values } = await evaluateModel(model, smaller.table, context);
  const source = { ...larger.source, outcome: { values, weights: null, trials: null } };
  return solveLeastSquares({ recipe: larger.recipe, frame: larger.frame, source }, context);
}

/**
 * Whether `larger` can reproduce every linear predictor of `smaller` on their rows, whatever the terms are called: x
 * is nested in ns(x, 3), for example. It regresses a random linear predictor of one on the terms of the other.
 */
export async function spansPredictors(
  { design: larger }: FittedDesign,
  { design: smaller, fit }: FittedDesign,
  context: TaskContext,
): Promise<boolean> {
  if (larger.equation ?? smaller.equation) return restrictsEquation(larger.recipe.spec, smaller.recipe.spec);
  const random = createRandomIntegers(1);
  const { products, totalWeight } = smaller.sums;
  const { termCount } = smaller.source;
  const coefficients = smaller.recipe.terms.map(
    (_, term) => (1 + random(2 ** 30) / 2 ** 30) / Math.sqrt(products[term * (termCount + 1)] / totalWeight),
  );
  const solution = await regressLinearPredictor(larger, { design: smaller, fit }, coefficients, context);
  return solution.fit.residual.high <= SPAN_TOLERANCE * termCount * larger.rowCount;
}
