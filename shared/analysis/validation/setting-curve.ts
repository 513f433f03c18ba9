import { limits } from '../../base/limits';
import type { TaskContext } from '../../base/task-context';
import { countMonomials } from '../../formula/polynomial';
import { hasDegree } from '../../formula/term-list';
import type { Design } from '../../model/design';
import type { ModelInfo } from '../../model/model-info';
import type { ModelSpec } from '../../model/model-spec';
import { createRandomIntegers } from '../../numeric/random';
import { type CostCurve, createCurvePoint, createSplitsWithinBudget, type CurvePoint } from './cost-curve';
import { createStepContext, ModelScorer } from './model-scorer';
import type { SplitPopulation, ValidationPlan } from './splits';

const RIDGE_GRID = [0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000];
const MAX_DEGREE = 10;
/** Degrees past the second are tried up to this many terms. */
const MAX_TERMS = 100;

/** Only the monomials of the numeric variables depend on the degree. */
function countTermsAtDegree({ variables, terms, redundantTerms, spec }: ModelInfo, degree: number): number {
  const numericCount = variables.filter(({ kind }) => kind !== 'category').length;
  const addedCount = countMonomials(numericCount, degree) - countMonomials(numericCount, spec.degree);
  return terms.length + redundantTerms.length + addedCount;
}

function listCandidateDegrees(recipe: ModelInfo): number[] {
  if (!hasDegree(recipe.spec) || countTermsAtDegree(recipe, 2) === countTermsAtDegree(recipe, 1))
    return [recipe.spec.degree];
  return Array.from({ length: Math.max(MAX_DEGREE, recipe.spec.degree) }, (_, i) => i + 1).filter(
    (degree) =>
      degree <= recipe.spec.degree ||
      countTermsAtDegree(recipe, degree) <= (degree === 2 ? limits.terms : MAX_TERMS),
  );
}

/** The model change that sets the degree or λ to `value`. A term list has degree 1, and ridge excludes Firth's method. */
export function createSettingChange(variable: 'degree' | 'ridge', value: number): Partial<ModelSpec> {
  return variable === 'degree'
    ? { degree: value, ...(value > 1 && { terms: undefined }) }
    : { ridge: value, ...(value > 0 && { firth: false }) };
}

/** Training and held-out cost over the degree or over λ. Every value uses the same splits. */
export async function computeSettingCurve(
  { table, recipe }: Design,
  population: SplitPopulation,
  plan: ValidationPlan,
  variable: 'degree' | 'ridge',
  context: TaskContext,
): Promise<CostCurve> {
  const { spec } = recipe;
  const values =
    variable === 'degree'
      ? listCandidateDegrees(recipe)
      : [...new Set([...RIDGE_GRID, spec.ridge])].sort((a, b) => a - b);
  const termCount = countTermsAtDegree(recipe, variable === 'degree' ? values.at(-1)! : spec.degree);
  const { splits, sampleSize } = await createSplitsWithinBudget(
    population,
    plan,
    variable,
    termCount,
    createRandomIntegers(plan.seed),
    context,
  );

  const scorers: ModelScorer[] = [];
  for (const value of values) {
    const scorer = new ModelScorer(table, { ...spec, ...createSettingChange(variable, value) });
    const step = createStepContext(
      context,
      variable === 'degree' ? 'Trying each degree' : 'Trying each λ',
      scorers.length / values.length,
    );
    for (const split of splits) await scorer.scoreSplit(split, step);
    scorers.push(scorer);
    // A failure from too few rows or from separation recurs at every higher degree.
    if (variable === 'degree' && scorer.failure) break;
  }
  // Costs are comparable only over the same rows, so a setting with more separated rows is not scored.
  const minSeparatedCount = Math.min(
    ...scorers.filter(({ isScored }) => isScored).map((scorer) => scorer.separatedRowCount),
  );
  const points = scorers.map((scorer, index) =>
    scorer.isScored && scorer.separatedRowCount > minSeparatedCount
      ? { value: values[index], training: NaN, heldOut: NaN, isSeparated: true }
      : createCurvePoint(values[index], scorer),
  );
  return { points, sampleSize };
}

/** The minimum relative decrease in held-out cost that justifies a higher degree or a penalty. */
const MIN_RELATIVE_GAIN = 0.005;

/** The first point whose held-out cost is within tolerance of the minimum. The absolute tolerance is for exact fits. */
export function findBestCurvePoint({ points }: CostCurve): CurvePoint | undefined {
  const costs = points.map(({ heldOut }) => heldOut).filter(Number.isFinite);
  const [minCost, maxCost] = [Math.min(...costs), Math.max(...costs)];
  return points.find(
    ({ heldOut }) =>
      heldOut <= minCost + Math.max(MIN_RELATIVE_GAIN * minCost, Math.min(1e-24, 1e-9 * maxCost)),
  );
}
