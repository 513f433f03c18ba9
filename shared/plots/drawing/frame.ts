import type { Axis, Layer, NumberArray, Plot, AxisRange } from '../plot';
import { computeExtent } from '../scatter';

/** An immutable copy of a scale's mapping. Unlike Chart.js's own, it does not clamp pixels to 16 bits. */
export interface AxisMapping {
  range: AxisRange;
  /** NaN for a value that the axis cannot show. */
  toPixel(value: number): number;
  toValue(pixel: number): number;
}

export type Point = Record<'x' | 'y', number>;
export type Area = Record<'left' | 'top' | 'right' | 'bottom', number>;

/** A chart's plotting area in pixels, with its axes. */
export interface Frame extends Area {
  x: AxisMapping;
  y: AxisMapping;
  width: number;
  height: number;
}

const MARGIN = 0.05;

export const isInside = ({ left, right, top, bottom }: Area, { x, y }: Point, margin = 0): boolean =>
  x >= left - margin && x <= right + margin && y >= top - margin && y <= bottom + margin;

export const toPixels = (frame: Frame, { x, y }: Point): Point => ({
  x: frame.x.toPixel(x),
  y: frame.y.toPixel(y),
});

/** The coordinates of a layer that its axis must include. */
function listCoordinates(layer: Layer, side: 'x' | 'y'): (number | NumberArray | undefined)[] {
  if (layer.excludedFromRange || (layer.kind === 'rule' && layer.slope)) return [];
  if (layer.kind === 'band') return side === 'x' ? [layer.x] : [layer.low, layer.high];
  if (layer.kind === 'segments') return [layer[side], side === 'x' ? layer.toX : layer.toY];
  return 'x' in layer || 'y' in layer ? [layer[side], layer.kind === 'bars' && side === 'y' ? 0 : NaN] : [];
}

/** The range that an axis shows: the given one, or its layers' extent with a margin. */
export function computeAxisRange(plot: Plot, side: 'x' | 'y'): AxisRange {
  const { range, scale, categories } = plot[side];
  if (categories) return side === 'x' ? [-0.5, categories.length - 0.5] : [categories.length - 0.5, -0.5];
  if (range && range[1] > range[0]) return range;
  const floor = scale === 'log' ? 0 : -Infinity;
  const values = plot.layers
    .flatMap((layer) => listCoordinates(layer, side))
    .flatMap((part = NaN) => (typeof part === 'number' ? part : computeExtent(part, floor)));
  const [low, high] = computeExtent(values, floor);
  if (low > high) return scale === 'log' ? [1, 10] : [0, 1];
  if (scale === 'log') {
    const factor = 10 ** ((Math.log10(high) - Math.log10(low)) * MARGIN);
    const margin = factor > 1 + 1e-13 ? factor : 2;
    return [Math.max(low / margin, 1e-307), Math.min(high * margin, 1e307)];
  }
  const size = Math.max(Math.abs(low), Math.abs(high));
  const margin = high - low > size * 1e-13 ? high * MARGIN - low * MARGIN : size * 0.1 || 1;
  return [Math.max(low - margin, -1e307), Math.min(high + margin, 1e307)];
}

export function widenToAspect(
  x: AxisRange,
  y: AxisRange,
  width: number,
  height: number,
): [AxisRange, AxisRange] {
  const unit = Math.max((x[1] - x[0]) / width, (y[1] - y[0]) / height);
  const centerRange = ([low, high]: AxisRange, span: number): AxisRange => [
    (low + high - span) / 2,
    (low + high + span) / 2,
  ];
  return [centerRange(x, unit * width), centerRange(y, unit * height)];
}

export function computeRanges(plot: Plot, { left, top, right, bottom }: Area): [AxisRange, AxisRange] {
  const [x, y] = [computeAxisRange(plot, 'x'), computeAxisRange(plot, 'y')];
  return plot.equalAspect
    ? widenToAspect(x, y, Math.max(1, right - left), Math.max(1, bottom - top))
    : [x, y];
}

/** What a logarithmic axis adds to a value before taking the logarithm. */
export const getLogOffset = ({ scale }: Axis): number => +(scale === 'log1p');

function createMapping(axis: Axis, range: AxisRange, from: number, to: number): AxisMapping {
  const offset = getLogOffset(axis);
  const isLog = axis.scale?.startsWith('log');
  const transform = (value: number): number =>
    !isLog ? value : value + offset > 0 ? Math.log(value + offset) : NaN;
  const invert = (value: number): number => (isLog ? Math.exp(value) - offset : value);
  const [low, high] = range.map(transform);
  const factor = (to - from) / (high - low);
  return {
    range,
    toPixel: (value) => from + (transform(value) - low) * factor,
    toValue: (pixel) => invert(low + (pixel - from) / factor),
  };
}

export function createFrame(
  plot: Plot,
  { left, top, right, bottom }: Area,
  ranges: [AxisRange, AxisRange],
): Frame {
  const [x, y] = [
    createMapping(plot.x, ranges[0], left, right),
    createMapping(plot.y, ranges[1], bottom, top),
  ];
  return { left, top, right, bottom, width: right - left, height: bottom - top, x, y };
}
