/** The landscape as a 3-D surface: an orthographic view, drawn with the painter's algorithm. */
import { resampleGrid, interpolateGrid } from '../../analysis/landscape/grid';
import type { NumberPair } from '../../analysis/landscape/plane';
import { createEvenTicks } from '../drawing/ticks';
import type { FacetsLayer, Layer, Plot, AxisRange, TextLayer } from '../plot';
import {
  describeLandscape,
  getHeightLabel,
  toSurfaceHeight,
  getLandscapeNote,
  type PointProjector,
} from './contour-plot';
import type { Landscape } from './landscape';
import type { CostSurface } from './cost-surface';

/** In radians. */
export interface Camera {
  azimuth: number;
  elevation: number;
}

/** Looks along the low-curvature direction that positive predictors give, so that neither slope occludes the other. */
const DEFAULT_CAMERA: Camera = { azimuth: -0.6, elevation: 0.56 };

const STANDARD_CAMERAS = [DEFAULT_CAMERA.elevation, 0.75, 0.95, 1.15].flatMap((elevation): Camera[] =>
  [0.6, 0.8, 0.4, 1, 0.2, 1.2, 1.4].flatMap((angle) =>
    [-angle, angle].map((azimuth) => ({ azimuth, elevation })),
  ),
);

/** The box is 1 wide and 1 deep, and this high. */
const BOX_HEIGHT = 0.62;
/** In units of the box. A point this little below the line of sight still shows, as its marker has a size. */
const OCCLUSION_TOLERANCE = 0.02;
const RAY_STEP = 0.025;
const LIGHT_DIRECTION = [-0.45, -0.35, 0.82];

/** Projects a point of the box, each coordinate in [0, 1], to plot coordinates. */
type Projector = (x: number, y: number, z: number) => NumberPair;

function createProjector({ azimuth, elevation }: Camera): Projector {
  const [sine, cosine, sinElevation, cosElevation] = [
    Math.sin(azimuth),
    Math.cos(azimuth),
    Math.sin(elevation),
    Math.cos(elevation),
  ];
  return (x, y, z) => [
    (x - 0.5) * cosine - (y - 0.5) * sine,
    ((x - 0.5) * sine + (y - 0.5) * cosine) * sinElevation + (z - 0.5) * BOX_HEIGHT * cosElevation,
  ];
}

const toFraction = (value: number, [low, high]: AxisRange): number => (value - low) / (high - low || 1);
const getHeightRange = (costSurface: CostSurface): AxisRange => [
  toSurfaceHeight(costSurface.costs[0], costSurface),
  toSurfaceHeight(costSurface.costs[1], costSurface),
];

/** The corner of the floor that is furthest from the camera. */
const getFarCorner = ({ azimuth }: Camera): NumberPair => [
  +(Math.sin(azimuth) > 0),
  +(Math.cos(azimuth) > 0),
];

function createFacets(costSurface: CostSurface, camera: Camera, cells: number): FacetsLayer {
  const size = cells + 1;
  const range = getHeightRange(costSurface);
  const z = resampleGrid(costSurface.mesh, size).values.map((cost) =>
    Math.max(0, toFraction(toSurfaceHeight(cost, costSurface), range)),
  );
  const view = createProjector(camera);
  const [farX, farY] = getFarCorner(camera);
  const corners = new Float32Array(8 * cells * cells);
  const [heights, lights] = [new Float32Array(cells * cells), new Float32Array(cells * cells)];
  for (let facet = 0; facet < cells * cells; facet++) {
    const i = farX ? cells - 1 - (facet % cells) : facet % cells;
    const j = farY ? cells - 1 - Math.floor(facet / cells) : Math.floor(facet / cells);
    const [a, b, c, d] = [0, 1, size + 1, size].map((offset, corner) => {
      const vertexIndex = j * size + i + offset;
      corners.set(
        view((vertexIndex % size) / cells, Math.floor(vertexIndex / size) / cells, z[vertexIndex]),
        8 * facet + 2 * corner,
      );
      return z[vertexIndex];
    });
    const [xSlope, ySlope] = [b + c - a - d, c + d - a - b].map(
      (difference) => (difference * BOX_HEIGHT * cells) / 2,
    );
    // On a linear scale most of a quadratic surface is near its minimum, so the ramp is stretched there.
    heights[facet] = ((a + b + c + d) / 4) ** (costSurface.decibels ? 1.5 : 0.55);
    lights[facet] = Math.max(
      0,
      (LIGHT_DIRECTION[2] - xSlope * LIGHT_DIRECTION[0] - ySlope * LIGHT_DIRECTION[1]) /
        Math.hypot(xSlope, ySlope, 1),
    );
  }
  return { kind: 'facets', colorRole: 'landscape', corners, heights, lights };
}

/** Grid lines on the floor and the two far walls, with ticks and names along the near edges. */
function createBoxLayers(labels: Landscape['labels'], costSurface: CostSurface, camera: Camera): Layer[] {
  const view = createProjector(camera);
  const [farX, farY] = getFarCorner(camera);
  const [nearX, nearY] = [1 - farX, 1 - farY];
  const offsetFromEdge = (edge: number, distance: number): number => edge + (edge ? distance : -distance);
  const createTicks = (range: AxisRange): [number, string][] =>
    createEvenTicks({ label: '' }, range, 3).map(({ value, label }) => [toFraction(value, range), label]);
  const [xTicks, yTicks, zTicks] = [costSurface.mesh.x, costSurface.mesh.y, getHeightRange(costSurface)].map(
    createTicks,
  );
  const addEdges = (marks: [number, string][]): number[] => [0, 1, ...marks.map(([at]) => at)];
  const gridLines = [
    ...addEdges(xTicks).map((x) => [view(x, nearY, 0), view(x, farY, 0), view(x, farY, 1)]),
    ...addEdges(yTicks).map((y) => [view(nearX, y, 0), view(farX, y, 0), view(farX, y, 1)]),
    ...addEdges(zTicks).map((z) => [view(nearX, farY, z), view(farX, farY, z), view(farX, nearY, z)]),
  ].flatMap((gridLine) => [...gridLine, [NaN, NaN]]);

  const createTextItem = ([x, y]: NumberPair, text: string): TextLayer['items'][number] => ({
    ...{ x, y: y - 0.012, text },
    align: x < -0.12 ? 'end' : x > 0.12 ? 'start' : 'middle',
  });
  const leftEdge: NumberPair = view(nearX, farY, 0)[0] < 0 ? [nearX, farY] : [farX, nearY];
  const getHeightLabelPosition = (z: number, yOffset = 0): NumberPair => [
    view(...leftEdge, z)[0] - 0.025,
    view(...leftEdge, z)[1] + 0.012 + yOffset,
  ];
  const numbers = [
    ...xTicks.map(([x, text]) => createTextItem(view(x, offsetFromEdge(nearY, 0.06), 0), text)),
    ...yTicks.map(([y, text]) => createTextItem(view(offsetFromEdge(nearX, 0.06), y, 0), text)),
    ...zTicks.filter(([z]) => z > 0.08).map(([z, text]) => createTextItem(getHeightLabelPosition(z), text)),
  ];
  const createEdgeTitle = (from: NumberPair, to: NumberPair, text: string): TextLayer['items'][number] => ({
    ...{ x: (from[0] + to[0]) / 2, y: (from[1] + to[1]) / 2 - 0.04, text },
    angle: -Math.atan((to[1] - from[1]) / (to[0] - from[0])),
  });
  const names = [
    createEdgeTitle(
      view(0, offsetFromEdge(nearY, 0.27), 0),
      view(1, offsetFromEdge(nearY, 0.27), 0),
      labels.x,
    ),
    createEdgeTitle(
      view(offsetFromEdge(nearX, 0.27), 0, 0),
      view(offsetFromEdge(nearX, 0.27), 1, 0),
      labels.y,
    ),
    createTextItem(getHeightLabelPosition(1, 0.08), getHeightLabel(costSurface)),
  ];
  return [
    {
      kind: 'line',
      colorRole: 'guide',
      muted: true,
      dashed: false,
      x: gridLines.map(([x]) => x),
      y: gridLines.map(([, y]) => y),
    },
    { kind: 'text', colorRole: 'guide', muted: true, items: numbers },
    { kind: 'text', colorRole: 'guide', items: names },
  ];
}

/** `cells` is the number of facets per side, which is lower during rotation. */
export function createSurfaceLayers(
  labels: Landscape['labels'],
  costSurface: CostSurface,
  camera: Camera,
  cells: number,
): Layer[] {
  const [grid, ...text] = createBoxLayers(labels, costSurface, camera);
  return [grid, createFacets(costSurface, camera, cells), ...text];
}

export function createSurfacePlot(
  landscape: Landscape,
  costSurface: CostSurface,
  camera: Camera,
  layers: Layer[],
): Plot {
  const isOptimumHidden =
    landscape.minCost !== null && isOccluded(costSurface, camera, landscape.plan.plane.centre);
  const halfHeight =
    Math.SQRT1_2 * Math.sin(camera.elevation) + (BOX_HEIGHT / 2) * Math.cos(camera.elevation);
  return {
    title: costSurface.decibels ? 'Cost surface in decibels' : 'Cost surface',
    summary: describeLandscape(landscape, costSurface),
    note:
      [getLandscapeNote(landscape, costSurface), isOptimumHidden && 'The near slope hides the optimum.']
        .filter(Boolean)
        .join(' ') || undefined,
    x: { label: '', range: [-1.02, 1.02] },
    y: { label: '', range: [-halfHeight - 0.13, halfHeight + 0.01] },
    ...{ equalAspect: true, hideAxes: true, layers },
  };
}

/** The surface's height, from 0 to 1, above a point of the box's floor. NaN outside the box. */
function computeHeight(costSurface: CostSurface, xFraction: number, yFraction: number): number {
  if (!(Math.min(xFraction, yFraction) >= 0 && Math.max(xFraction, yFraction) <= 1)) return NaN;
  const last = costSurface.mesh.size - 1;
  const cost = interpolateGrid(costSurface.mesh, xFraction * last, yFraction * last);
  return Math.max(0, toFraction(toSurfaceHeight(cost, costSurface), getHeightRange(costSurface)));
}

/** Whether the ray from a point of the surface to the camera passes under the surface. */
function isOccluded(costSurface: CostSurface, { azimuth, elevation }: Camera, [x, y]: NumberPair): boolean {
  const [xFraction, yFraction] = [toFraction(x, costSurface.mesh.x), toFraction(y, costSurface.mesh.y)];
  const start = computeHeight(costSurface, xFraction, yFraction);
  for (let distance = RAY_STEP; distance < Math.SQRT2; distance += RAY_STEP) {
    const surface = computeHeight(
      costSurface,
      xFraction - distance * Math.sin(azimuth),
      yFraction - distance * Math.cos(azimuth),
    );
    if (Number.isNaN(surface)) break;
    if (surface > start + (distance * Math.tan(elevation)) / BOX_HEIGHT + OCCLUSION_TOLERANCE) return true;
  }
  return false;
}

/** The lowest standard camera from which the optimum is visible, and if possible the active run's start too. */
export function selectCamera(costSurface: CostSurface, { plan, paths: [{ x, y }] }: Landscape): Camera {
  const cameras = STANDARD_CAMERAS.filter((camera) => !isOccluded(costSurface, camera, plan.plane.centre));
  return (
    cameras.find((camera) => !isOccluded(costSurface, camera, [x[0], y[0]])) ?? cameras[0] ?? DEFAULT_CAMERA
  );
}

/** Projects points onto the surface. They are drawn over it, so those occluded or outside the box become NaN. */
export function createSurfaceProjector(costSurface: CostSurface, camera: Camera): PointProjector {
  const view = createProjector(camera);
  return (x, y) => {
    const [xFraction, yFraction] = [toFraction(x, costSurface.mesh.x), toFraction(y, costSurface.mesh.y)];
    const height = computeHeight(costSurface, xFraction, yFraction);
    return Number.isNaN(height) || isOccluded(costSurface, camera, [x, y])
      ? [NaN, NaN]
      : view(xFraction, yFraction, height);
  };
}
