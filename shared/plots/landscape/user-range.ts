import type { PlotWindow } from '../../analysis/landscape/grid';
import type { PlotSettings } from '../plot-settings';

const isDrawable = ([low, high]: PlotWindow['x']): boolean =>
  high - low > 1e-13 * Math.max(Math.abs(low), Math.abs(high), 1e-130) && high - low < 1e130;

/** Whether each range is ascending, wide enough to subdivide in doubles, and narrow enough to square without overflow. */
export const isUsableWindow = ({ x, y }: PlotWindow): boolean => isDrawable(x) && isDrawable(y);

/** The range that the user set for the raw or the scaled landscape, if any. */
export function getUserRange(
  { range }: PlotSettings,
  scaled: boolean,
  runIsScaled: boolean,
): PlotWindow | undefined {
  return range && (range.scaled ?? runIsScaled) === scaled && isUsableWindow(range)
    ? { x: range.x, y: range.y }
    : undefined;
}
