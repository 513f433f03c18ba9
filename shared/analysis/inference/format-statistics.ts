import { formatNumber } from '../../base/format';
import { DEFAULT_CONFIDENCE_LEVEL } from '../../base/confidence-level';

/** A p-value that underflows is formatted as an upper bound, not as 0. */
export function formatPValue(pValue: number | null): string {
  return pValue !== null && pValue < 1e-300 ? '< 1e−300' : formatNumber(pValue, 3);
}

/** Uses enough digits to show two significant digits of `ratio` − 1. */
export function formatOddsRatio(ratio: number | null): string {
  const digitCount = ratio === null ? 0 : 2 - Math.floor(Math.log10(Math.abs(ratio - 1)));
  return formatNumber(ratio, Math.min(10, Math.max(4, digitCount)));
}

export function formatBounds([lower, upper]: readonly number[]): string[] {
  // Enough digits to show two significant digits of the interval's width.
  const digitCount = Math.ceil(Math.log10(Math.abs(upper) / (upper - lower))) + 2;
  const digits = Number.isFinite(digitCount) ? Math.min(10, Math.max(4, digitCount)) : 4;
  return [formatNumber(lower, digits), formatNumber(upper, digits)];
}

export const formatInterval = (interval: readonly number[] | null): string =>
  interval ? formatBounds(interval).join(' to ') : formatNumber(null);

/** Formats a fraction as a percentage. A value below 1 never rounds to 100%. */
export function formatPercentage(fraction: number): string {
  if (fraction > 0.9995 && fraction < 1) return 'over 99.9%';
  return `${formatNumber(Math.round(1000 * fraction) / 10)}%`;
}

/** Enough digits to distinguish the value from 1, and from that of another model. */
export const formatRSquared = (fraction: number): string => formatNumber(fraction, fraction > 0.9999 ? 8 : 4);
export const formatCriterion = (value: number): string => formatNumber(value, 6);

/** "95%", "99.9%". */
export const formatConfidenceLevel = (level = DEFAULT_CONFIDENCE_LEVEL): string =>
  `${formatNumber(100 * level, 10)}%`;
