/** One plot whose axes consist of panels: scatterplots below the diagonal, histograms on it and correlations above. */
import { computeCorrelations, formatCorrelation } from '../../analysis/exploration/correlation';
import type { Grouping } from '../../analysis/exploration/grouping';
import { sampleRows } from '../../analysis/landscape/row-sample';
import { formatCount, formatList, formatNumber, formatQuantity } from '../../base/format';
import { shortenLabels } from '../../base/shorten-labels';
import type { TaskContext } from '../../base/task-context';
import { getScaleTransform, toAxisFraction } from '../axis-scale';
import { listClassStyles } from '../classes/class-styles';
import { createEvenTicks } from '../drawing/ticks';
import type { Axis, AxisRange, Layer, Plot, TextLayer, Tick } from '../plot';
import { computeExtent, MAX_SCATTER_POINTS } from '../scatter';

export interface MatrixColumn {
  axis: Axis;
  /** One for each included row. */
  values: Float64Array;
}

/** Over all panels. */
const MAX_POINTS = 8000;
const PANEL_MARGIN = 0.08;
/** As a fraction of the panel. The name goes above. */
const HISTOGRAM_HEIGHT = 0.66;

function listTicks(axis: Axis, extent: AxisRange, maxCount: number): Tick[] {
  const exponents = extent.map(Math.log10) as AxisRange;
  if (axis.scale === 'log' && exponents[1] - exponents[0] > 1.5)
    return createEvenTicks({ label: '', integer: true }, exponents, maxCount - 1).map(({ value }) => ({
      value: 10 ** value,
      label: formatNumber(10 ** value),
    }));
  const candidates = [3, 2.5, 2, 1.5, 1].map((count) => createEvenTicks(axis, extent, count));
  return candidates.find((ticks) => ticks.length <= maxCount) ?? [];
}

/** `coordinates` are on the scale of the axis, with this `extent`. */
function createHistogram(
  coordinates: Float64Array,
  [low, high]: AxisRange,
  index: number,
  bottom: number,
): Layer {
  const binCount = Math.min(30, Math.ceil(1.5 * Math.log2(coordinates.length + 1)));
  const counts = new Array<number>(binCount).fill(0);
  for (let i = 0; i < coordinates.length; i++) {
    const bin = Math.floor(((coordinates[i] - low) / (high - low)) * binCount);
    if (bin >= 0) counts[Math.min(binCount - 1, bin)]++;
  }
  const maxCount = Math.max(1, ...counts);
  const x = counts.flatMap((_, bin) =>
    [bin, bin + 1].map((edge) => index + (PANEL_MARGIN + edge / binCount) / (1 + 2 * PANEL_MARGIN)),
  );
  const heights = counts
    .flatMap((count) => [count, count])
    .map((count) => bottom + (HISTOGRAM_HEIGHT * count) / maxCount);
  return { kind: 'band', colorRole: 'data', x, low: x.map(() => bottom), high: heights };
}

export async function createScatterplotMatrix(
  columns: MatrixColumn[],
  rows: Int32Array | null,
  grouping: Grouping | null,
  context: TaskContext,
): Promise<Plot> {
  const size = columns.length;
  const rowCount = columns[0].values.length;
  const coordinates = columns.map(({ axis, values }) =>
    axis.scale === 'log' ? values.map(Math.log) : values,
  );
  const extents = coordinates.map((values): AxisRange => {
    const [low, high] = computeExtent(values);
    return high > low ? [low, high] : Number.isFinite(low) ? [low - 1, low + 1] : [0, 1];
  });
  const panels = columns.map(({ axis }, i): Axis => {
    const [low, high] = extents[i];
    const margin = PANEL_MARGIN * (high - low);
    return { ...axis, range: [low - margin, high + margin].map(getScaleTransform(axis).invert) as AxisRange };
  });
  const createAxis = (order: Axis[], maxTickCount: number): Axis => ({
    label: '',
    range: [0, size],
    panels: order,
    ticks: order.flatMap((panel, position) => {
      const extent = extents[panels.indexOf(panel)].map(getScaleTransform(panel).invert) as AxisRange;
      const ticks = listTicks(panel, extent, panel.scale === 'date' ? 1 : maxTickCount);
      return ticks.map(({ value, label }) => ({ value: position + toAxisFraction(panel, value), label }));
    }),
  });
  const getBottom = (i: number): number => size - 1 - i;

  const pairs = columns.flatMap((_, i) => columns.slice(0, i).map((_, j) => [i, j]));
  const sample = [
    ...sampleRows(
      { rows: null, rowCount },
      Math.min(MAX_SCATTER_POINTS, Math.floor(MAX_POINTS / pairs.length)),
    ),
  ];
  const getRow = (index: number): number => rows?.[index] ?? index;
  const styles = grouping
    ? listClassStyles(grouping.labels.map((label) => `${grouping.name} = ${label}`))
    : [];
  const ungroupedStyle = grouping
    ? ({ colorRole: 'guide', label: `${grouping.name} missing` } as const)
    : ({ colorRole: 'data' } as const);
  const pointLayers = [ungroupedStyle, ...styles].flatMap((style, styleIndex): Layer[] => {
    const indices = sample.filter((index) => (grouping?.getGroup(getRow(index)) ?? -1) === styleIndex - 1);
    const mapPoints = (getValue: (index: number, i: number, j: number) => number): Float64Array =>
      Float64Array.from(pairs.flatMap(([i, j]) => indices.map((index) => getValue(index, i, j))));
    const x = mapPoints((index, _, j) => j + toAxisFraction(panels[j], columns[j].values[index]));
    const y = mapPoints((index, i) => getBottom(i) + toAxisFraction(panels[i], columns[i].values[index]));
    return indices.length > 0
      ? [
          {
            ...style,
            kind: 'points',
            useMinRadius: sample.length * size > 400,
            x,
            y,
            rows: mapPoints(getRow),
          },
        ]
      : [];
  });

  const correlations = await computeCorrelations(coordinates, 'pearson', context);
  const names = columns.map(({ axis }) => axis.label);
  const texts: TextLayer['items'] = [
    ...shortenLabels(names, Math.floor(110 / size)).map((text, i) => ({
      x: i + 0.5,
      y: getBottom(i) + 0.84,
      text,
      size: 13,
    })),
    ...pairs.map(([i, j]) => {
      const { value } = correlations[i][j];
      return {
        x: i + 0.5,
        y: getBottom(j) + 0.5,
        text: formatCorrelation(value),
        size: Math.round(12 + 10 * Math.abs(value ?? 0)),
      };
    }),
  ];
  const edges = Array.from({ length: size + 1 }, (_, edge) => edge);
  const [starts, ends] = [0, size].map((end) => edges.map(() => end));
  const getStrength = ([i, j]: number[]): number => Math.abs(correlations[i][j].value ?? 0);
  const [i, j] = pairs.reduce((best, pair) => (getStrength(pair) > getStrength(best) ? pair : best));
  const y = createAxis(panels.toReversed(), 3);
  const notes = [
    sample.length < rowCount &&
      `Points are a sample of ${formatCount(sample.length)} of ${formatCount(rowCount)} rows. Histograms and correlations use all.`,
    panels.some(({ scale }) => scale === 'log') && 'A column on a log axis is correlated as its logarithm.',
  ];
  return {
    title: 'Scatterplot matrix',
    summary: `Every pair of ${formatList(names)}, for ${formatQuantity(rowCount, 'row')}. The strongest correlation is ${formatCorrelation(correlations[i][j].value)}, of ${names[j]} with ${names[i]}.`,
    note: notes.filter(Boolean).join(' ') || undefined,
    x: createAxis(panels, size > 5 ? 2 : 3),
    // The top row holds no scatterplot.
    y: { ...y, ticks: y.ticks!.filter(({ value }) => value < size - 1) },
    layers: [
      {
        kind: 'segments',
        colorRole: 'guide',
        muted: true,
        x: [...edges, ...starts],
        toX: [...edges, ...ends],
        y: [...starts, ...edges],
        toY: [...ends, ...edges],
      },
      ...coordinates.map((values, index) => createHistogram(values, extents[index], index, getBottom(index))),
      ...pointLayers,
      { kind: 'text', colorRole: 'best', items: texts },
    ],
  };
}
