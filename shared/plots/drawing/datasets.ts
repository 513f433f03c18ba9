/** Layers as Chart.js datasets. Their data is in the scales' own format, so it needs no parsing. */
import type { PlotTheme } from '../palette';
import type { ContoursLayer, Layer, LineLayer, NumberArray, Plot, SegmentsLayer } from '../plot';
import { placeCaption, placeContourLabel, placeTexts } from './captions';
import { clipPolyline, clipSegment } from './clip';
import { type Frame, getLogOffset, isInside, type Point, toPixels } from './frame';
import { type Caption, getBandColor, getColor, getLineStyle, getMarkStyle } from './styles';

/** Unless it has a `type`, a dataset of the line controller, which draws points too. */
export type Dataset = { data: Point[]; captions?: Caption[] } & Record<string, unknown>;

const LINE_BREAK = { x: NaN, y: NaN };
const MAX_DOTS = 80;

/** Omits values outside a scale's domain, such as 0 on a logarithmic one: Chart.js would draw them at its minimum. */
const createData = (frame: Frame, x: NumberArray, y: NumberArray, margin = Infinity): Point[] =>
  Array.from(x, (_, i) => ({ x: x[i], y: y[i] })).filter((point) =>
    isInside(frame, toPixels(frame, point), margin),
  );

/** `polylines` are in pixels. */
function createLine(frame: Frame, polylines: Point[][], style: object): Dataset {
  const data: Point[] = [];
  for (const polyline of polylines) {
    if (data.length > 0) data.push(LINE_BREAK);
    for (const { x, y } of polyline) data.push({ x: frame.x.toValue(x), y: frame.y.toValue(y) });
  }
  return { data, ...style };
}

function convertLine(layer: LineLayer, frame: Frame, theme: PlotTheme): Dataset[] {
  const { polylines, length } = clipPolyline(frame, layer.x, layer.y);
  // At the normal stroke width, a line this long relative to the frame would merge into a solid area.
  const isDense = layer.colorRole !== 'guide' && length > 4 * (frame.width + frame.height);
  const thinStyle = { borderWidth: 1, borderColor: getColor(layer, theme, layer.muted ? 0.25 : 0.7) };
  const line = createLine(frame, polylines, isDense ? thinStyle : getLineStyle(layer, theme));
  if (!layer.dots) return [line];
  const vertices = createData(frame, layer.x, layer.y, 0);
  const pixels = vertices.map((point) => toPixels(frame, point));
  const isApart = ({ x, y }: Point, previous = LINE_BREAK): boolean =>
    !(Math.hypot(x - previous.x, y - previous.y) < 7);
  const data = vertices.filter((_, i) => isApart(pixels[i], pixels[i - 1])).slice(0, MAX_DOTS);
  return [line, { data, ...getMarkStyle(layer, theme, layer.muted || isDense ? 1.8 : 2.6) }];
}

function convertSegments(layer: SegmentsLayer, frame: Frame, theme: PlotTheme): Dataset {
  const { x, y, toX, toY } = layer;
  const polylines = Array.from(x, (_, i) =>
    clipSegment(frame, toPixels(frame, { x: x[i], y: y[i] }), toPixels(frame, { x: toX[i], y: toY[i] })),
  ).filter((polyline) => !!polyline);
  const arrowheads = (layer.arrows ? polylines : []).map(([tail, tip]) => {
    const angles = [-0.45, 0.45].map(
      (angleOffset) => angleOffset + Math.atan2(tail.y - tip.y, tail.x - tip.x),
    );
    const barbs = angles.map((angle) => ({ x: tip.x + 8 * Math.cos(angle), y: tip.y + 8 * Math.sin(angle) }));
    return [barbs[0], tip, barbs[1]];
  });
  const borderColor = getColor(layer, theme, !layer.muted ? 1 : x.length > 200 ? 0.25 : 0.5);
  return createLine(frame, [...polylines, ...arrowheads], { ...getLineStyle(layer, theme), borderColor });
}

/** The fill has a controller of its own, and the lines are an ordinary dataset. */
function convertContours(layer: ContoursLayer, frame: Frame, theme: PlotTheme): Dataset[] {
  const fillDataset = { type: 'contours', data: [], layer, frame, theme };
  if (layer.filled && layer.muted) return [fillDataset];
  const captions: Caption[] = [];
  const polylines = layer.contours.flatMap(({ text, lines }) => {
    const visible = lines.flatMap((line) => clipPolyline(frame, line, line, 2).polylines);
    if (text) captions.push(...placeContourLabel(frame, text, visible, captions));
    return visible;
  });
  // A line of one pixel takes the rasteriser's fast path.
  const style = layer.filled
    ? { borderColor: getColor(layer, theme, 0.62), borderWidth: 1 }
    : getLineStyle(layer, theme);
  return [...(layer.filled ? [fillDataset] : []), { ...createLine(frame, polylines, style), captions }];
}

/** @param rowPointCount of the whole plot, so that all groups of rows have marks of one size. */
function convertLayer(
  layer: Layer,
  frame: Frame,
  theme: PlotTheme,
  rowPointCount: number,
): Dataset | Dataset[] {
  switch (layer.kind) {
    case 'line':
      return convertLine(layer, frame, theme);
    case 'segments':
      return convertSegments(layer, frame, theme);
    case 'contours':
      return convertContours(layer, frame, theme);
    case 'points': {
      const count = layer.rows ? rowPointCount : layer.x.length;
      const spacing = layer.useMinRadius ? 0 : Math.sqrt((frame.width * frame.height) / count);
      const radius = Math.max(1.8, Math.min(4.6, 1.2 + spacing / 15)) * (layer.muted ? 0.8 : 1);
      const alpha = layer.muted ? 0.45 : count > 400 ? 0.62 : 0.85;
      return { data: createData(frame, layer.x, layer.y, 4), ...getMarkStyle(layer, theme, radius, alpha) };
    }
    case 'marker': {
      const [data, captions] = [
        createData(frame, [layer.x], [layer.y], 4),
        placeCaption(frame, layer, layer.text),
      ];
      return { data, captions, ...getMarkStyle(layer, theme, layer.muted ? 4 : 5.4) };
    }
    case 'rule': {
      const xs = layer.x === undefined ? frame.x.range : [layer.x, layer.x];
      const ys =
        layer.x === undefined ? xs.map((x) => (layer.y ?? 0) + (layer.slope ?? 0) * x) : frame.y.range;
      const line = createLine(frame, clipPolyline(frame, xs, ys).polylines, getLineStyle(layer, theme));
      return { ...line, captions: placeCaption(frame, { x: xs[1], y: ys[1] }, layer.text) };
    }
    case 'bars': {
      const data = createData(frame, layer.x, layer.y);
      const barThickness = Math.max(1, Math.min(12, (0.55 * frame.width) / data.length));
      return { type: 'bar', data, barThickness, backgroundColor: getColor(layer, theme) };
    }
    case 'band': {
      // A band that reaches 0 on a log axis runs off the bottom of the frame.
      const low = Array.from(layer.low, (y) =>
        y <= 0 && Number.isNaN(frame.y.toPixel(y)) ? frame.y.range[0] : y,
      );
      const data = [...createData(frame, layer.x, low), ...createData(frame, layer.x, layer.high).reverse()];
      return { data, showLine: false, fill: 'shape', backgroundColor: getBandColor(layer, theme) };
    }
    case 'text':
      return { data: [], captions: placeTexts(frame, layer) };
    default:
      return { type: layer.kind, data: [], layer, frame, theme };
  }
}

/** The properties of a dataset from which Chart.js resolves its options. */
export const omitGeometry = (dataset: Dataset): object => ({
  ...dataset,
  data: null,
  captions: null,
  layer: null,
  frame: null,
});

export function createDatasets(plot: Plot, frame: Frame, theme: PlotTheme): Dataset[] {
  const [dx, dy] = [plot.x, plot.y].map(getLogOffset);
  const rowPointCount = plot.layers.reduce(
    (sum, layer) => sum + (layer.kind === 'points' && layer.rows ? layer.x.length : 0),
    0,
  );
  const datasets = plot.layers.flatMap((layer) => convertLayer(layer, frame, theme, rowPointCount));
  return datasets.map((dataset, index) => ({
    ...dataset,
    data: dx || dy ? dataset.data.map(({ x, y }) => ({ x: x + dx, y: y + dy })) : dataset.data,
    // Chart.js draws the highest order first.
    order: -index,
    clip: 0,
    // Chart.js clips a fill along its index axis, which for categories is at the centres of the first and last.
    ...(plot.x.categories && 'fill' in dataset && { indexAxis: 'y' }),
  }));
}
