import { createErrorExpression, getErrorColumn } from '../../design/response-errors';
import type { ModelSpec } from '../../model/model-spec';
import { computeAxisRange } from '../drawing/frame';
import type { Plot } from '../plot';
import { MAX_SCATTER_POINTS } from '../scatter';
import type { PlottedRows } from './data-plot';
import type { FitLayout } from './layout';

/** Adds a bar of one σ to each side of every point. A density has none. */
export function addErrorBars(
  plot: Plot,
  { predictors, xIndex, response }: FitLayout,
  { rows, rowCount, table }: PlottedRows,
  spec: ModelSpec,
): void {
  if (rowCount > MAX_SCATTER_POINTS) return;
  // The plot shows the response before its transform.
  const sigma = getErrorColumn(
    table,
    createErrorExpression({ ...spec, responseTransform: undefined }),
  ).values;
  const tableRows = Array.from({ length: rowCount }, (_, index) => rows?.[index] ?? index);
  const x = tableRows.map((row) => predictors[xIndex].values[row]);
  const [y, toY] = [-1, 1].map((sign) => tableRows.map((row) => response.values[row] + sign * sigma[row]));
  plot.layers.unshift({ kind: 'segments', colorRole: 'data', label: '±σ', x, toX: x, y, toY });
  plot.y.range = computeAxisRange({ ...plot, y: { ...plot.y, range: undefined } }, 'y');
}
