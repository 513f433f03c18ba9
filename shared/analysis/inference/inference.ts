import { capitaliseText } from '../../base/format';
import type { TaskContext } from '../../base/task-context';
import type { BestFit } from '../../estimators/best-fit';
import { getFamily, getLink } from '../../families/registry';
import type { Design } from '../../model/design';
import { DEFAULT_CONFIDENCE_LEVEL } from '../../base/confidence-level';
import { getPenalty } from '../../penalties/registry';
import type { CoefficientIntervals } from './coefficient-intervals';
import { canTestFit, type Coefficient, listCoefficients } from './coefficients';
import type { IntervalMethod } from './interval-methods';
import { computeLikelihoodConstants } from './likelihood';
import { listMeasures, type Measure } from './measures';
import { computeModelStatistics, type ModelStatistics } from './model-statistics';
import { computeRobustErrors } from './robust-errors';

export interface Inference {
  terms: Coefficient[];
  statisticName: 't' | 'z';
  /** What exp(θ) is: "Odds ratio". Null where it has no interpretation. */
  ratioName: string | null;
  statistics: ModelStatistics;
  /** The applicable statistics, formatted for display. */
  measures: Measure[];
  confidenceLevel: number;
  intervalMethod: IntervalMethod;
  allowsRobust: boolean;
  /** Whether the standard errors, tests and intervals are HC3. */
  isRobust: boolean;
  /** Explains omitted or approximate entries of the table. */
  caveat: string | null;
}

function findCaveat(fit: BestFit, { aic, responseScaleAic }: ModelStatistics): string | null {
  const {
    status,
    recipe: { spec },
    theta,
    divergence,
    standardErrors,
    residualDegreesOfFreedom,
  } = fit;
  if (status === 'separated') {
    return divergence && divergence.terms.length < theta.length
      ? 'Some rows are separated, so the terms that predict them have no finite estimate. The other terms have the limits of their estimates and errors, which come from the remaining rows.'
      : 'The data is separated, so the coefficients have no finite estimates, and no standard errors or p-values.';
  }
  if (status !== 'converged')
    return 'The search for the best fit did not settle, so there are no standard errors or p-values.';
  const penalty = getPenalty(spec);
  if (penalty) {
    return penalty.allowsStandardErrors
      ? `With ${penalty.label} the fit is penalised, so classical p-values do not apply. The standard errors and Wald intervals are approximate.`
      : `With ${penalty.label} the estimates are pulled towards 0 on purpose, so classical standard errors and p-values do not apply. Judge the model by validation.`;
  }
  if (aic !== null && responseScaleAic === null)
    return `There is no AIC or BIC on the scale of ${spec.response}: its transform has no finite slope where it is 0.`;
  if (getFamily(spec).classLoss?.coding === 'each')
    return 'Each class has its own logistic model, so there is no joint likelihood, and no AIC or test of the whole.';
  if (standardErrors) return null;
  if (spec.equation && residualDegreesOfFreedom > 0)
    return 'There are no standard errors where a parameter lies on a bound, or where the data cannot tell parameters apart.';
  return residualDegreesOfFreedom > 0
    ? 'The response never varies, so there is no scatter to estimate standard errors from.'
    : 'With as many terms as rows, the fit passes through every row, and nothing is left to estimate its errors from.';
}

const ROBUST_CAVEAT =
  'The standard errors allow for a spread that differs from row to row. The statistics of the whole model do not.';
const CLASS_ROBUST_CAVEAT =
  'HC3 errors need one leverage for each row, which several classes do not have. These are the classical errors.';
const ROBUST_UNAVAILABLE_CAVEAT =
  'HC3 errors cannot be computed here: the fit must pass through some row, such as the only one of its category. These are the classical errors.';

export async function computeInference(
  design: Design,
  fit: BestFit,
  robust: boolean,
  context: TaskContext,
  { method, intervals, note }: CoefficientIntervals = { method: 'wald' },
): Promise<Inference> {
  const { spec } = fit.recipe;
  const classicalErrors =
    fit.status === 'converged' ? fit.standardErrors : (fit.divergence?.standardErrors ?? null);
  const allowsRobust = canTestFit(fit) && classicalErrors !== null && !fit.recipe.classLevels;
  const triesRobust = robust && allowsRobust;
  const hc3Errors = triesRobust ? await computeRobustErrors(design, fit, context) : null;
  const statistics = computeModelStatistics(fit, await computeLikelihoodConstants(design, context));
  const { effect } = getLink(spec).labels;
  const robustCaveat = hc3Errors ? ROBUST_CAVEAT : ROBUST_UNAVAILABLE_CAVEAT;
  const caveat = triesRobust
    ? robustCaveat
    : (findCaveat(fit, statistics) ?? (robust && fit.recipe.classLevels ? CLASS_ROBUST_CAVEAT : null));
  return {
    terms: listCoefficients(design, fit, hc3Errors ?? classicalErrors, intervals),
    statisticName: getFamily(spec).dispersion === 'estimated' ? 't' : 'z',
    ratioName: effect ? capitaliseText(effect) : null,
    statistics,
    measures: listMeasures(statistics, spec),
    confidenceLevel: fit.confidenceLevel ?? DEFAULT_CONFIDENCE_LEVEL,
    intervalMethod: method,
    allowsRobust,
    isRobust: hc3Errors !== null,
    caveat: [caveat, note].filter(Boolean).join(' ') || null,
  };
}
