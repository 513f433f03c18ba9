import { formatNumber } from '../../base/format';
import type { Loss } from '../../families/family';
import type { CurvatureRange } from '../../solvers/curvature';
import type { RunSettings } from '../../solvers/run-settings';
import { solvers } from '../../solvers/solvers';

export interface RateMarks {
  /** For least squares, descent diverges beyond it. Otherwise it is a safe bound, or null where none exists. */
  limit: number | null;
  /** Known for least squares only. */
  fastest: number | null;
}

export function computeRateMarks(settings: RunSettings, curvature: CurvatureRange, loss: Loss): RateMarks {
  const { computeStabilityLimit: stabilityLimit, computeFastestRate: fastestRate } = solvers[settings.solver];
  return {
    limit: (loss.curvatureBound && stabilityLimit?.(curvature, settings)) || null,
    fastest: (loss.isQuadratic && fastestRate?.(curvature, settings)) || null,
  };
}

/** "α = 0.072 is above the stability limit of 0.07146", with enough digits for the two to differ. */
export function describeRateAboveLimit(rate: number, limit: number, limitName: string): string {
  const digits =
    [4, 6, 9, 12].find((digits) => formatNumber(rate, digits) !== formatNumber(limit, digits)) ?? 16;
  return `α = ${formatNumber(rate, digits)} is above the ${limitName} of ${formatNumber(limit, digits)}`;
}

/** The approximate maximum useful α. For Adam, which has no stability limit, the α whose step equals the initial error. */
export function computeMaxUsefulRate(
  settings: RunSettings,
  curvature: CurvatureRange,
  startCost: number,
): number {
  const limit = solvers[settings.solver].computeStabilityLimit?.(curvature, settings);
  return limit ?? Math.sqrt((2 * (startCost || 1)) / curvature.largest);
}
