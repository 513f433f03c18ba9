/** Maps between the values of an axis and the coordinate in which it is linear. */
import { createLinearSpace } from '../analysis/landscape/grid';
import { type Transform, transformsByName } from '../formula/transforms';
import type { Axis, AxisRange } from './plot';

type ScaledAxis = Pick<Axis, 'scale'>;

const identity = { apply: (value: number) => value, invert: (value: number) => value };

export const getScaleTransform = (axis?: ScaledAxis): Pick<Transform, 'apply' | 'invert'> =>
  axis?.scale === 'log' ? transformsByName.log : identity;

/** `count` values over `range`, evenly spaced along `axis`. */
export function createAxisSpace(
  axis: ScaledAxis | undefined,
  [low, high]: AxisRange,
  count: number,
): Float64Array {
  const { apply, invert } = getScaleTransform(axis);
  return createLinearSpace([apply(low), apply(high)], count).map(invert);
}

/** The position of `value` along the axis's `range`, from 0 to 1. */
export function toAxisFraction(axis: Axis, value: number): number {
  const [low, high, coordinate] = [...axis.range!, value].map(getScaleTransform(axis).apply);
  return (coordinate - low) / (high - low);
}

/** The panel at `position` and its value there; for an axis without panels, itself and `position`. */
export function resolvePanel(axis: Axis, position: number): { axis: Axis; value: number } {
  const panel = axis.panels?.[Math.floor(position)];
  if (!panel) return { axis, value: position };
  const { apply, invert } = getScaleTransform(panel);
  const [low, high] = panel.range!.map(apply);
  const value = invert(low + (position % 1) * (high - low));
  // Removes the rounding error of the round trip.
  const isZero = panel.scale !== 'log' && Math.abs(value) < 1e-12 * (high - low);
  return { axis: panel, value: isZero ? 0 : Number(value.toPrecision(11)) };
}
