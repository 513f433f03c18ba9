import { findLargestIndices, type RowDiagnostics } from '../../analysis/diagnostics/row-diagnostics';
import { MAX_LEVERAGE } from '../../analysis/inference/robust-errors';
import { formatQuantity, formatCount, formatNumber } from '../../base/format';
import type { TaskContext } from '../../base/task-context';
import type { Layer, MarkerLayer } from '../plot';
import { MAX_SCATTER_POINTS, createScatterFromArrays } from '../scatter';
import { type Figure, formatRowName, getTableRow } from './figure';

type Influence = NonNullable<RowDiagnostics['influence']>;

/** The conventional threshold for an influential row. */
const LARGE_COOKS_DISTANCE = 0.5;

export async function createLeverageFigure(
  { leverage }: Influence,
  standardised: Float64Array,
  rows: Int32Array | null,
  termCount: number,
  context: TaskContext,
): Promise<Figure> {
  const scatter = await createScatterFromArrays(
    { x: leverage, y: standardised, rows: rows ?? undefined, colorRole: 'data' },
    context,
  );
  const [maxIndex] = findLargestIndices(leverage, 1);
  const average = termCount / leverage.length;
  const fullLeverageCount =
    leverage[maxIndex] > MAX_LEVERAGE ? leverage.filter((hat) => hat > MAX_LEVERAGE).length : 0;
  const fullLeverageNote = `Not drawn: ${formatQuantity(fullLeverageCount, 'row')} of leverage 1, which the fit must pass through.`;
  const limit: Layer = { kind: 'rule', colorRole: 'guide', x: 2 * average, text: 'twice the average' };
  return {
    plot: {
      title: 'Residuals against leverage',
      summary: `The highest leverage is ${formatNumber(leverage[maxIndex], 3)}, in ${formatRowName(rows, maxIndex)}. The average is ${formatNumber(average, 3)}.`,
      note: [scatter.note, fullLeverageCount > 0 && fullLeverageNote].filter(Boolean).join(' ') || undefined,
      x: { label: 'Leverage' },
      y: { label: 'Standardised residual' },
      layers: [
        { kind: 'rule', colorRole: 'guide', y: 0 },
        ...(average < 0.5 ? [limit] : []),
        ...scatter.layers,
      ],
    },
    guide:
      'The right-hand corners should be empty. A row far to the right has unusual predictors; if it is also far from 0, it is pulling the fit towards itself.',
  };
}

/** The index of the maximum in each bucket of `values`. Small data has one row per bucket. */
function findBucketMaxima(values: Float64Array): number[] {
  const count = Math.min(values.length, MAX_SCATTER_POINTS / 4);
  const getBucketStart = (bucket: number): number => Math.floor((bucket * values.length) / count);
  return Array.from({ length: count }, (_, bucket) => bucket).flatMap((bucket) =>
    findLargestIndices(values.subarray(getBucketStart(bucket), getBucketStart(bucket + 1)), 1).map(
      (at) => getBucketStart(bucket) + at,
    ),
  );
}

export function createCooksDistanceFigure(
  { cooksDistance }: Pick<Influence, 'cooksDistance'>,
  rows: Int32Array | null,
): Figure {
  const peaks = findBucketMaxima(cooksDistance);
  const x = peaks.map((position) => getTableRow(rows, position) + 1);
  const y = Float64Array.from(peaks, (position) => cooksDistance[position]);
  const [maxIndex] = findLargestIndices(y, 1);
  const marker: MarkerLayer = {
    kind: 'marker',
    colorRole: y[maxIndex] > LARGE_COOKS_DISTANCE ? 'warning' : 'data',
    x: x[maxIndex],
    y: y[maxIndex],
    text: formatRowName(rows, peaks[maxIndex]),
  };
  const bucketSize = cooksDistance.length / peaks.length;
  return {
    plot: {
      title: 'Cook’s distance',
      summary: `The largest is ${formatNumber(y[maxIndex], 3)}, in ${marker.text}.`,
      note:
        cooksDistance.length > MAX_SCATTER_POINTS / 4
          ? `Each bar is the tallest among ${bucketSize < 1.5 ? 'one or two' : `about ${formatCount(bucketSize)}`} rows.`
          : undefined,
      x: { label: 'Row', integer: true },
      y: { label: 'Cook’s distance' },
      layers: [
        { kind: 'rule', colorRole: 'warning', y: LARGE_COOKS_DISTANCE, excludedFromRange: true },
        { kind: 'bars', colorRole: 'data', x, y, rows: x.map((row) => row - 1) },
        marker,
      ],
    },
    guide: `How far the fit would move without each row. No bar should tower over the rest, and one above ${LARGE_COOKS_DISTANCE} deserves a look.`,
  };
}
