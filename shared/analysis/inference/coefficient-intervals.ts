import { formatCount } from '../../base/format';
import type { TaskContext } from '../../base/task-context';
import type { BestFit } from '../../estimators/best-fit';
import { getFamily, isLeastSquares } from '../../families/registry';
import type { Design } from '../../model/design';
import { computeEquationProfileIntervals } from '../equation/profile-intervals';
import type { InferenceSettings } from '../statistics-settings';
import { computeBootstrapIntervals, countResamples, MAX_BOOTSTRAP_LEVEL } from './bootstrap-intervals';
import type { Interval } from './coefficients';
import { formatConfidenceLevel } from './format-statistics';
import type { IntervalMethod } from './interval-methods';
import { computeProfileIntervals } from './profile-intervals';

export interface CoefficientIntervals {
  /** The method that was used, which is Wald's where the requested one does not apply. */
  method: IntervalMethod;
  /** One for each element of θ. Absent for Wald intervals, which follow from the standard errors. */
  intervals?: Interval[];
  note?: string;
}

const fallBackToWald = (cause: string): CoefficientIntervals => ({
  method: 'wald',
  note: `${cause}. These are Wald intervals.`,
});

/** Profile or bootstrap intervals, for a fit that has standard errors. */
export async function computeCoefficientIntervals(
  design: Design,
  fit: BestFit,
  { intervals: method, bootstrapSeed = 1, robust }: InferenceSettings,
  context: TaskContext,
): Promise<CoefficientIntervals> {
  if (method === 'profile') {
    if (getFamily(fit.recipe.spec).computeRobustnessWeight)
      return fallBackToWald('A robust fit has no likelihood to profile');
    if (robust) return fallBackToWald('A profile interval cannot use robust errors');
    if (isLeastSquares(fit.recipe.spec) && !design.equation)
      return { method, note: 'For least squares, the profile intervals are exactly the usual ones.' };
    const note =
      'The intervals come from the profile likelihood. The p-values are Wald’s, so near a bound the two can disagree.';
    const intervals = design.equation
      ? computeEquationProfileIntervals(design, fit, fit.confidenceLevel, context)
      : computeProfileIntervals(design, fit, context);
    return { method, note, intervals: await intervals };
  }

  if (fit.confidenceLevel! > MAX_BOOTSTRAP_LEVEL)
    return fallBackToWald(
      `The bootstrap reaches a level of ${formatConfidenceLevel(MAX_BOOTSTRAP_LEVEL)} at most`,
    );
  const { intervals, failedCount } = await computeBootstrapIntervals(design, fit, bootstrapSeed, context);
  const failure =
    'no estimate of some coefficient, as when a rare level is not drawn or the classes are separated';
  if (!intervals)
    return fallBackToWald(`The bootstrap failed: over a tenth of the resamples have ${failure}`);
  const omitted = failedCount > 0 ? ` It leaves out ${formatCount(failedCount)} with ${failure}.` : '';
  const note = `Each interval is the middle ${formatConfidenceLevel(fit.confidenceLevel)} of the estimates from ${formatCount(countResamples(fit.confidenceLevel))} resamples of the rows, with seed ${bootstrapSeed}.${omitted} The standard errors and p-values do not use them.`;
  return { method: 'bootstrap', intervals, note };
}
