import type { Plot } from '#shared/plots/plot';
import { announceMessage } from '../state/notifications';
import { arrowKeys, describePoint, findAdjacentPoint, type PlotInputState } from './plot-interaction';

/** The listeners, by event name, that pass keys to the plot's controls, or else go from point to point. */
export function createKeyboardListeners(
  { layout, rowPoints, hoveredPoint, getControls, pickRow }: PlotInputState,
  props: { plot: Plot; selectedRow?: number | null },
): Record<string, (event: never) => void> {
  /** Returns true if `key` was handled. */
  function navigatePoints(key: string): boolean {
    const step = arrowKeys[key]?.[0] || { PageDown: 1, PageUp: -1 }[key];
    const hoveredRow = hoveredPoint.value?.row;
    const next = step ? findAdjacentPoint(rowPoints.value, hoveredRow ?? props.selectedRow, step) : null;
    if (next) {
      hoveredPoint.value = next;
      announceMessage(describePoint(next, props.plot));
    } else if (key === 'Enter' && hoveredRow !== undefined) pickRow(hoveredRow);
    else if (key === 'Escape' && hoveredPoint.value) hoveredPoint.value = null;
    else return false;
    return true;
  }

  return {
    blur: () => (hoveredPoint.value = null),
    keydown(event: KeyboardEvent) {
      if (!layout.value || event.ctrlKey || event.metaKey || event.altKey) return;
      if (getControls()?.onKey(event, layout.value.frame) || navigatePoints(event.key))
        event.preventDefault();
    },
  };
}
