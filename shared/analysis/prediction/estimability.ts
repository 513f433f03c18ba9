/**
 * A redundant term equals a combination of the others in every training row. A case that breaks that identity
 * lies outside the row space of the design, so its prediction would depend on which term happened to be dropped.
 */
import type { FittedModel } from '../../estimators/best-fit';
import { type Evaluation, evaluateColumns } from '../../estimators/fitted-model/evaluate';
import type { ModelInfo, RedundantTerm, ModelVariable } from '../../model/model-info';
import { transformsByName } from '../../formula/transforms';
import { createRandomIntegers } from '../../numeric/random';
import { listInputs } from '../../design/design-info';

/** The identities among one set of variables. */
export interface Constraint {
  variables: number[];
  /** Its linear predictor is the residual of the identities, and its variance the sum of their squared summands. */
  model: FittedModel;
}

const TOLERANCE = 1e-8;
/** A smaller coefficient of the basis is rounding error. */
const MIN_COEFFICIENT = 1e-13;

/** The indices of the variables in a redundant term's identity, ascending. */
function listDependentVariables(recipe: ModelInfo, { factors, dependency }: RedundantTerm): number[] {
  const { terms } = recipe;
  const allFactors = [...factors, ...(dependency?.terms ?? []).flatMap((term) => terms[term].factors)];
  return listInputs(
    recipe,
    allFactors.map(({ variable }) => variable),
  );
}

/** Sums the identities with seeded random weights, so that one pass over the rows tests them all. */
function combineIdentities(model: FittedModel, group: RedundantTerm[], seed: number): FittedModel {
  const { recipe, basis } = model;
  const random = createRandomIntegers(seed);
  const weights = group.map(() => 1 + random(2 ** 30) / 2 ** 30);
  const summands = [
    ...recipe.terms.map((term, index) => ({
      term,
      coefficient: group.reduce(
        (sum, { dependency }, k) => sum + weights[k] * (dependency!.coefficients[index] ?? 0),
        0,
      ),
    })),
    ...group.map((term, k) => ({ term, coefficient: -weights[k] })),
  ].filter(({ term, coefficient }) => term.factors.length === 0 || Math.abs(coefficient) > MIN_COEFFICIENT);
  const coefficients = summands.map(({ coefficient }) => coefficient);
  const whitening = coefficients.map((coefficient, index) => [...Array<number>(index).fill(0), coefficient]);
  return {
    ...model,
    recipe: { ...recipe, classLevels: undefined, offset: undefined, terms: summands.map(({ term }) => term) },
    basis: { ...basis, coefficients, whitening },
  };
}

/** In the order of the terms, so lower degrees come first. */
export function listConstraints(model: FittedModel, seed = 1): Constraint[] {
  const { recipe } = model;
  const groups = new Map<string, RedundantTerm[]>();
  for (const term of recipe.redundantTerms.filter(({ dependency }) => dependency)) {
    const degree = term.factors.reduce((sum, factor) => sum + ('power' in factor ? factor.power : 1), 0);
    const key = `${degree}:${listDependentVariables(recipe, term).join()}`;
    groups.set(key, [...(groups.get(key) ?? []), term]);
  }
  return [...groups.values()].map((group) => ({
    variables: listDependentVariables(recipe, group[0]),
    model: combineIdentities(model, group, seed),
  }));
}

/** Takes the evaluation of a constraint's model, with its variance. */
export const isViolated = ({ linearPredictor, variance }: Evaluation, row: number): boolean =>
  Math.abs(linearPredictor[row]) > TOLERANCE * (1 + Math.sqrt(variance![row]));

function evaluateAlong(
  { model }: Constraint,
  values: number[],
  variedIndex: number,
  xs: number[],
): Evaluation {
  const columns = values.map((value, index) =>
    Float64Array.from(xs, (x) => (index === variedIndex ? x : value)),
  );
  return evaluateColumns(model, columns, { variance: true });
}

/** For each of `xs`, whether the case `values` is estimable with variable `along` set to it. */
export function checkEstimableAlong(
  constraints: Constraint[],
  values: number[],
  variedIndex: number,
  xs: number[],
): boolean[] {
  const evaluations = constraints
    .filter(({ variables }) => variables.includes(variedIndex))
    .map((constraint) => evaluateAlong(constraint, values, variedIndex, xs));
  return xs.map((_, row) => !evaluations.some((evaluation) => isViolated(evaluation, row)));
}

/** Every level, or else the secant root of the constraint and the two ends of the range. */
function listCandidates(constraint: Constraint, values: number[], variedIndex: number): number[] {
  const { levels, range, transform }: ModelVariable = constraint.model.recipe.variables[variedIndex];
  if (levels) return [...levels.keys()];
  const bounds = [range!.minimum, range!.maximum];
  const [first, second] = evaluateAlong(constraint, values, variedIndex, bounds).linearPredictor;
  const { apply, invert } = transform ? transformsByName[transform] : { apply: Number, invert: Number };
  const root = invert((apply(bounds[0]) * second - apply(bounds[1]) * first) / (second - first));
  return [Number(root.toPrecision(10)), root, ...bounds].filter(Number.isFinite);
}

/** Changes one variable that is not `fixed` for each constraint. Null where a constraint remains violated. */
function searchGreedily(constraints: Constraint[], start: number[], fixed: boolean[]): number[] | null {
  const values = [...start];
  constraints.forEach((constraint, index) => {
    for (const variedIndex of constraint.variables.filter((variable) => !fixed[variable]).reverse()) {
      const candidates = [values[variedIndex], ...listCandidates(constraint, values, variedIndex)];
      const candidateIndex = checkEstimableAlong(
        constraints.slice(0, index + 1),
        values,
        variedIndex,
        candidates,
      ).indexOf(true);
      if (candidateIndex < 0) continue;
      values[variedIndex] = candidates[candidateIndex];
      break;
    }
  });
  return constraints.some((constraint) => isViolated(evaluateAlong(constraint, values, 0, [values[0]]), 0))
    ? null
    : values;
}

/** An estimable case that keeps the `fixed` values of `start`, if the search finds one; else `start`. */
export function findEstimableCase(model: FittedModel, start: number[], fixed: boolean[]): number[] {
  // The seed differs from the default, so a root of this weighted sum that violates a single identity is still flagged.
  const constraints = listConstraints(model, 2);
  // The unrounded means satisfy every linear identity.
  const means = model.recipe.variables.map(({ range }, index) =>
    range && !fixed[index] ? range.mean : start[index],
  );
  return searchGreedily(constraints, start, fixed) ?? searchGreedily(constraints, means, fixed) ?? start;
}
