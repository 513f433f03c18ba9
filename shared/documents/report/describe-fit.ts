/** Descriptions of a model and a run, shared by the command line and the report. */
import type { RunSummary } from '../../analysis/run/summary';
import { formatQuantity, formatCount, formatNumber } from '../../base/format';
import type { FitSummary } from '../../estimators/fitted-model/fit-summary';
import { getModelTitle } from '../../families/registry';
import { formatShortList } from '../../design/columns';
import { formatFormula } from '../../design/formula-spec';
import type { ModelSpec, Predictor } from '../../model/model-spec';
import { formatTransformedName } from '../../formula/transforms';

const joinClauses = (parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(', ');

/** "333 rows used, 11 dropped". */
export function describeRows({ rowsUsed, rowsDropped, rowsExcluded, filter, testSet }: FitSummary): string {
  return joinClauses([
    `${formatQuantity(rowsUsed, 'row')} used`,
    rowsDropped > 0 && `${formatCount(rowsDropped)} dropped`,
    rowsExcluded > 0 && `${formatCount(rowsExcluded)} excluded`,
    filter && `${formatCount(filter.rowsFiltered)} left out by the filter ${filter.expression}`,
    testSet && `${formatCount(testSet.rowCount)} held out for testing where ${testSet.expression}`,
  ]);
}

/** "Linear regression of height on age". */
export function formatModelTitle(model: ModelSpec, maxNameCount?: number): string {
  if (model.equation) return `Nonlinear regression: ${model.equation.text.trim().replace(/\s+/g, ' ')}`;
  const { response, responseTransform, predictors } = model;
  const names = predictors.map(({ column, transform }: Predictor) =>
    formatTransformedName(column, transform),
  );
  return `${getModelTitle(model)} regression of ${formatTransformedName(response, responseTransform)} on ${formatShortList(names, maxNameCount) || 'a constant'}`;
}

const MAX_FORMULA_LENGTH = 1000;

/** The formula of a model that has its own term list, unless it is too long to read. */
function findFormula(model: ModelSpec): string | false {
  const formula = !model.equation && model.terms ? formatFormula(model, () => false) : '';
  return formula.length <= MAX_FORMULA_LENGTH && formula;
}

/** What a formula does not state: the penalty, the trials and the weights. */
export function describeModelOptions(model: ModelSpec): string[] {
  const { ridge, lasso, ridgeOnScaled, firth, weights, trials } = model;
  return [
    ridge > 0 && `ridge λ = ${formatNumber(ridge, 10)} on the ${ridgeOnScaled ? 'scaled' : 'raw'} θ`,
    Boolean(lasso) && `lasso λ = ${formatNumber(lasso, 10)} on the ${ridgeOnScaled ? 'scaled' : 'raw'} θ`,
    firth && 'Firth’s method',
    trials !== undefined && `successes out of ${trials}`,
    weights !== undefined &&
      (model.weightsAreSigma ? `with error bars ${weights}` : `weighted by ${weights}`),
  ].filter((clause) => typeof clause === 'string');
}

export function describeModel(model: ModelSpec, maxNameCount?: number): string {
  const { degree, intercept } = model;
  const formula = findFormula(model);
  return joinClauses([
    formula ? `${getModelTitle(model)} regression: ${formula}` : formatModelTitle(model, maxNameCount),
    degree > 1 && !model.terms && `degree ${degree}`,
    !intercept && !formula && !model.equation && 'no intercept',
    ...describeModelOptions(model),
  ]);
}

/** "Gradient descent, α = 0.007, raw features". */
export function describeRun({ label, settings }: RunSummary): string {
  const { learningRate, momentum, batchSize, seed, start, scale } = settings;
  return joinClauses([
    label,
    learningRate !== undefined && `α = ${formatNumber(learningRate, 10)}`,
    momentum !== undefined && `β = ${formatNumber(momentum, 10)}`,
    batchSize !== undefined && `batches of ${formatCount(batchSize)}`,
    seed !== undefined && `seed ${seed}`,
    `${scale ? 'scaled' : 'raw'} features`,
    start && `from θ = (${start.map((value) => formatNumber(value, 6)).join(', ')})`,
  ]);
}
