import { overrideProgress } from '../../base/fixed-progress';
import { formatCount } from '../../base/format';
import { limits } from '../../base/limits';
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { createTermsChange } from '../../design/formula-spec';
import type { BestFit } from '../../estimators/best-fit';
import type { Design } from '../../model/design';
import type { ModelSpec } from '../../model/model-spec';
import { createParameterLayout } from '../../model/parameter-layout';
import { getPenalty } from '../../penalties/registry';
import { getResponseName } from '../inference/describe-response';
import { computeLikelihoodConstants } from '../inference/likelihood';
import { findTestObstacle, type FitScore } from './nested-test';
import { computeCriterion, searchBestSubsets, searchStepwise } from './search-terms';
import type { CriterionName, SelectionMethod } from './selection-options';
import { createTermSpace } from './subsets/term-space';

export interface SelectionStep {
  /** The names of its terms. */
  terms: string[];
  /** The term that a stepwise search added or dropped. Absent at the start, and for best subsets. */
  change?: string;
  parameterCount: number;
  deviance: number;
  criterion: number;
  model: ModelSpec;
}

export interface Selection {
  method: SelectionMethod;
  criterion: CriterionName;
  rowCount: number;
  response: string;
  /** The names of the terms that were searched. */
  candidates: string[];
  /** For best subsets, the best of each number of terms. */
  steps: SelectionStep[];
  selectedIndex: number;
  /** Where a stepwise search stopped: the best change that it declined. */
  declined?: { change: string; criterion: number };
}

const createSelectionError = (cause: string): InputError =>
  new InputError('not-selectable', `Terms cannot be selected by AIC or BIC: ${cause}.`);

/** Selects among the terms of `fit`. Every subset is fitted to the rows of `design`. */
export async function selectModel(
  design: Design,
  fit: BestFit,
  { method, criterion }: Pick<Selection, 'method' | 'criterion'>,
  context: TaskContext,
): Promise<Selection> {
  const { spec, terms: columns, redundantTerms } = fit.recipe;
  const obstacle = findTestObstacle(fit);
  // A forward search need never reach the full model.
  if (obstacle && (method !== 'forward' || getPenalty(spec))) throw createSelectionError(obstacle);
  let fraction = 0;
  const searchContext = overrideProgress(context, 'Selecting terms', () => fraction);
  const space = await createTermSpace(design, fit, searchContext);
  const { terms, names } = space;
  if (method === 'best' && terms.length > limits.subsetCandidates) {
    const message = `Best subsets can search ${limits.subsetCandidates} terms at most, and this model has ${formatCount(terms.length)}. Use fewer terms, or forward or backward selection.`;
    throw new InputError('too-many-candidates', message);
  }

  const { parameters, size, estimatedCount } = createParameterLayout(fit.recipe);
  const charge = criterion === 'aic' ? 2 : Math.log(design.rowCount);
  const parametersPerColumn = parameters.filter(({ term }) => term === columns.length - 1).length;
  const problem = {
    ...space,
    charge,
    minTermCount: Number(!spec.intercept),
    termSizes: terms.map(
      (_, term) =>
        parametersPerColumn * [...columns, ...redundantTerms].filter(({ group }) => group === term).length,
    ),
    reportProgress: (value: number) => void (fraction = value),
  };
  const { visited, declined } = await (method === 'best'
    ? searchBestSubsets(problem)
    : searchStepwise(problem, method === 'forward'));

  const { logJacobian } = await computeLikelihoodConstants(design, context);
  const computeValue = (score: FitScore): number =>
    computeCriterion(score, charge) + charge * (estimatedCount - size) - 2 * logJacobian;
  const values = visited.map(computeValue);
  if (!values.some(Number.isFinite)) throw createSelectionError(obstacle ?? 'this model has no likelihood');
  const steps = visited.map(({ included, size, deviance }, index): SelectionStep => ({
    terms: names.filter((_, term) => included[term]),
    change:
      method === 'best' || index === 0
        ? undefined
        : names.find((_, term) => included[term] !== visited[index - 1].included[term]),
    parameterCount: size,
    deviance,
    criterion: values[index],
    model: {
      ...spec,
      shape: undefined,
      ...createTermsChange(
        spec,
        terms.filter((_, term) => included[term]),
      ),
    },
  }));
  return {
    method,
    criterion,
    rowCount: design.rowCount,
    response: getResponseName(spec),
    candidates: names,
    steps,
    selectedIndex: method === 'best' ? values.indexOf(Math.min(...values)) : steps.length - 1,
    declined: declined && { change: names[declined.term], criterion: computeValue(declined) },
  };
}
