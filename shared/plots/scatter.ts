import { formatCount } from '../base/format';
import { forEachSlice } from '../base/for-each-slice';
import type { TaskContext } from '../base/task-context';
import type { Axis, DensityLayer, Layer, NumberArray, PointsLayer, AxisRange } from './plot';
import { getScaleTransform } from './axis-scale';

/** Above this count, points are binned into a density layer. */
export const MAX_SCATTER_POINTS = 2_000;

const COLUMN_COUNT = 150;
const ROW_COUNT = 100;
const MAX_OUTLIERS = 600;
const PROGRESS_LABEL = 'Drawing the rows';

type PointStyle = Pick<PointsLayer, 'colorRole' | 'label' | 'shape' | 'muted'>;

/** The extent of the finite values above `floor`; [Infinity, −Infinity] where there is none. */
export function computeExtent(values: NumberArray, floor = -Infinity): AxisRange {
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value < low && value > floor) low = value;
    if (value > high && value > floor && value < Infinity) high = value;
  }
  return [low, high];
}

/** A streaming 2-D histogram that also stores the first point of each cell. */
class PointHistogram {
  private readonly counts = new Uint32Array(COLUMN_COUNT * ROW_COUNT);
  private readonly firstPoints = new Float64Array(3 * COLUMN_COUNT * ROW_COUNT);
  private readonly x: AxisRange;
  private readonly y: AxisRange;
  private readonly xFactor: number;
  private readonly yFactor: number;

  constructor(x: AxisRange, y: AxisRange) {
    const widenEmptyRange = ([low, high]: AxisRange): AxisRange =>
      high > low ? [low, high] : [low - 0.5, low + 0.5];
    this.x = widenEmptyRange(x);
    this.y = widenEmptyRange(y);
    this.xFactor = COLUMN_COUNT / (this.x[1] - this.x[0]);
    this.yFactor = ROW_COUNT / (this.y[1] - this.y[0]);
  }

  /** The point must be finite and within the ranges. */
  add(x: number, y: number, row: number): void {
    const column = Math.min(COLUMN_COUNT - 1, ((x - this.x[0]) * this.xFactor) | 0);
    const cell = Math.min(ROW_COUNT - 1, ((y - this.y[0]) * this.yFactor) | 0) * COLUMN_COUNT + column;
    if (this.counts[cell]++ > 0) return;
    this.firstPoints[3 * cell] = x;
    this.firstPoints[3 * cell + 1] = y;
    this.firstPoints[3 * cell + 2] = row;
  }

  /** The density layer, and the points with the fewest neighbours, which are drawn over it. */
  createLayers(style: PointStyle, opacityScale: number): [DensityLayer, PointsLayer] {
    const maxCount = this.counts.reduce((a, b) => Math.max(a, b), 1);
    const opacities = Uint8Array.from(
      this.counts,
      (count) => count && 30 + 200 * opacityScale * Math.sqrt(count / maxCount),
    );
    const outliers = [...this.counts.keys()]
      .filter((cell) => this.counts[cell] > 0)
      .map((cell) => ({ cell, neighborCount: this.countNeighbors(cell) }))
      .filter(({ neighborCount }) => neighborCount <= 6)
      .sort((a, b) => a.neighborCount - b.neighborCount)
      .slice(0, MAX_OUTLIERS);
    for (const { cell } of outliers) opacities[cell] = 0;
    const extractField = (offset: number): Float64Array =>
      Float64Array.from(outliers, ({ cell }) => this.firstPoints[3 * cell + offset]);
    return [
      { kind: 'density', colorRole: style.colorRole, x: this.x, y: this.y, columns: COLUMN_COUNT, opacities },
      {
        ...style,
        kind: 'points',
        useMinRadius: true,
        x: extractField(0),
        y: extractField(1),
        rows: extractField(2),
      },
    ];
  }

  private countNeighbors(cell: number): number {
    const column = cell % COLUMN_COUNT;
    const row = (cell - column) / COLUMN_COUNT;
    let neighborCount = 0;
    for (let j = Math.max(0, row - 2); j <= Math.min(ROW_COUNT - 1, row + 2); j++) {
      for (let i = Math.max(0, column - 2); i <= Math.min(COLUMN_COUNT - 1, column + 2); i++) {
        neighborCount += this.counts[j * COLUMN_COUNT + i];
      }
    }
    return neighborCount;
  }
}

/** Points by index. Each belongs to one of `styles`: by default the first. */
export interface PointSource {
  count: number;
  styles: PointStyle[];
  getRow(index: number): number;
  getX(index: number): number;
  getY(index: number): number;
  getStyleIndex?(index: number): number;
  /** A density's cells are equal on these axes; linear by default. */
  axes?: Record<'x' | 'y', Pick<Axis, 'scale'>>;
}

export interface Scatter {
  layers: Layer[];
  note?: string;
}

/** Layers of bounded size for any number of points. */
export async function createScatter(source: PointSource, context: TaskContext): Promise<Scatter> {
  const { count, styles, getRow, getX, getY, getStyleIndex = () => 0 } = source;
  if (count <= MAX_SCATTER_POINTS) {
    const allIndices = new Int32Array(count).map((_, index) => index);
    const layers = styles.map((style, group): Layer => {
      const indices = allIndices.filter((index) => getStyleIndex(index) === group);
      const [x, y] = [getX, getY].map((getValue) =>
        new Float64Array(indices).map((index) => getValue(index)),
      );
      return { ...style, kind: 'points', x, y, rows: indices.map((index) => getRow(index)) };
    });
    return { layers };
  }

  const [xScale, yScale] = [source.axes?.x, source.axes?.y].map(getScaleTransform);
  const bounds = new Float64Array([Infinity, -Infinity, Infinity, -Infinity]);
  await forEachSlice(count, context, PROGRESS_LABEL, (start, end) => {
    for (let index = start; index < end; index++) {
      const x = xScale.apply(getX(index));
      const y = yScale.apply(getY(index));
      if (!Number.isFinite(x + y)) continue;
      if (x < bounds[0]) bounds[0] = x;
      if (x > bounds[1]) bounds[1] = x;
      if (y < bounds[2]) bounds[2] = y;
      if (y > bounds[3]) bounds[3] = y;
    }
  });
  const histograms = styles.map(() => new PointHistogram([bounds[0], bounds[1]], [bounds[2], bounds[3]]));
  await forEachSlice(count, context, PROGRESS_LABEL, (start, end) => {
    for (let index = start; index < end; index++) {
      const x = xScale.apply(getX(index));
      const y = yScale.apply(getY(index));
      if (Number.isFinite(x + y)) histograms[getStyleIndex(index)].add(x, y, getRow(index));
    }
  });
  const pairs = histograms.map((histogram, group) =>
    histogram.createLayers(styles[group], styles.length > 1 ? 0.7 : 1),
  );
  for (const layer of pairs.flat())
    Object.assign(layer, { x: Array.from(layer.x, xScale.invert), y: Array.from(layer.y, yScale.invert) });
  return {
    layers: [...pairs.map(([density]) => density), ...pairs.map(([, points]) => points)],
    note: `${formatCount(count)} rows shaded by density, with outliers as points.`,
  };
}

/** `createScatter` for points stored in arrays. Without `rows`, point i is row i. */
export function createScatterFromArrays(
  { x, y, rows, ...style }: Omit<PointsLayer, 'kind'>,
  context: TaskContext,
  axes?: PointSource['axes'],
): Promise<Scatter> {
  const getRow = (index: number): number => (rows ? rows[index] : index);
  return createScatter(
    { count: x.length, styles: [style], axes, getRow, getX: (i) => x[i], getY: (i) => y[i] },
    context,
  );
}
