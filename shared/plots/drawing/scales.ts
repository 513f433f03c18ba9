/** An `Axis` as the options of a Chart.js scale. */
import type { Scale, Tick } from 'chart.js';
import { formatNumber, formatSuperscript } from '../../base/format';
import { shortenLabels } from '../../base/shorten-labels';
import { themeColors, type PlotTheme } from '../palette';
import type { Axis, Plot, AxisRange } from '../plot';
import { type Frame, getLogOffset } from './frame';
import { countCharacters } from './styles';
import { formatTick, roundStep, createEvenTicks } from './ticks';

/** Of Chart.js's nine or more ticks a decade, keeps about `count`: powers of 10, with 2 and 5 where decades are few. */
function selectLogTicks(ticks: Tick[], axis: Axis, [min, max]: AxisRange, count: number): Tick[] {
  const offset = getLogOffset(axis);
  const decades = Math.log10(max + offset) - Math.log10(min + offset);
  if (decades < 1.05) return createEvenTicks(axis, [min, max], count);
  const significands = decades < 2.2 ? [1, 2, 5] : [1];
  const exponentStep = Math.max(1, roundStep(decades / count));
  const isDecimal = decades < 2.2 || (min + offset > 1e-4 && max < 1e5);
  const selected = ticks.flatMap(({ value }) => {
    const [significand, exponent] = value.toExponential(9).split('e').map(Number);
    if (!significands.includes(significand) || exponent % exponentStep || value < offset) return [];
    const power = `10${formatSuperscript(exponent).replace('-', '⁻')}`;
    return { value, label: isDecimal || exponent === 0 ? formatNumber(value) : power };
  });
  return offset ? [{ value: 0, label: '0' }, ...selected] : selected;
}

/** Labels the ticks that Chart.js has generated. Values are those of the data, before any log offset. */
function labelTicks(ticks: Tick[], axis: Axis, range: AxisRange, maxCount: number): Tick[] {
  if (axis.ticks) return axis.ticks;
  if (axis.scale?.startsWith('log')) return selectLogTicks(ticks, axis, range, maxCount / 2);
  // Chart.js generates no ticks that are less than 1e-14 apart.
  if (range[1] - range[0] < 1e-12) return createEvenTicks(axis, range, 6);
  const step = ticks.length > 1 ? ticks[1].value - ticks[0].value : (range[1] - range[0]) / 4;
  return ticks.map(({ value }) => ({ value, label: formatTick(value, step, range, axis) }));
}

/** Options that fix a scale's type and range, and draw nothing but the ticks that `selectTicks` returns. */
export function createHiddenScale(
  axis: Axis,
  range: AxisRange,
  selectTicks?: (ticks: Tick[]) => Tick[],
): object {
  if (axis.categories) return { type: 'category', display: false, offset: true, labels: axis.categories };
  const offset = getLogOffset(axis);
  const [min, max] = range.map((end) => end + offset);
  function afterBuildTicks(scale: Scale): void {
    const ticks = (selectTicks?.(scale.ticks) ?? []).map(({ value, label }) => ({
      value: value + offset,
      label,
    }));
    Object.assign(scale, { min, max, ticks: ticks.filter(({ value }) => value >= min && value <= max) });
  }
  // With `min` and `max` as options, Chart.js would take unparsed data as sorted by x, and skip points of a path.
  const afterDataLimits = (scale: Scale): void => void Object.assign(scale, { min, max });
  const bounds = { suggestedMin: min, suggestedMax: max, afterDataLimits };
  const type = axis.scale?.startsWith('log') ? 'logarithmic' : 'linear';
  return { type, display: false, offset: false, beginAtZero: false, ...bounds, afterBuildTicks };
}

export function createScale(plot: Plot, side: 'x' | 'y', frame: Frame, theme: PlotTheme): object {
  const [axis, { range }, colors, isX] = [plot[side], frame[side], themeColors[theme], side === 'x'];
  const length = isX ? frame.width : frame.height;
  const maxTicksLimit = Math.round(Math.min(12, Math.max(8, length / (isX ? 40 : 24))));
  const titles = shortenLabels([plot.x.label, plot.y.label], countCharacters(length + 20, 12));
  const numericTicks = {
    maxTicksLimit,
    maxRotation: 0,
    autoSkipPadding: isX ? 14 : 2,
    precision: axis.integer || axis.scale === 'date' ? 0 : undefined,
    callback: (_: number, index: number, ticks: Tick[]) => ticks[index].label,
  };
  const { categories } = axis;
  const maxLength = countCharacters(isX && categories ? length / categories.length - 12 : frame.right / 3);
  return {
    ...createHiddenScale(axis, range, (ticks) => labelTicks(ticks, axis, range, maxTicksLimit)),
    display: !plot.hideAxes,
    labels: categories && shortenLabels(categories, Math.max(14, maxLength)),
    border: { color: colors.axis },
    grid: { color: colors.grid, offset: false },
    title: { display: axis.label !== '', text: titles[isX ? 0 : 1], color: colors.text },
    ticks: { color: colors.mutedText, ...(categories ? { autoSkip: isX } : numericTicks) },
    afterFit(scale: Scale): void {
      // The width is quantised, so that the plot does not jitter as its labels change during a drag.
      if (!isX && !plot.hideAxes) scale.width = 12 * Math.max(4, Math.ceil(scale.width / 12));
      scale.paddingTop = scale.paddingBottom = 0;
    },
  };
}
