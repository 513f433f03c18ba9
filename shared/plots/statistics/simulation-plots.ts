import betainc from '@stdlib/math-base-special-betainc';
import { getReferenceDegreesOfFreedom } from '../../analysis/inference/coefficients';
import { formatConfidenceLevel } from '../../analysis/inference/format-statistics';
import { findFirstIndex } from '../../base/find-first-index';
import { formatCount, formatList, formatNumber, formatQuantity } from '../../base/format';
import { computeCriticalValue } from '../../numeric/distributions';
import type { Redraws } from '../../simulation/redraw';
import type { TrueCurve } from '../../simulation/true-curve';
import { computeMean, computeQuantile } from '../../table/expressions/aggregates';
import type { Table } from '../../table/table';
import type { Layer, Plot } from '../plot';
import type { Figure } from './figure';

const MAX_PLOTTED_ROWS = 2000;
const MAX_PLOTTED_INTERVALS = 50;
/** The histogram omits estimates that are more than this many interquartile ranges beyond a quartile. */
const OUTLIER_FENCE = 5;

function createCurvePlot(curve: TrueCurve, layer: Layer, title: string, summary: string): Plot {
  const { predictor, response, heldValues, x, means } = curve;
  const held = formatList(heldValues.map(({ name, value }) => `${name} = ${formatNumber(value, 3)}`));
  return {
    title,
    summary,
    note:
      heldValues.length > 0
        ? `The ${layer.kind === 'line' ? 'curves are' : 'curve is'} for ${held}.`
        : undefined,
    x: { label: predictor },
    y: { label: response },
    layers: [layer, { kind: 'line', colorRole: 'best', label: 'The truth', x, y: means }],
  };
}

export function createSamplePlot({ columns, rowCount }: Table, curve: TrueCurve): Plot {
  const step = Math.ceil(rowCount / MAX_PLOTTED_ROWS);
  const [x, y] = [curve.predictor, curve.response].map((name) =>
    columns.find((column) => column.name === name)!.values.filter((_, row) => row % step === 0),
  );
  const rows = formatQuantity(rowCount, 'simulated row');
  const title = step > 1 ? `${formatCount(x.length)} of ${rows}` : rows;
  const summary = `${curve.response} against ${curve.predictor}, with the true mean.`;
  return createCurvePlot(curve, { kind: 'points', colorRole: 'data', label: 'Sample', x, y }, title, summary);
}

export function createFittedCurvesFigure({ trueCurve, curves, fits, sampleCount }: Redraws): Figure {
  // NaN breaks the line between two samples.
  const x = curves.flatMap(() => [...trueCurve.x, NaN]);
  const y = curves.flatMap((curve) => [...curve, NaN]);
  const summary = `The fits to ${curves.length < fits.length ? 'the first ' : ''}${formatQuantity(curves.length, 'sample')}, and the true mean.`;
  const omittedCount = sampleCount - fits.length;
  const omission = ` ${formatCount(omittedCount)} of the ${formatCount(sampleCount)} samples gave no estimate with an interval, as when classes are separated, and ${omittedCount === 1 ? 'is' : 'are'} left out everywhere.`;
  const layer: Layer = { kind: 'line', colorRole: 'data', label: 'Fits', muted: true, x, y };
  return {
    plot: createCurvePlot(trueCurve, layer, 'The fits over the truth', summary),
    guide: omittedCount > 0 ? summary + omission : summary,
  };
}

export function createEstimateHistogram({ coefficients, fits }: Redraws, index: number): Figure {
  const { name, value } = coefficients[index];
  const estimates = Float64Array.from(fits, ({ theta }) => theta[index]).sort();
  const [lower, upper] = [0.25, 0.75].map((probability) => computeQuantile(estimates, probability));
  const margin = OUTLIER_FENCE * (upper - lower);
  const visible = estimates.filter((estimate) => estimate >= lower - margin && estimate <= upper + margin);
  const binCount = Math.min(40, Math.ceil(Math.sqrt(visible.length)));
  const binWidth = (visible.at(-1)! - visible[0]) / binCount || 1;
  const counts = new Array<number>(binCount).fill(0);
  for (const estimate of visible)
    counts[Math.min(binCount - 1, Math.floor((estimate - visible[0]) / binWidth))]++;
  const x = counts.flatMap((_, bin) => [0, 0, 1, 1].map((edge) => visible[0] + (bin + edge) * binWidth));
  const heights = counts.flatMap((count) => [0, count, count, 0]);

  const mean = computeMean(estimates);
  const sumOfSquares = estimates.reduce((sum, estimate) => sum + (estimate - mean) ** 2, 0);
  const deviation = Math.sqrt(sumOfSquares / (estimates.length - 1));
  const standardError = computeMean(Float64Array.from(fits, ({ standardErrors }) => standardErrors[index]));
  const summary = `The estimates of ${name} average ${formatNumber(mean)}, and the truth is ${formatNumber(value, 8)}.`;
  const spread = ` Their standard deviation is ${formatNumber(deviation, 3)}. Each sample’s standard error estimates that, and those average ${formatNumber(standardError, 3)}.`;
  const outsideCount = estimates.length - visible.length;
  return {
    plot: {
      title: `The estimates of ${name}`,
      summary,
      note: outsideCount > 0 ? `${formatQuantity(outsideCount, 'estimate')} beyond the axis.` : undefined,
      x: { label: `Estimate of ${name}` },
      y: { label: 'Samples', integer: true },
      layers: [
        { kind: 'band', colorRole: 'data', x, low: heights.map(() => 0), high: heights },
        { kind: 'line', colorRole: 'data', label: 'Samples', hiddenInLegend: true, x, y: heights },
        { kind: 'rule', colorRole: 'best', x: value, text: 'The truth' },
      ],
    },
    guide: fits.length > 1 ? summary + spread : summary,
  };
}

/** R's `qbinom`. */
export const computeBinomialQuantile = (probability: number, trials: number, rate: number): number =>
  findFirstIndex(trials, (count) => betainc(1 - rate, trials - count, count + 1) >= probability);

/** The intervals are those of the coefficient table: Wald's, with t where the dispersion is estimated. */
export function createCoverageFigure(
  { coefficients, fits, firstFit }: Redraws,
  index: number,
  confidenceLevel: number,
): Figure & { coveredCount: number } {
  const { name, value } = coefficients[index];
  const criticalValue = computeCriticalValue(getReferenceDegreesOfFreedom(firstFit), confidenceLevel);
  const intervals = fits.map(({ theta, standardErrors }, sample) => {
    const [low, high] = [-1, 1].map((sign) => theta[index] + sign * criticalValue * standardErrors[index]);
    return { position: sample + 1, low, high, covers: low <= value && value <= high };
  });
  const visible = intervals.slice(0, MAX_PLOTTED_INTERVALS);
  const layers = [true, false].flatMap((covers): Layer[] => {
    const group = visible.filter((interval) => interval.covers === covers);
    const [y, x, toX] = (['position', 'low', 'high'] as const).map((key) =>
      group.map((interval) => interval[key]),
    );
    const style = covers
      ? ({ colorRole: 'data', label: 'Covers' } as const)
      : ({ colorRole: 'warning', label: 'Misses' } as const);
    return group.length > 0 ? [{ kind: 'segments', ...style, x, y, toX, toY: y }] : [];
  });

  const level = formatConfidenceLevel(confidenceLevel);
  const coveredCount = intervals.filter(({ covers }) => covers).length;
  const [min, max] = [0.005, 0.995].map((tail) =>
    computeBinomialQuantile(tail, fits.length, confidenceLevel),
  );
  const summary = `The ${level} interval covers the true ${name} in ${formatCount(coveredCount)} of ${formatQuantity(fits.length, 'sample')} (${formatNumber((100 * coveredCount) / fits.length, 3)}%).`;
  const comparison = coveredCount < min ? 'below' : coveredCount > max ? 'above' : 'within';
  return {
    coveredCount,
    plot: {
      title: `The intervals for ${name}`,
      summary,
      x: { label: name },
      y: {
        label: visible.length < fits.length ? `The first ${visible.length} samples` : 'Sample',
        integer: true,
      },
      layers: [...layers, { kind: 'rule', colorRole: 'best', x: value }],
    },
    guide: `${summary} That is ${comparison} the range of ${formatCount(min)} to ${formatCount(max)}, which exact ${level} intervals would give at least 99 times in 100.`,
  };
}
