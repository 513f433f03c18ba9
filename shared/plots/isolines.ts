import { contours } from 'd3-contour';
import type { Grid } from '../analysis/landscape/grid';

/**
 * Returns the function that gives the closed rings that bound the grid's sublevel set at `level`, each as
 * x₀, y₀, x₁, y₁, …. A ring that meets the grid's edge closes outside it, where it is clipped.
 */
export function createIsolineTracer({ x, y, size, values }: Grid): (level: number) => Float64Array[] {
  const tracer = contours().size([size, size]);
  const negatedValues = values.map((value) => -value) as unknown as number[];
  // In d3-contour's coordinates, sample i is at i + 0.5.
  const toCoordinate = (gridPosition: number, [low, high]: Grid['x']): number =>
    low +
    (high - low) *
      (gridPosition <= 0 ? -0.05 : gridPosition >= size ? 1.05 : (gridPosition - 0.5) / (size - 1));
  return (level) =>
    tracer
      .contour(negatedValues, -level)
      .coordinates.flat()
      .map((ring) =>
        new Float64Array(2 * ring.length).map((_, i) => toCoordinate(ring[i >> 1][i & 1], i & 1 ? y : x)),
      );
}
