import { formatNumber } from '../../base/format';
import type { ModelVariable } from '../../model/model-info';
import { formatIsoDate } from '../../table/cells/date';

/** The significant digits that resolve about 1/1000 of the training range. */
export function getSignificantDigits({ minimum, maximum }: NonNullable<ModelVariable['range']>): number {
  const magnitude = Math.max(Math.abs(minimum), Math.abs(maximum));
  const digitCount = 3 + Math.ceil(Math.log10(magnitude / (maximum - minimum)));
  return Number.isFinite(digitCount) ? Math.min(15, Math.max(4, digitCount)) : 4;
}

/** "2.066 to 7.931", for a number or a date. */
export function describeRange({ kind, range }: ModelVariable): string {
  const formatValue = (value: number): string =>
    kind === 'date' ? formatIsoDate(value) : formatNumber(value, getSignificantDigits(range!));
  return `${formatValue(range!.minimum)} to ${formatValue(range!.maximum)}`;
}
