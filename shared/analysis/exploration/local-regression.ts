/** Cleveland's local quadratic regression with tricube weights, as R's `loess(y ~ x, surface = "direct")`. */
import { findFirstIndex } from '../../base/find-first-index';
import { forEachSlice } from '../../base/for-each-slice';
import type { TaskContext } from '../../base/task-context';
import { sampleRows } from '../landscape/row-sample';

/** Ascending in x. Each stands for `count` rows, and is their mean. */
export type SmoothingPoints = { x: number; y: number; count: number }[];

/** Up to this many rows, the smoother is exact. More are averaged in this many bins of about equal counts. */
const MAX_SMOOTHING_POINTS = 5000;
const DEGREE = 2;

/** Rows with a value that is not finite are skipped. */
export async function collectSmoothingPoints(
  rowCount: number,
  getX: (index: number) => number,
  getY: (index: number) => number,
  context: TaskContext,
): Promise<SmoothingPoints> {
  const sample = sampleRows({ rows: null, rowCount }, MAX_SMOOTHING_POINTS);
  const edges = Float64Array.from(new Set(Array.from(sample, (index) => getX(index))))
    .filter(Number.isFinite)
    .sort();
  const bins = Array.from({ length: edges.length + 1 }, () => ({ x: 0, y: 0, count: 0 }));
  // Equal cells index the edges, so that a row's binary search covers only those in its own cell.
  const [origin, cellCount] = [edges[0], 4 * edges.length];
  const scale = cellCount / (edges.at(-1)! - origin);
  const getCell = (x: number): number => Math.max(0, Math.min(cellCount, (x - origin) * scale)) | 0;
  const firstEdges = new Int32Array(cellCount + 2).map((_, cell) =>
    findFirstIndex(edges.length, (edge) => getCell(edges[edge]) >= cell),
  );
  await forEachSlice(rowCount, context, 'Smoothing', (start, end) => {
    let [x, first] = [0, 0];
    const isAtOrAbove = (offset: number): boolean => edges[first + offset] >= x;
    for (let index = start; index < end; index++) {
      x = getX(index);
      const y = getY(index);
      if (!Number.isFinite(x + y)) continue;
      const cell = getCell(x);
      first = firstEdges[cell];
      const bin = bins[first + findFirstIndex(firstEdges[cell + 1] - first, isAtOrAbove)];
      bin.count++;
      bin.x += (x - bin.x) / bin.count;
      bin.y += (y - bin.y) / bin.count;
    }
  });
  return bins.filter(({ count }) => count > 0);
}

/** The points that hold the `rowCount` rows nearest to `x`, and the distance to the furthest. */
function findNeighbors(points: SmoothingPoints, x: number, rowCount: number): [SmoothingPoints, number] {
  let end = findFirstIndex(points.length, (index) => points[index].x >= x);
  let [start, total, radius] = [end, 0, 0];
  while (total < rowCount) {
    const isLeft = start > 0 && !(points[end]?.x - x < x - points[start - 1].x);
    const point = points[isLeft ? --start : end++];
    total += point.count;
    radius = Math.abs(point.x - x);
  }
  return [points.slice(start, end), radius];
}

/** The fit at `x`, by Forsythe's orthogonal polynomials. Its degree is lower where the neighbours have too few distinct x. */
function fitLocally(points: SmoothingPoints, x: number, rowCount: number): number {
  const [neighbors, radius] = findNeighbors(points, x, rowCount);
  const us = neighbors.map((point) => (radius > 0 ? (point.x - x) / radius : 0));
  const weights = us.map((u, i) => neighbors[i].count * Math.max(0, 1 - Math.abs(u * u * u)) ** 3);
  const sumWeighted = (getValue: (i: number) => number): number =>
    weights.reduce((sum, weight, i) => sum + weight * getValue(i), 0);
  const maxDegree = Math.min(DEGREE, weights.filter((weight) => weight > 1e-12).length - 1);
  // The last element of each polynomial is its value at u = 0.
  const abscissas = [...us, 0];
  let [previous, current] = [0, 1].map((value) => abscissas.map(() => value));
  let [estimate, previousNorm] = [0, 1];
  for (let degree = 0; degree <= maxDegree; degree++) {
    const norm = sumWeighted((i) => current[i] * current[i]);
    estimate += (sumWeighted((i) => current[i] * neighbors[i].y) / norm) * current.at(-1)!;
    const centre = sumWeighted((i) => us[i] * current[i] * current[i]) / norm;
    const next = abscissas.map((u, i) => (u - centre) * current[i] - (norm / previousNorm) * previous[i]);
    [previous, current, previousNorm] = [current, next, norm];
  }
  return maxDegree < 0 ? NaN : estimate;
}

/** The smoothed value at each of `xs`, from the nearest fraction `span` of the rows. */
export function smoothPoints(points: SmoothingPoints, span: number, xs: ArrayLike<number>): number[] {
  const total = points.reduce((sum, { count }) => sum + count, 0);
  const rowCount = Math.min(total, Math.max(DEGREE + 2, Math.floor(total * span + 1e-5)));
  return Array.from(xs, (x) => fitLocally(points, x, rowCount));
}
