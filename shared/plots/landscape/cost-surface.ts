import { computeLevelEllipse } from '../../analysis/landscape/quadratic-form';
import { resampleGrid, type Grid } from '../../analysis/landscape/grid';
import type { CostGrid } from '../../analysis/landscape/cost-grid';
import { formatNumber } from '../../base/format';
import { roundStep } from '../drawing/ticks';
import { createIsolineTracer } from '../isolines';
import type { Contour, AxisRange, LineLayer } from '../plot';
import { computeExtent } from '../scatter';

/** A grid of J, reduced to what is drawn. */
export interface CostSurface {
  contours: Contour[];
  /** The level sets of the penalty and of the loss that touch at the optimum. */
  constraintLayers: LineLayer[];
  /** J on every third line of the grid, for the surface and for slopes. */
  mesh: Grid;
  /** The minimum and maximum of J on the full grid. */
  costs: AxisRange;
  decibels: boolean;
  refinable: boolean;
  caveat?: string;
  minima?: CostGrid['minima'];
}

type Level = Omit<Contour, 'lines'>;

const MESH_SIZE = 84;
/** For an ill-conditioned quadratic, the maximum of J − J* on the grid is about 12 times its median. */
const MAX_EXCESS_OVER_MEDIAN = 15;
/** Each contour's radius, as a fraction of that of the grid's maximum. */
const RADII = [0.04, 0.1, 0.18, 0.27, 0.36, 0.45, 0.54, 0.63, 0.72, 0.81, 0.9];

/** 10·log₁₀ J. A cost of 0 is given a height 160 dB below the highest. */
export const toDecibels = (cost: number, maxCost: number): number =>
  10 * Math.log10(Math.max(cost, maxCost * 1e-16, 1e-300));

/** Levels whose contours are evenly spaced on a quadratic, each rounded to a short decimal. */
function createCostLevels([low, high]: AxisRange): Level[] {
  return RADII.map((radius) => {
    const excess = (high - low) * radius ** 2;
    const step = roundStep(excess / 8);
    const value = Math.round((low + excess) / step) * step;
    const digits = Math.max(1, Math.min(15, Math.ceil(Math.log10(value / step)) + 2));
    return { value, text: formatNumber(value, digits) };
  });
}

function createDecibelLevels([low, high]: AxisRange): Level[] {
  const top = toDecibels(high, high);
  // At lower levels, contours are too small to see.
  const bottom = Math.max(toDecibels(low, high), top - 60);
  const step = roundStep((top - bottom) / 12);
  const first = Math.floor(bottom / step) + 1;
  return Array.from({ length: Math.ceil(top / step) - first }, (_, k) => ({
    value: 10 ** (((first + k) * step) / 10),
    text: `${formatNumber((first + k) * step, 8)} dB`,
  }));
}

function createConstraintLayers({
  outline,
  lossGrid,
  optimalLoss,
  name,
}: NonNullable<CostGrid['constraint']>): LineLayer[] {
  const createLine = (points: Float64Array): Pick<LineLayer, 'kind' | 'x' | 'y' | 'excludedFromRange'> => ({
    kind: 'line',
    x: points.filter((_, index) => index % 2 === 0),
    y: points.filter((_, index) => index % 2 === 1),
    excludedFromRange: true,
  });
  return [
    { ...createLine(outline), colorRole: 'best', label: name },
    ...createIsolineTracer(lossGrid)(optimalLoss).map((ring): LineLayer => ({
      ...createLine(ring),
      colorRole: 'best',
      dashed: true,
      label: 'Equal loss',
    })),
  ];
}

export function createCostSurface(
  { grid, constraint, quadraticForm, refinable, caveat, minima }: CostGrid,
  decibels: boolean,
): CostSurface {
  const costs = computeExtent(grid.values);
  const isFlat = !(costs[1] - costs[0] > 1e-13 * costs[1]);
  // An exponential cost is so high in one corner that evenly spaced levels would all lie there.
  const mesh = resampleGrid(grid, MESH_SIZE);
  const median = quadraticForm ? Infinity : mesh.values.toSorted()[mesh.values.length >> 1];
  const top = Math.min(costs[1], costs[0] + MAX_EXCESS_OVER_MEDIAN * (median - costs[0]));
  const levels = isFlat
    ? []
    : decibels
      ? createDecibelLevels(costs)
      : createCostLevels([costs[0], top > costs[0] ? top : costs[1]]);
  const margin = (grid.x[1] - grid.x[0]) / 4;
  const traceContour = quadraticForm
    ? (level: number) => computeLevelEllipse(quadraticForm, level, [grid.x[0] - margin, grid.x[1] + margin])
    : createIsolineTracer(grid);
  const contours = levels.map((level) => ({ ...level, lines: traceContour(level.value) }));
  const constraintLayers = constraint ? createConstraintLayers(constraint) : [];
  return { contours, constraintLayers, mesh, costs, decibels, refinable, caveat, minima };
}
