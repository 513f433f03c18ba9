import { CLASS_COLOR_COUNT, getClassColorRole, type ColorRole } from '../palette';
import type { Axis } from '../plot';

/** A legend of more classes than there are colours would repeat them, and crowd out the plot. */
export const listClassStyles = (
  names: string[],
): { colorRole: ColorRole; label: string; hiddenInLegend: boolean }[] =>
  names.map((label, k) => ({
    colorRole: getClassColorRole(k),
    label,
    hiddenInLegend: names.length > CLASS_COLOR_COUNT,
  }));

export const PROBABILITY_AXIS: Axis = {
  label: 'Probability',
  range: [-0.04, 1.04],
  ticks: [0, 0.25, 0.5, 0.75, 1].map((value) => ({ value, label: String(value) })),
};
