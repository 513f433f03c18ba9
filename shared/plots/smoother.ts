import {
  collectSmoothingPoints,
  type SmoothingPoints,
  smoothPoints,
} from '../analysis/exploration/local-regression';
import { createLinearSpace } from '../analysis/landscape/grid';
import type { TaskContext } from '../base/task-context';
import { getScaleTransform } from './axis-scale';
import { DEFAULT_SPAN } from './exploration-settings';
import type { Plot } from './plot';
import type { PointSource } from './scatter';

const VERTEX_COUNT = 81;
/** A local quadratic would pass through fewer distinct x. */
const MIN_POINT_COUNT = 5;

/** The points in the coordinates of their axes, so that a straight trend stays straight on a log axis. */
export function prepareSmoother(
  { count, getX, getY, axes }: Omit<PointSource, 'styles' | 'getRow'>,
  context: TaskContext,
): Promise<SmoothingPoints> {
  const [x, y] = [axes?.x, axes?.y].map(getScaleTransform);
  return collectSmoothingPoints(
    count,
    (index) => x.apply(getX(index)),
    (index) => y.apply(getY(index)),
    context,
  );
}

/** `plot` with a local regression through `points`, unless they are too few. */
export function addSmoother(plot: Plot, points: SmoothingPoints, span = DEFAULT_SPAN): Plot {
  if (points.length < MIN_POINT_COUNT)
    return { ...plot, note: plot.note ?? `Too few distinct values of ${plot.x.label} for a smoother.` };
  const xs = createLinearSpace([points[0].x, points.at(-1)!.x], VERTEX_COUNT);
  const [x, y] = [
    xs.map(getScaleTransform(plot.x).invert),
    smoothPoints(points, span, xs).map(getScaleTransform(plot.y).invert),
  ];
  const label = `Smoother, span ${span}`;
  return {
    ...plot,
    layers: [
      ...plot.layers,
      { kind: 'line', colorRole: 'warning', dashed: false, label, x, y, excludedFromRange: true },
    ],
  };
}
