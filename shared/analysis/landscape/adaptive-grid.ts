/**
 * Fills a grid from few evaluations of a function. Each level of a hierarchy halves the spacing of the one before, from
 * which it is predicted by quintic interpolation. A point is evaluated only near where the last prediction was inaccurate.
 */
import { createLinearSpace, type Grid, type PlotWindow } from './grid';

/** Gives the function's value at each point (xs[k], ys[k]). Consecutive points are neighbours. */
export type PointEvaluator = (xs: Float64Array, ys: Float64Array) => Promise<Float64Array>;

export interface GridSampling {
  size: number;
  /** The points along each side that are evaluated whatever the error. */
  minSize: number;
  /** Refinement stops before it would exceed this many evaluations. */
  maxPointCount: number;
  /** The relative error of a prediction that ends refinement. Where the function is smooth, the result's is 64 times smaller. */
  tolerance: number;
}

/** Near the minimum, a contour's position depends on the error relative to the excess over it, which may be this much larger. */
const EXCESS_TOLERANCE_FACTOR = 10;
const STENCIL_SIZE = 6;

/** The grid indices of each level, from the coarsest. Each contains those before it. */
function listLevels({ size, minSize }: GridSampling): number[][] {
  const levels = [];
  for (let count = minSize < size ? (minSize - 1) / 2 : size; count < 2 * size; count *= 2) {
    const indices = createLinearSpace([0, size - 1], count + 1).map(Math.round);
    levels.push([...new Set(indices)]);
    if (levels.at(-1)!.length === size) break;
  }
  return levels;
}

/** For each of `targets`: the interval of `nodes` that contains it, and its Lagrange weights from node `first` on. */
function createStencils(
  nodes: number[],
  targets: number[],
  stencilSize: number,
): { interval: number; isNode: boolean; first: number; weights: number[] }[] {
  return targets.map((target) => {
    const interval = nodes.findLastIndex((node) => node <= target);
    if (nodes[interval] === target) return { interval, isNode: true, first: interval, weights: [1] };
    const first = Math.max(0, Math.min(nodes.length - stencilSize, interval + 1 - stencilSize / 2));
    const stencil = nodes.slice(first, first + stencilSize);
    const weights = stencil.map((node) =>
      stencil.reduce(
        (weight, other) => (other === node ? weight : (weight * (target - other)) / (node - other)),
        1,
      ),
    );
    return { interval, isNode: false, first, weights };
  });
}

/** Interpolates along each row of a square array and transposes it, twice. */
function interpolateSquare(values: Float64Array, stencils: ReturnType<typeof createStencils>): Float64Array {
  const width = Math.sqrt(values.length);
  for (const height of [width, stencils.length]) {
    const result = new Float64Array(stencils.length * height);
    stencils.forEach(({ first, weights }, column) => {
      for (let row = 0; row < height; row++) {
        let sum = 0;
        for (let k = 0; k < weights.length; k++) sum += weights[k] * values[row * width + first + k];
        result[column * height + row] = sum;
      }
    });
    values = result;
  }
  return values;
}

/** Whether `flags` is set anywhere in the 4 × 4 nodes around the cell whose lowest corner is (column, row). */
function isFlagNear(flags: Uint8Array, width: number, column: number, row: number): boolean {
  for (let j = Math.max(0, row - 1); j < Math.min(width, row + 3); j++)
    for (let i = Math.max(0, column - 1); i < Math.min(width, column + 3); i++)
      if (flags[j * width + i]) return true;
  return false;
}

/**
 * `resolvedSize` is less than the grid's size where `maxPointCount` stopped the refinement. The unresolved parts are then
 * interpolated linearly from that many points a side.
 */
export async function sampleGrid(
  evaluate: PointEvaluator,
  window: PlotWindow,
  sampling: GridSampling,
): Promise<{ grid: Grid; resolvedSize: number }> {
  const { size, minSize, maxPointCount, tolerance } = sampling;
  const [xs, ys] = [createLinearSpace(window.x, size), createLinearSpace(window.y, size)];
  const levels = listLevels(sampling);
  let nodes: number[] = [];
  let values: Float64Array = new Float64Array(0);
  let isInaccurate = new Uint8Array(0);
  let pointCount = 0;

  for (const targets of levels) {
    const width = targets.length;
    const stencils = nodes.length > 0 ? createStencils(nodes, targets, STENCIL_SIZE) : null;
    const predicted = stencils ? interpolateSquare(values, stencils) : new Float64Array(width * width);
    const hasInaccurateNodes = isInaccurate.includes(1);
    const isDefined = Uint8Array.from(values, (value) => Number(Number.isFinite(value)));
    function needsEvaluation(i: number, j: number): boolean {
      if (!stencils) return true;
      const [column, row] = [stencils[i], stencils[j]];
      if (column.isNode && row.isNode) return false;
      if (width <= minSize) return true;
      // Next to where the function is undefined, the prediction is undefined too.
      const flags = Number.isFinite(predicted[j * width + i])
        ? hasInaccurateNodes && isInaccurate
        : isDefined;
      return flags && isFlagNear(flags, nodes.length, column.interval, row.interval);
    }
    const cells: number[] = [];
    for (let j = 0; j < width; j++) {
      for (let step = 0; step < width; step++) {
        const i = j % 2 ? width - 1 - step : step;
        if (needsEvaluation(i, j)) cells.push(j * width + i);
      }
    }
    pointCount += cells.length;
    if (pointCount > maxPointCount && width > minSize) {
      const [linear, smooth] = [2, STENCIL_SIZE].map((count) => createStencils(nodes, levels.at(-1)!, count));
      const linearValues = interpolateSquare(values, linear);
      values = interpolateSquare(values, smooth).map((value, cell) => {
        const [column, row] = [linear[cell % size], linear[Math.floor(cell / size)]];
        const isRough = isFlagNear(isInaccurate, nodes.length, column.interval, row.interval);
        return isRough || !Number.isFinite(value) ? linearValues[cell] : value;
      });
      return { grid: { ...window, size, values }, resolvedSize: nodes.length };
    }

    const [pointXs, pointYs] = [new Float64Array(cells.length), new Float64Array(cells.length)];
    cells.forEach((cell, k) => {
      pointXs[k] = xs[targets[cell % width]];
      pointYs[k] = ys[targets[Math.floor(cell / width)]];
    });
    const evaluated = cells.length > 0 ? await evaluate(pointXs, pointYs) : pointXs;
    const minValue = values.reduce((min, value) => (value < min ? value : min), Infinity);
    isInaccurate = new Uint8Array(width * width);
    cells.forEach((cell, k) => {
      const value = evaluated[k];
      const scale = Math.min(value, EXCESS_TOLERANCE_FACTOR * Math.abs(value - minValue));
      isInaccurate[cell] = Number(Math.abs(value - predicted[cell]) > tolerance * scale + 1e-13 * value);
      predicted[cell] = value;
    });
    [nodes, values] = [targets, predicted];
  }
  return { grid: { ...window, size, values }, resolvedSize: size };
}
