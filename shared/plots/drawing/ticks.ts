import { formatCount, formatNumber } from '../../base/format';
import type { Axis, AxisRange, Tick } from '../plot';

const DAY_MS = 86_400_000;

/** The number of the form 1, 2 or 5 × 10ⁿ that is nearest by ratio. */
export function roundStep(step: number): number {
  const power = 10 ** Math.floor(Math.log10(step));
  const significand = step / power;
  return power * (significand > 7.07 ? 10 : significand > 3.16 ? 5 : significand > 1.41 ? 2 : 1);
}

export function formatDate(days: number): string {
  const date = new Date(days * DAY_MS);
  return Number.isNaN(date.getTime()) ? formatNumber(days) : date.toISOString().slice(0, 10);
}

/** Formats `value` with the digits that distinguish ticks `step` apart within `range`. */
export function formatTick(value: number, step: number, range: AxisRange, { scale, integer }: Axis): string {
  if (scale === 'date') return formatDate(value);
  const magnitude = Math.max(...range.map(Math.abs));
  if (step >= 1 && magnitude < 1e9 && magnitude >= (integer ? 1e3 : 1e4))
    return formatCount(value).replace('-', '−');
  return formatNumber(value, Math.min(15, Math.max(1, Math.ceil(Math.log10(magnitude / step)) + 1 || 1)));
}

/** About `count` evenly spaced ticks, where no linear scale supplies them: on the surface, or within one decade. */
export function createEvenTicks(axis: Axis, range: AxisRange, count: number): Tick[] {
  const step = Math.max(roundStep((range[1] - range[0]) / count), axis.integer ? 1 : 0);
  const first = Math.ceil(range[0] / step - 1e-9);
  return Array.from({ length: Math.min(40, Math.floor(range[1] / step + 1e-9) - first + 1) }, (_, i) => {
    const value = Number(((first + i) * step).toPrecision(15));
    return { value, label: formatTick(value, step, range, axis) };
  });
}
