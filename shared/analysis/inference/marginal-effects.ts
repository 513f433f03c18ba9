/** Average marginal effects on the mean response, with standard errors by the delta method. */
import type { TaskContext } from '../../base/task-context';
import { findColumn, formatColumnValue, listDistinctValues } from '../../design/columns';
import { listInputs } from '../../design/design-info';
import type { BestFit } from '../../estimators/best-fit';
import { computeCombinationError, type CovarianceFactor } from '../../estimators/covariance-factor';
import type { Design } from '../../model/design';
import { averageChanges, type PredictorChange } from './average-changes';
import { createDerivedEstimate, createMissingEstimate, type DerivedEstimate } from './derived-estimate';
import { createMeanFunction } from './mean-function';

/** Of a central difference, as a fraction of the predictor's range or of its distance from 0, where `log` ends. */
const RELATIVE_STEP = 1e-6;

function listChanges({ recipe, table, rows }: Design, variable: number): PredictorChange[] {
  const { column: name, levels, range } = recipe.variables[variable];
  const createJump = (from: number, to: number, format: (value: number) => string): PredictorChange => ({
    name: `${name}: ${format(from)} → ${format(to)}`,
    variable,
    getEnds: () => [from, to],
    isSlope: false,
  });
  if (levels) return levels.slice(1).map((_, index) => createJump(0, index + 1, (level) => levels[level]));
  const column = findColumn(table, name);
  const { minimum, maximum } = range!;
  if (listDistinctValues(column, rows, 3).length === 2)
    return [createJump(minimum, maximum, (value) => formatColumnValue(column, value))];
  const getEnds = (value: number): [number, number] => {
    const step = Math.max(
      RELATIVE_STEP * Math.min(maximum - minimum, minimum > 0 ? value : Infinity),
      4 * Number.EPSILON * Math.abs(value),
    );
    return [value - step, value + step];
  };
  return [{ name, variable, getEnds, isSlope: true }];
}

/** Why a change of the predictor at `variable` has no average effect; null where it has one. */
function findObstacle({ recipe }: BestFit, { variable, isSlope }: PredictorChange): string | null {
  const isInDependency = recipe.redundantTerms.some(({ factors, dependency }) => {
    const involved = [...factors, ...(dependency?.terms ?? []).flatMap((term) => recipe.terms[term].factors)];
    return listInputs(
      recipe,
      involved.map((factor) => factor.variable),
    ).includes(variable);
  });
  if (isInDependency) return 'redundant terms leave it undetermined';
  const isStepped = recipe.derivedVariables?.some(
    ({ levels, inputs }) => levels && inputs.includes(variable),
  );
  return isSlope && isStepped ? 'it enters the model in steps, so it has no slope' : null;
}

/** A slope for each numeric predictor, and a difference for each level or for a predictor of two values. */
export async function computeMarginalEffects(
  design: Design,
  fit: BestFit,
  covariance: CovarianceFactor | null,
  context: TaskContext,
): Promise<DerivedEstimate[]> {
  const { recipe } = fit;
  const inputs = listInputs(
    recipe,
    [...recipe.terms, ...recipe.redundantTerms].flatMap(({ factors }) =>
      factors.map(({ variable }) => variable),
    ),
  );
  const changes = inputs.flatMap((variable) => listChanges(design, variable));
  const { names } = createMeanFunction(recipe);
  const estimable = changes.filter((change) => !findObstacle(fit, change));
  const averages = await averageChanges(design, fit, estimable, context);
  return changes.flatMap((change) => {
    const means = averages[estimable.indexOf(change)];
    if (!means?.every(({ estimate }) => Number.isFinite(estimate)))
      return createMissingEstimate(
        change.name,
        findObstacle(fit, change) ?? 'the model is undefined just beside some row',
      );
    return means.map(({ estimate, gradient }, mean) => {
      const name = names[mean] === null ? change.name : `${change.name}, on P(${names[mean]})`;
      return createDerivedEstimate(
        fit,
        name,
        estimate,
        covariance && computeCombinationError(covariance, gradient),
      );
    });
  });
}
