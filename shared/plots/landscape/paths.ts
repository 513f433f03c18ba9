import { computeExcessCost, type QuadraticForm } from '../../analysis/landscape/quadratic-form';
import type { PlotWindow } from '../../analysis/landscape/grid';
import { projectOntoPlane, type PlaneProjection } from '../../analysis/landscape/plane';
import type { Run } from '../../solvers/run';
import { roundStep } from '../drawing/ticks';
import type { AxisRange } from '../plot';
import { downsampleIndices } from '../runs';

/** A run's downsampled trace, in a landscape's parameter space. */
export interface SampledTrace {
  iterations: Float64Array;
  costs: Float64Array;
  thetas: Float64Array[];
  /** How many leading steps the automatic range covers: all, unless the run diverged. */
  inRangeCount: number;
}

/** A run's projection onto a plane. */
export interface ProjectedPath {
  slot: number;
  name: string;
  iterations: Float64Array;
  costs: Float64Array;
  x: Float64Array;
  y: Float64Array;
}

const PATH_POINTS = 600;
/** The automatic range covers a diverging run until its cost has grown by this factor. */
const MAX_COST_GROWTH = 6;

export function sampleTrace(
  { trace, status }: Run,
  convert: (theta: Float64Array) => Float64Array,
): SampledTrace {
  const { size, thetas } = trace;
  // Downsamples by the gradient, whose sign shows an oscillation even where the cost is monotonic.
  const indices = downsampleIndices(
    trace.costs.length,
    (index) => trace.gradients[(index + 1) * size - 1],
    PATH_POINTS,
  );
  const costs = Float64Array.from(indices, (index) => trace.costs[index]);
  const divergenceIndex =
    status === 'diverged' ? costs.findIndex((cost) => cost > MAX_COST_GROWTH * costs[0]) : -1;
  return {
    iterations: Float64Array.from(indices, (index) => trace.iterations[index]),
    costs,
    thetas: indices.map((index) => convert(thetas.subarray(index * size, (index + 1) * size))),
    inRangeCount: divergenceIndex < 0 ? costs.length : divergenceIndex,
  };
}

export function projectTrace(
  { iterations, costs, thetas }: SampledTrace,
  projection: PlaneProjection,
): Omit<ProjectedPath, 'slot' | 'name'> {
  const [x, y] = [new Float64Array(thetas.length), new Float64Array(thetas.length)];
  thetas.forEach((theta, i) => ([x[i], y[i]] = projectOntoPlane(projection, theta)));
  return { iterations, costs, x, y };
}

/**
 * A window that contains the paths and the optimum, with a margin on every side. Its edges are round
 * numbers, so that it is stable while α is dragged.
 */
export function computePathWindow(
  quadraticForm: QuadraticForm,
  paths: { x: Float64Array; y: Float64Array }[],
  nullCost: number,
): PlotWindow {
  const startExcess = Math.max(
    computeExcessCost(quadraticForm, paths[0].x[0], paths[0].y[0]),
    0.05 * quadraticForm.minCost,
  );
  // At the optimum of a perfect fit, the excess cost is rounding error.
  const excess = startExcess > 1e-20 * nullCost ? startExcess : nullCost || 1;
  const computeSideRange = (name: 'x' | 'y', centre: number, curvature: number): AxisRange => {
    const offsets = paths.flatMap((path) => Array.from(path[name], (value) => value - centre));
    const [below, above] = [-Math.min(0, ...offsets), Math.max(0, ...offsets)];
    const contourRadius = Math.sqrt((2 * excess) / curvature);
    const minRadius = Math.max(0.7 * Math.max(below, above, contourRadius), 1e-9 * Math.abs(centre));
    const [low, high] = [
      centre - Math.max(minRadius, 1.08 * below),
      centre + Math.max(minRadius, 1.08 * above),
    ];
    const step = roundStep((high - low) / 14);
    const toEdge = (edge: number): number => Number((edge * step).toPrecision(14));
    return [toEdge(Math.floor(low / step)), toEdge(Math.ceil(high / step))];
  };
  return {
    x: computeSideRange('x', quadraticForm.centre[0], quadraticForm.xx),
    y: computeSideRange('y', quadraticForm.centre[1], quadraticForm.yy),
  };
}

/** Every step of a diverging oscillation crosses `window`, so the path is truncated after its last vertex inside. */
export function truncateDivergingPath(path: ProjectedPath, window: PlotWindow): ProjectedPath {
  const isWithin = (value: number, [low, high]: AxisRange): boolean => value >= low && value <= high;
  const lastInside = path.x.findLastIndex((x, i) => isWithin(x, window.x) && isWithin(path.y[i], window.y));
  const truncate = (values: Float64Array): Float64Array => values.slice().fill(NaN, lastInside + 3, -1);
  return { ...path, x: truncate(path.x), y: truncate(path.y) };
}
