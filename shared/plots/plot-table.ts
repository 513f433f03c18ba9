import { formatDate } from './drawing/ticks';
import type { Axis, Layer, NumberArray, Plot } from './plot';
import { resolvePanel } from './axis-scale';

type Cell = string | number | null;

export interface PlotTable {
  header: string[];
  rows: Cell[][];
}

/** The vertices of a layer, as series of x and y. */
function listSeries(layer: Layer): { name?: string; x: NumberArray; y: NumberArray; rows?: NumberArray }[] {
  switch (layer.kind) {
    case 'points':
    case 'line':
    case 'bars':
      return [layer];
    case 'marker':
      return [{ name: layer.text, x: [layer.x], y: [layer.y] }];
    case 'band':
      return [
        { name: 'lower end', x: layer.x, y: layer.low },
        { name: 'upper end', x: layer.x, y: layer.high },
      ];
    case 'segments':
      return [
        { name: 'from', x: layer.x, y: layer.y },
        { name: 'to', x: layer.toX, y: layer.toY },
      ];
    case 'rule':
      return layer.slope || !(layer.label ?? layer.text)
        ? []
        : [{ name: layer.text, x: [layer.x ?? NaN], y: [layer.y ?? NaN] }];
    case 'contours':
      return (layer.muted ? [] : layer.contours).flatMap(({ text, lines }) =>
        lines.map((line) => {
          const stride = 2 * Math.ceil(line.length / 32);
          const sampleCoordinates = (offset: number): number[] =>
            Array.from(line).filter((_, i) => i % stride === offset);
          return { name: text && `Contour at ${text}`, x: sampleCoordinates(0), y: sampleCoordinates(1) };
        }),
      );
    default:
      return [];
  }
}

/** A value with an explicit tick takes that tick's label, as λ = 0 does on a logarithmic axis. */
function toCell(position: number, plotAxis: Axis): Cell {
  if (!Number.isFinite(position)) return null;
  const {
    value,
    axis: { scale, ticks, categories },
  } = resolvePanel(plotAxis, position);
  const label = categories?.[Math.round(value)] ?? ticks?.find((tick) => tick.value === value)?.label;
  if (label !== undefined) return String(Number(label)) === label ? Number(label) : label;
  return scale === 'date' ? formatDate(value) : value;
}

/** A plot's data, with one row for each drawn point. Table row numbers are one-based. */
export function createPlotTable(plot: Plot): PlotTable {
  const rows = plot.layers.flatMap((layer) =>
    listSeries(layer).flatMap(({ name, x, y, rows: tableRows }) =>
      Array.from(x, (_, i) => [
        [layer.label, name].filter(Boolean).join(', ') || plot.title,
        tableRows ? tableRows[i] + 1 : null,
        toCell(x[i], plot.x),
        toCell(y[i], plot.y),
      ]).filter((row) => row[2] !== null || row[3] !== null),
    ),
  );
  const header = ['Series', 'Row', plot.x.label, plot.y.label];
  if (rows.some((row) => row[1] !== null)) return { header, rows };
  return { header: header.toSpliced(1, 1), rows: rows.map((row) => row.toSpliced(1, 1)) };
}
