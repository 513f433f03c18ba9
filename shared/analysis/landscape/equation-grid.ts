/** The cost of an equation over a plane, and the local minima that lie on it. */
import type { TaskContext } from '../../base/task-context';
import { createResidualProblem, type EquationData } from '../../equation/residuals';
import { ResidualSums } from '../../equation/row-sums';
import { minimiseSquares } from '../../equation/trust-region';
import type { Design } from '../../model/design';
import type { PointEvaluator } from './adaptive-grid';
import { createLinearSpace, type Grid } from './grid';
import type { LandscapeProblem } from './likelihood-grid';
import { createSlicePlane, getThetaOnPlane, type NumberPair, type Plane, projectOntoPlane } from './plane';
import { sampleRows } from './row-sample';

export interface LandscapeMinimum {
  x: number;
  y: number;
  cost: number;
}

const MAX_CANDIDATES = 40;
const ROWS_PER_SLICE = 20_000;

const sampleData = ({ design }: LandscapeProblem, rowLimit: number): EquationData & { rows: Int32Array } => ({
  ...design.equation!.data,
  rows: sampleRows(design, rowLimit),
});

export function createEquationEvaluator(
  problem: LandscapeProblem,
  plane: Plane,
  rowLimit: number,
  context: TaskContext,
): PointEvaluator {
  const data = sampleData(problem, rowLimit);
  const sums = new ResidualSums(data, []);
  const [anchor, u, v] = [plane.anchor, plane.u, plane.v].map((theta) => [
    ...problem.objective.toDataUnits(theta),
  ]);
  const dataPlane = { ...plane, anchor, u, v };
  const pointsPerSlice = Math.ceil(ROWS_PER_SLICE / data.rows.length);
  return async (xs, ys) => {
    const values = new Float64Array(xs.length);
    for (let point = 0; point < xs.length; point++) {
      values[point] =
        sums.compute(getThetaOnPlane(dataPlane, xs[point], ys[point]))[0] / (2 * data.rows.length);
      if (point % pointsPerSlice === 0) await context.checkpoint('Mapping the cost', null);
    }
    return values;
  };
}

/** Where the equation is undefined, or far higher than anywhere near the data, its grid is level at this cost. */
export function computeEquationCeiling({ values }: Grid): number {
  const finite = values.filter(Number.isFinite).sort();
  return Math.min(finite.at(-1) ?? 0, 15 * (finite[finite.length >> 1] ?? 0));
}

/** The cells that are lower than all their neighbours, the lowest first. With one parameter, only one row counts. */
function listLowCells({ size, values }: Grid, isCurve: boolean): number[] {
  const offsets = isCurve ? [-1, 1] : [-size - 1, -size, 1 - size, -1, 1, size - 1, size, size + 1];
  const cells: number[] = [];
  for (let cell = isCurve ? 0 : size; cell < (isCurve ? size : size * (size - 1)); cell++) {
    const isInterior = cell % size > 0 && cell % size < size - 1;
    if (isInterior && offsets.every((offset) => values[cell] < values[cell + offset])) cells.push(cell);
  }
  return cells.sort((a, b) => values[a] - values[b]);
}

/**
 * The minima, besides the plane's centre, of a slice along two parameters. A narrow valley has many low cells on a
 * grid, so each is followed down, with the other parameters held.
 */
export async function findSliceMinima(
  problem: LandscapeProblem,
  plane: Plane,
  grid: Grid,
  rowLimit: number,
  context: TaskContext,
): Promise<LandscapeMinimum[]> {
  const { objective } = problem;
  const pair = [plane.u, plane.v].map((direction) => direction.indexOf(1)) as NumberPair;
  const isSlice = [plane.u, plane.v].every((direction) =>
    direction.every((value) => value === 0 || value === 1),
  );
  if (!isSlice) return [];
  const data = sampleData(problem, rowLimit);
  const full = createResidualProblem(data, context);
  const anchor = objective.toDataUnits(plane.anchor);
  const hold = (bounds: Float64Array): Float64Array =>
    bounds.map((bound, j) => (pair.includes(j) ? bound : anchor[j]));
  const held = { ...full, lower: hold(full.lower), upper: hold(full.upper) };
  const projection = createSlicePlane(Float64Array.from(plane.anchor), pair);
  const [xs, ys] = [createLinearSpace(grid.x, grid.size), createLinearSpace(grid.y, grid.size)];
  const descend = async (theta: Float64Array): Promise<LandscapeMinimum & { iterations: number }> => {
    const minimum = await minimiseSquares(held, await held.linearise(theta), {
      tolerance: 1e-12,
      maxIterations: 100,
    });
    const [x, y] = projectOntoPlane(projection, objective.fromDataUnits(minimum.theta));
    return { x, y, cost: minimum.squares / (2 * data.rows.length), iterations: minimum.iterations };
  };

  const minima: LandscapeMinimum[] = [await descend(anchor)];
  for (const cell of listLowCells(grid, anchor.length === 1).slice(0, MAX_CANDIDATES)) {
    const start = objective.toDataUnits(
      getThetaOnPlane(plane, xs[cell % grid.size], ys[Math.floor(cell / grid.size)]),
    );
    if (start.some((value, j) => pair.includes(j) && (value < full.lower[j] || value > full.upper[j])))
      continue;
    const { iterations, ...minimum } = await descend(start);
    const isNear = ({ x, y }: LandscapeMinimum): boolean =>
      Math.abs(x - minimum.x) <= xs[1] - xs[0] && Math.abs(y - minimum.y) <= ys[1] - ys[0];
    const isVisible =
      minimum.x > xs[0] && minimum.x < xs.at(-1)! && minimum.y >= ys[0] && minimum.y <= ys.at(-1)!;
    if (iterations < 100 && isVisible && !minima.some(isNear)) minima.push(minimum);
  }
  return minima.slice(1);
}

/** A minimum of the search counts as a neighbour within this many of the response's spreads, along the scaled θ. */
const MAX_NEIGHBOUR_DISTANCE = 10;

/** For an equation whose landscape is its whole parameter space: the two other minima nearest to the best. */
export function listNearestMinima({ equation, scaling, sums, rowCount }: Design): Float64Array[] {
  if (!equation || equation.best.theta.length > 2) return [];
  const measure = (theta: Float64Array): number =>
    Math.hypot(...theta.map((value, j) => (value - equation.best.theta[j]) * scaling.scales[j]));
  const maxDistance = MAX_NEIGHBOUR_DISTANCE * Math.sqrt(sums.response.centred / rowCount);
  return equation.others
    .filter((theta) => measure(theta) < maxDistance)
    .sort((a, b) => measure(a) - measure(b))
    .slice(0, 2);
}
