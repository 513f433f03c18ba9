import { estimateGridGradient, type PlotWindow } from '../../analysis/landscape/grid';
import type { NumberPair } from '../../analysis/landscape/plane';
import { formatNumber, formatQuantity } from '../../base/format';
import { getRunColorRole } from '../palette';
import type { Layer, LineLayer, Plot, SegmentsLayer } from '../plot';
import type { Landscape } from './landscape';
import type { ProjectedPath } from './paths';
import { toDecibels, type CostSurface } from './cost-surface';

/** A run's position at the selected step. */
export interface RunPosition {
  slot: number;
  step: number;
  x: number;
  y: number;
  cost: number;
}

/** Maps a point of the plane, with its cost, to the plot's own coordinates. */
export type PointProjector = (x: number, y: number, cost: number) => NumberPair;

const projectFlat: PointProjector = (x, y) => [x, y];

export const getHeightLabel = ({ decibels }: CostSurface): string =>
  decibels ? '10·log₁₀ J (dB)' : 'Cost J';
export const toSurfaceHeight = (cost: number, { decibels, costs }: CostSurface): number =>
  decibels ? toDecibels(cost, costs[1]) : cost;

export function describeLandscape(
  { labels, plan, minCost, paths }: Landscape,
  costSurface: CostSurface,
): string {
  const isCurve = plan.plane.anchor.length === 1;
  const formatRange = (side: 'x' | 'y'): string =>
    `${labels[side]} from ${plan.window[side].map((end) => formatNumber(end)).join(' to ')}`;
  const formatPoint = (x: number, y: number): string =>
    isCurve ? formatNumber(x) : `(${formatNumber(x)}, ${formatNumber(y)})`;
  const [low, high] = costSurface.costs.map((cost) => formatNumber(toSurfaceHeight(cost, costSurface)));
  return [
    `${getHeightLabel(costSurface)} runs from ${low} to ${high} over ${formatRange('x')}${isCurve ? '' : ` and ${formatRange('y')}`}.`,
    minCost === null ? 'It has no lowest point.' : `It is lowest at ${formatPoint(...plan.plane.centre)}.`,
    ...(costSurface.minima?.length
      ? [
          `This slice has ${formatQuantity(costSurface.minima.length, 'other local minimum', 'other local minima')} in view.`,
        ]
      : []),
    ...paths.map(
      ({ name, x, y }) =>
        `${name} goes from ${formatPoint(x[0], y[0])} to ${formatPoint(x.at(-1)!, y.at(-1)!)}.`,
    ),
  ].join(' ');
}

export const getLandscapeNote = ({ note }: Landscape, { caveat }: CostSurface): string | undefined =>
  [note, caveat].filter(Boolean).join(' ') || undefined;

/** Arrows of equal `length` along the negative gradient at each point. */
export function createDescentArrows(
  { mesh }: CostSurface,
  points: NumberPair[],
  length: number,
): Omit<SegmentsLayer, 'colorRole'> {
  const arrows = points.flatMap(([x, y]) => {
    const slope = estimateGridGradient(mesh, x, y);
    const factor = slope ? length / Math.hypot(...slope) : NaN;
    return slope ? [[x, y, x - factor * slope[0], y - factor * slope[1]]] : [];
  });
  const [x, y, toX, toY] = [0, 1, 2, 3].map((part) => arrows.map((arrow) => arrow[part]));
  return { kind: 'segments', x, y, toX, toY, arrows: true };
}

function createArrowField(costSurface: CostSurface): Layer {
  const { x, y } = costSurface.mesh;
  const spacing = Math.sqrt(((x[1] - x[0]) * (y[1] - y[0])) / 40);
  const spacePositions = ([low, high]: NumberPair): number[] => {
    const count = Math.max(1, Math.min(16, Math.round((high - low) / spacing)));
    return Array.from({ length: count }, (_, i) => low + ((high - low) * (i + 0.5)) / count);
  };
  const points = spacePositions(x).flatMap((xValue) =>
    spacePositions(y).map((yValue): NumberPair => [xValue, yValue]),
  );
  return {
    ...createDescentArrows(costSurface, points, 0.33 * spacing),
    colorRole: 'best',
    muted: true,
    label: 'Downhill, −∇J',
  };
}

/** The layers that do not depend on the runs. The landscape of a one-term model is a curve. */
export function createStaticLayers(
  costSurface: CostSurface,
  isCurve: boolean,
  equalAspect: boolean,
): Layer[] {
  const minima: Layer[] = (costSurface.minima ?? []).map(({ x, y, cost }) => ({
    kind: 'marker',
    colorRole: 'best',
    shape: 'cross',
    label: 'Local minimum',
    x,
    y: isCurve ? toSurfaceHeight(cost, costSurface) : y,
  }));
  if (isCurve) {
    const { x, size, values } = costSurface.mesh;
    const xs = Array.from({ length: size }, (_, i) => x[0] + ((x[1] - x[0]) * i) / (size - 1));
    return [
      {
        kind: 'line',
        colorRole: 'landscape',
        x: xs,
        y: xs.map((_, i) => toSurfaceHeight(values[i], costSurface)),
      },
      ...minima,
    ];
  }
  const contours: Layer = {
    kind: 'contours',
    colorRole: 'landscape',
    contours: costSurface.contours,
    filled: true,
  };
  const layers: Layer[] = equalAspect
    ? [contours, createArrowField(costSurface), ...minima]
    : [contours, ...minima];
  return [...layers, ...costSurface.constraintLayers];
}

/** During a zoom, `window` may be newer than the cost surface. */
export function createContourPlot(
  landscape: Landscape,
  costSurface: CostSurface,
  layers: Layer[],
  { window = landscape.window, equalAspect }: { window?: PlotWindow; equalAspect?: boolean } = {},
): Plot {
  const isCurve = landscape.parameters.length === 1;
  return {
    title: costSurface.decibels ? 'Cost landscape in decibels' : 'Cost landscape',
    summary: describeLandscape(landscape, costSurface),
    note: getLandscapeNote(landscape, costSurface),
    x: { label: landscape.labels.x, range: window.x },
    y: isCurve ? { label: getHeightLabel(costSurface) } : { label: landscape.labels.y, range: window.y },
    equalAspect: equalAspect && !isCurve,
    layers,
  };
}

export const createContourProjector = (landscape: Landscape, costSurface: CostSurface): PointProjector =>
  landscape.parameters.length === 1 ? (x, _, cost) => [x, toSurfaceHeight(cost, costSurface)] : projectFlat;

function createRunPathLayers(
  path: ProjectedPath,
  position: RunPosition | undefined,
  project: PointProjector,
): Layer[] {
  const colorRole = getRunColorRole(path.slot);
  const points = Array.from(path.x, (x, i) => project(x, path.y[i], path.costs[i]));
  const createLine = (part: NumberPair[]): LineLayer => ({
    kind: 'line',
    colorRole,
    x: part.map(([x]) => x),
    y: part.map(([, y]) => y),
  });
  const nextIndex = position ? path.iterations.findIndex((iteration) => iteration > position.step) : -1;
  const current =
    position && nextIndex >= 0 ? project(position.x, position.y, position.cost) : points.at(-1)!;
  const completed = nextIndex < 0 ? points : [...points.slice(0, nextIndex), current];
  const createUnlistedStyle = (suffix: string): Pick<Layer, 'colorRole' | 'label' | 'hiddenInLegend'> => ({
    colorRole,
    label: `${path.name}, ${suffix}`,
    hiddenInLegend: true,
  });
  const layers: Layer[] = [
    { ...createLine(completed), label: path.name, dots: true },
    { ...createUnlistedStyle('start'), kind: 'marker', shape: 'ring', x: points[0][0], y: points[0][1] },
    { ...createUnlistedStyle('step shown'), kind: 'marker', x: current[0], y: current[1] },
  ];
  if (nextIndex < 0) return layers;
  return [
    {
      ...createLine([current, ...points.slice(nextIndex)]),
      ...createUnlistedStyle('still to come'),
      muted: true,
    },
    ...layers,
  ];
}

/** The optimum, and each run's path: bold as far as its position, and faint beyond. */
export function createPathLayers(
  { paths, plan, minCost, mayHaveOtherMinima }: Landscape,
  positions: RunPosition[],
  project: PointProjector,
): Layer[] {
  const layers = paths.toReversed().flatMap((path) =>
    createRunPathLayers(
      path,
      positions.find(({ slot }) => slot === path.slot),
      project,
    ),
  );
  if (minCost === null) return layers;
  const [x, y] = project(...plan.plane.centre, minCost);
  return [
    ...layers,
    { kind: 'marker', colorRole: 'best', label: mayHaveOtherMinima ? 'Best found' : 'Optimum', x, y },
  ];
}

/** Contours with every run's complete path, as one plot. */
export function createFullContourPlot(landscape: Landscape, costSurface: CostSurface): Plot {
  const paths = createPathLayers(landscape, [], createContourProjector(landscape, costSurface));
  return createContourPlot(landscape, costSurface, [
    ...createStaticLayers(costSurface, landscape.parameters.length === 1, false),
    ...paths.map((layer) => ({ ...layer, excludedFromRange: true })),
  ]);
}
