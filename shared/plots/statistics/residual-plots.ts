import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { sortIndices } from '../../analysis/diagnostics/sort-indices';
import { findLargestIndices, type RowDiagnostics } from '../../analysis/diagnostics/row-diagnostics';
import { getResponseName } from '../../analysis/inference/describe-response';
import { formatCount, formatNumber } from '../../base/format';
import { forEachSlice } from '../../base/for-each-slice';
import type { TaskContext } from '../../base/task-context';
import { getFamily, isLeastSquares } from '../../families/registry';
import type { ModelSpec } from '../../model/model-spec';
import type { ModelInfo } from '../../model/model-info';
import type { Layer } from '../plot';
import { computeExtent, MAX_SCATTER_POINTS, createScatterFromArrays } from '../scatter';
import { formatRowName, getTableRow, type Figure } from './figure';

/** With fewer rows, noise would look like curvature. A binary row carries less information than a continuous one. */
const MIN_ROWS_PER_BIN = { measurement: 5, classes: 12 };

/** The mean residual in equal-width bins of the fitted value. */
async function createTrendLayers(
  { fitted, residuals }: RowDiagnostics,
  minRowCount: number,
  context: TaskContext,
): Promise<Layer[]> {
  const binCount = Math.min(20, Math.floor(Math.sqrt(fitted.length / 2)));
  const [low, high] = computeExtent(fitted);
  if (binCount < 3 || low === high) return [];
  const bins = Array.from({ length: binCount }, () => ({ count: 0, x: 0, y: 0 }));
  await forEachSlice(fitted.length, context, 'Averaging the residuals', (start, end) => {
    for (let i = start; i < end; i++) {
      const bin = bins[Math.min(binCount - 1, Math.floor(((fitted[i] - low) / (high - low)) * binCount))];
      bin.count++;
      bin.x += fitted[i];
      bin.y += residuals[i];
    }
  });
  const populatedBins = bins.filter(({ count }) => count >= Math.max(minRowCount, fitted.length / 2000));
  const x = populatedBins.map((bin) => bin.x / bin.count);
  const y = populatedBins.map((bin) => bin.y / bin.count);
  return populatedBins.length < 3 ? [] : [{ kind: 'line', colorRole: 'best', label: 'Local average', x, y }];
}

export function getResidualLabel(spec: ModelSpec): string {
  if (!isLeastSquares(spec)) return 'Observed − fitted';
  if (spec.weights === undefined) return 'Residual';
  return spec.weightsAreSigma ? 'Residual / σ' : 'Weighted residual';
}

export async function createResidualFigure(
  diagnostics: RowDiagnostics,
  spec: ModelSpec,
  context: TaskContext,
): Promise<Figure> {
  const { fitted, residuals, rows, standardised } = diagnostics;
  const { hasClasses, labels, computeRobustnessWeight } = getFamily(spec);
  const isLinear = isLeastSquares(spec) || computeRobustnessWeight !== undefined;
  const y = standardised ? residuals : new Float64Array(residuals.length);
  const { layers, note } = await createScatterFromArrays(
    { x: fitted, y, rows: rows ?? undefined, colorRole: 'data' },
    context,
  );
  const [maxIndex] = findLargestIndices(y, 1);
  const trend = standardised
    ? await createTrendLayers(diagnostics, MIN_ROWS_PER_BIN[hasClasses ? 'classes' : 'measurement'], context)
    : [];
  return {
    plot: {
      title: 'Residuals against fitted values',
      summary: standardised
        ? `The largest residual is ${formatNumber(y[maxIndex])}, in ${formatRowName(rows, maxIndex)}.`
        : 'Every residual is 0.',
      note,
      x: { label: `Fitted ${isLinear ? getResponseName(spec) : labels.mean}` },
      y: { label: getResidualLabel(spec) },
      layers: [{ kind: 'rule', colorRole: 'guide', y: 0 }, ...layers, ...trend],
    },
    guide: spec.equation
      ? 'Should be an even, shapeless band around 0. A curve calls for another equation; a funnel calls for error bars or weights.'
      : isLinear
        ? 'Should be an even, shapeless band around 0. A curve calls for a higher degree or a transform; a funnel calls for robust errors or weights.'
        : `The points should average 0 all the way across, and a stretch where they do not calls for a curve or an interaction. ${hasClasses ? 'Rows that are wholly of one class lie on two slanting lines.' : `Their spread may change with the ${labels.mean}.`}`,
  };
}

const TAIL_POINTS = 250;

/** Every rank of small data. Of large data, every rank in both tails and a subsample between them. */
function selectRanks(count: number): number[] {
  const sampleSize = Math.min(count, MAX_SCATTER_POINTS);
  return Array.from({ length: sampleSize }, (_, i) => {
    if (i < TAIL_POINTS || sampleSize === count) return i;
    if (i >= sampleSize - TAIL_POINTS) return count - (sampleSize - i);
    // Cosine spacing concentrates the ranks near the ends, where the quantiles spread out.
    const fraction = (i - TAIL_POINTS) / (sampleSize - 2 * TAIL_POINTS);
    return i + Math.floor(((count - sampleSize) * (1 - Math.cos(Math.PI * fraction))) / 2);
  });
}

/** The normal quantile of `rank` in a sample of `count`, by the rule of R's `ppoints`. */
export function computeNormalScore(rank: number, count: number): number {
  const offset = count <= 10 ? 3 / 8 : 1 / 2;
  return normalQuantile((rank + 1 - offset) / (count + 1 - 2 * offset), 0, 1);
}

export async function createQuantileFigure(
  standardised: Float64Array,
  rows: Int32Array | null,
  { responseKind }: ModelInfo,
  context: TaskContext,
): Promise<Figure> {
  const order = await sortIndices(standardised, context);
  // A NaN sorts to one end or the other, by its sign bit.
  const isNumber = (index: number): boolean => !Number.isNaN(standardised[index]);
  const sorted = order.subarray(order.findIndex(isNumber), order.findLastIndex(isNumber) + 1);
  const ranks = selectRanks(sorted.length);
  const x = ranks.map((rank) => computeNormalScore(rank, sorted.length));
  const y = ranks.map((rank) => standardised[sorted[rank]]);
  const formatRange = (values: number[]): string =>
    `${formatNumber(values[0], 3)} to ${formatNumber(values.at(-1), 3)}`;
  return {
    plot: {
      title: 'Normal Q-Q',
      summary: `Standardised residuals run from ${formatRange(y)}. A normal sample would run from about ${formatRange(x)}.`,
      note:
        ranks.length < sorted.length
          ? `${formatCount(ranks.length)} of ${formatCount(sorted.length)} rows, with every extreme one.`
          : undefined,
      x: { label: 'Normal quantile' },
      y: { label: 'Standardised residual' },
      layers: [
        { kind: 'rule', colorRole: 'guide', y: 0, slope: 1 },
        {
          kind: 'points',
          colorRole: 'data',
          x,
          y,
          rows: ranks.map((rank) => getTableRow(rows, sorted[rank])),
        },
      ],
    },
    guide:
      responseKind === 'binary'
        ? 'With two classes the points fall in two runs, not on the line. Look only for points far beyond the rest: rows that the model gets badly wrong.'
        : responseKind !== 'continuous'
          ? 'Should roughly follow the dashed line, unless the counts are small. A steeper run means more scatter than the model allows, which makes its standard errors too small.'
          : 'Should follow the dashed line. Ends that peel away mean outliers or skew, which make the intervals less reliable.',
  };
}
