/** Chart.js controllers for the layers that it has no chart type for: contours, density and the surface. */
import { DatasetController } from 'chart.js';
import { getHeightColor, type PlotTheme } from '../palette';
import type { ContoursLayer, DensityLayer, FacetsLayer, NumberArray } from '../plot';
import type { Frame } from './frame';
import { type Context, getColor } from './styles';

type LayerDataset<Layer> = { layer: Layer; frame: Frame; theme: PlotTheme };

const DENSITY_LEVELS = 12;

/** Keeps a vertex of a filled shape within the rasteriser's coordinate range. */
const clampPixel = (pixel: number): number => Math.max(-3e4, Math.min(3e4, pixel));

/** Adds a closed polygon to the path, from interleaved x and y between `start` and `end`. */
function tracePolygon(
  context: Context,
  frame: Frame,
  values: NumberArray,
  start = 0,
  end = values.length,
): void {
  for (let i = start; i < end; i += 2) {
    const [x, y] = [clampPixel(frame.x.toPixel(values[i])), clampPixel(frame.y.toPixel(values[i + 1]))];
    context[i === start ? 'moveTo' : 'lineTo'](x, y);
  }
  context.closePath();
}

function drawContours(context: Context, { layer, frame, theme }: LayerDataset<ContoursLayer>): void {
  context.fillStyle = getColor(layer, theme, Math.min(0.05, 0.42 / layer.contours.length));
  for (const { lines } of layer.contours) {
    context.beginPath();
    for (const line of lines) tracePolygon(context, frame, line);
    context.fill('evenodd');
  }
}

function drawDensity(context: Context, { layer, frame, theme }: LayerDataset<DensityLayer>): void {
  const { x, y, columns, opacities } = layer;
  const rows = opacities.length / columns;
  const [[x0, x1], [y0, y1]] = [x.map(frame.x.toPixel), y.map(frame.y.toPixel)];
  const getLeft = (i: number): number => Math.round(x0 + ((x1 - x0) * i) / columns);
  const getBottom = (j: number): number => Math.round(y0 + ((y1 - y0) * j) / rows);
  const levels = opacities.map((opacity) => Math.ceil((opacity / 255) * DENSITY_LEVELS));
  for (let level = 1; level <= DENSITY_LEVELS; level++) {
    context.fillStyle = getColor(layer, theme, level / DENSITY_LEVELS);
    context.beginPath();
    // One rectangle for each run of cells at this level.
    for (let cell = levels.indexOf(level); cell >= 0; cell = levels.indexOf(level, cell)) {
      const row = Math.floor(cell / columns);
      const [left, bottom] = [getLeft(cell % columns), getBottom(row)];
      do cell++;
      while (cell % columns > 0 && levels[cell] === level);
      context.rect(left, bottom, getLeft(cell - row * columns) - left, getBottom(row + 1) - bottom);
    }
    context.fill();
  }
}

const facetColors: string[] = [];

function drawFacets(context: Context, { layer, frame }: LayerDataset<FacetsLayer>): void {
  const { corners, heights, lights } = layer;
  context.lineWidth = 1;
  for (let facet = 0; facet < heights.length; facet++) {
    const [height, light] = [Math.round(heights[facet] * 127), Math.round(lights[facet] * 31)];
    const color = (facetColors[height * 32 + light] ??= getHeightColor(height / 127, light / 31));
    context.fillStyle = context.strokeStyle = color;
    context.beginPath();
    tracePolygon(context, frame, corners, 8 * facet, 8 * facet + 8);
    context.fill();
    // The outline closes the seams that antialiasing leaves between neighbours.
    context.stroke();
  }
}

const drawers = { contours: drawContours, density: drawDensity, facets: drawFacets };

/** Each draws straight from its layer's typed arrays, with no element per vertex. */
export const layerControllers = Object.entries(drawers).map(
  ([id, drawLayer]) =>
    class extends DatasetController {
      static id = id;
      static defaults: object = { dataElementType: 'point', datasetElementType: false };
      override draw = (): void => drawLayer(this.chart.ctx, this.getDataset() as never);
    },
);
