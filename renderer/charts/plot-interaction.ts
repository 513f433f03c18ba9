import type { Ref } from 'vue';
import { formatCount, formatNumber } from '#shared/base/format';
import { shortenLabels } from '#shared/base/shorten-labels';
import type { Frame } from '#shared/plots/drawing/frame';
import { formatDate } from '#shared/plots/drawing/ticks';
import type { Axis, Layer, Plot } from '#shared/plots/plot';
import { resolvePanel } from '#shared/plots/axis-scale';

/** A drawn point, with its table row or its layer's label. */
export interface PlotPoint {
  x: number;
  y: number;
  row?: number;
  label?: string;
}

export type RowPoint = PlotPoint & { row: number };

/** Where the pointer is: in the data's coordinates, and in pixels. */
export interface PointerPosition {
  x: number;
  y: number;
  pixelX: number;
  pixelY: number;
  frame: Frame;
}

/** The handlers of one pointer gesture. */
export interface DragHandlers {
  onMove?(to: PointerPosition): void;
  /** Called if the pointer is released without moving. By default, a click selects the point under it. */
  onClick?(): void;
}

/** The input handlers of an interactive plot. */
export interface PlotControls {
  /** Keyboard instructions, for screen readers and on keyboard focus. */
  instructions: string;
  cursor: string;
  onPress(at: PointerPosition, point: RowPoint | null, event: PointerEvent): DragHandlers | null;
  /** Returns true if the key was handled. */
  onKey(event: KeyboardEvent, frame: Frame): boolean;
  onWheel?(at: PointerPosition, event: WheelEvent): void;
}

/** What the pointer and keyboard listeners of a plot share. */
export interface PlotInputState {
  /** Null until the plot is drawn. `scale` is CSS pixels per pixel of `frame`. */
  layout: Readonly<Ref<{ frame: Frame; scale: number } | null>>;
  rowPoints: Readonly<Ref<RowPoint[]>>;
  labelledPoints: Readonly<Ref<PlotPoint[]>>;
  hoveredPoint: Ref<PlotPoint | null>;
  getControls(): PlotControls | undefined;
  pickRow(row: number): void;
}

/** Right and up are positive. */
export const arrowKeys: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

const HIT_RADIUS_PIXELS = 12;

/** Sorted by x. */
export function listRowPoints(layers: readonly Layer[]): RowPoint[] {
  const points = layers.flatMap((layer) => {
    if (!('rows' in layer) || !layer.rows) return [];
    return Array.from(layer.rows, (row, i) => ({ row, x: layer.x[i], y: layer.y[i] }));
  });
  return points.filter(({ x, y }) => Number.isFinite(x + y)).sort((a, b) => a.x - b.x);
}

/** The markers of the labelled layers, and the vertices of their lines and points. */
export const listLabelledPoints = (layers: readonly Layer[]): PlotPoint[] =>
  layers.toReversed().flatMap(({ label, ...layer }) => {
    if (label && layer.kind === 'marker') return { label, x: layer.x, y: layer.y };
    if (!label || (layer.kind !== 'line' && layer.kind !== 'points')) return [];
    return Array.from(layer.x, (x, i) => ({ label, x, y: layer.y[i] }));
  });

export function findNearestPoint<P extends PlotPoint>(
  points: P[],
  { pixelX, pixelY, frame }: PointerPosition,
): P | null {
  let [nearest, minDistance]: [P | null, number] = [null, HIT_RADIUS_PIXELS];
  for (const point of points) {
    const distance = Math.hypot(frame.x.toPixel(point.x) - pixelX, frame.y.toPixel(point.y) - pixelY);
    if (distance < minDistance) [nearest, minDistance] = [point, distance];
  }
  return nearest;
}

/** The next point to the right or left, wrapping around. */
export function findAdjacentPoint(
  points: RowPoint[],
  row: number | null | undefined,
  step: number,
): RowPoint | null {
  const index = points.findIndex((point) => point.row === row);
  return points.at(index < 0 ? Math.min(0, step) : (index + step) % points.length) ?? null;
}

function formatValue({ scale, categories }: Axis, value: number): string {
  return categories?.[Math.round(value)] ?? (scale === 'date' ? formatDate(value) : formatNumber(value));
}

const formatTitle = ({ row, label = '' }: PlotPoint): string =>
  row === undefined ? label : `Row ${formatCount(row + 1)}`;

/** The name and the formatted value of x, then of y. */
const listCoordinateTexts = (point: PlotPoint, plot: Plot): string[] =>
  (['x', 'y'] as const).flatMap((side) => {
    const { axis, value } = resolvePanel(plot[side], point[side]);
    return [axis.label, formatValue(axis, value)];
  });

export function describePoint(point: RowPoint, plot: Plot): string {
  const [xName, xValue, yName, yValue] = listCoordinateTexts(point, plot);
  return `${formatTitle(point)}: ${xName} ${xValue}, ${yName} ${yValue}`;
}

/** A title, and a line for each coordinate. */
export function createTooltip(point: PlotPoint, plot: Plot): string[] {
  const texts = [formatTitle(point), ...listCoordinateTexts(point, plot)];
  const [title, xName, xValue, yName, yValue] = shortenLabels(texts, 28);
  return [title, `${xName}: ${xValue}`, `${yName}: ${yValue}`];
}
