export type AxisRange = [low: number, high: number];

/** A rectangle of a plane. */
export interface PlotWindow {
  x: AxisRange;
  y: AxisRange;
}

/** Values at size × size evenly spaced points that reach the window's edges, row by row from the bottom. */
export interface Grid extends PlotWindow {
  size: number;
  values: Float64Array;
}

export const GRID_SIZE = 250;

export const createLinearSpace = ([low, high]: AxisRange, count: number): Float64Array =>
  new Float64Array(count).map((_, i) => low + ((high - low) * i) / (count - 1));

/** Bilinear interpolation at a fractional column and row. */
export function interpolateGrid({ size, values }: Grid, column: number, row: number): number {
  const i = Math.max(0, Math.min(size - 2, Math.floor(column)));
  const j = Math.max(0, Math.min(size - 2, Math.floor(row)));
  const [s, t, index] = [column - i, row - j, j * size + i];
  const below = (1 - s) * values[index] + s * values[index + 1];
  return (1 - t) * below + t * ((1 - s) * values[index + size] + s * values[index + size + 1]);
}

export function resampleGrid(grid: Grid, size: number): Grid {
  const stride = (grid.size - 1) / (size - 1);
  const values = new Float64Array(size * size);
  for (let j = 0; j < size; j++) {
    for (let i = 0; i < size; i++) values[j * size + i] = interpolateGrid(grid, i * stride, j * stride);
  }
  return { ...grid, size, values };
}

/** By central differences, which are exact for a quadratic. Null at the edge and beyond. */
export function estimateGridGradient(grid: Grid, x: number, y: number): [number, number] | null {
  const [width, height] = [grid.x, grid.y].map(([low, high]) => (high - low) / (grid.size - 1));
  const [column, row] = [(x - grid.x[0]) / width, (y - grid.y[0]) / height];
  if (!(Math.min(column, row) >= 1 && Math.max(column, row) <= grid.size - 2)) return null;
  return [
    (interpolateGrid(grid, column + 1, row) - interpolateGrid(grid, column - 1, row)) / (2 * width),
    (interpolateGrid(grid, column, row + 1) - interpolateGrid(grid, column, row - 1)) / (2 * height),
  ];
}

/** The range scaled by `factor` about the fixed point `about`. */
export const zoomRange = ([low, high]: AxisRange, factor: number, about = (low + high) / 2): AxisRange => [
  about + (low - about) * factor,
  about + (high - about) * factor,
];
