/** Upper tails are computed directly, never as 1 − cdf, so they keep their digits down to 1e-308. */

import betainc from '@stdlib/math-base-special-betainc';
import gammainc from '@stdlib/math-base-special-gammainc';
import { DEFAULT_CONFIDENCE_LEVEL } from '../base/confidence-level';
import { RootSearch } from './root-search';

/** P(F > statistic). Abramowitz and Stegun 26.6.2. */
export function computeFTail(statistic: number, numerator: number, denominator: number): number {
  if (statistic === Infinity) return 0;
  const ratio = (statistic * numerator) / denominator;
  // Of x and 1 − x, the smaller is the one that a double holds accurately.
  return ratio < 1
    ? betainc(ratio / (1 + ratio), numerator / 2, denominator / 2, true, true)
    : betainc(1 / (1 + ratio), denominator / 2, numerator / 2);
}

/** P(χ² > statistic). Abramowitz and Stegun 26.4.19. */
export function computeChiSquaredTail(statistic: number, degreesOfFreedom: number): number {
  return statistic === Infinity ? 0 : gammainc(statistic / 2, degreesOfFreedom / 2, true, true);
}

/** P(|T| > |statistic|) for Student's t. With infinitely many degrees of freedom, that is the normal. */
export function computeTwoSidedTail(statistic: number, degreesOfFreedom: number): number {
  return degreesOfFreedom === Infinity
    ? computeChiSquaredTail(statistic ** 2, 1)
    : computeFTail(statistic ** 2, 1, degreesOfFreedom);
}

/**
 * The half-width, in standard errors, of a two-sided interval. It inverts the tail, since a library quantile would
 * double the time that this file takes to load.
 */
export function computeCriticalValue(degreesOfFreedom: number, level = DEFAULT_CONFIDENCE_LEVEL): number {
  const logTail = Math.log1p(-level);
  const search = new RootSearch(logTail, 2, 1e-14);
  while (!search.update(logTail - Math.log(computeTwoSidedTail(search.point, degreesOfFreedom))));
  return search.point;
}
