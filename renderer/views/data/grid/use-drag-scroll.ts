import { useEventListener, useIntervalFn } from '@vueuse/core';
import type { Ref } from 'vue';
import type { GridCell } from './keyboard-navigation';

const DRAG_SCROLL_INTERVAL_MS = 50;
const NO_STEP: GridCell = { row: 0, column: 0 };

/** While a drag is outside the cells, calls `onStep` at intervals with the direction that `getStep` gives the pointer. */
export function useDragScroll(
  getStep: (event: MouseEvent) => GridCell,
  onStep: (step: GridCell) => void,
): { isActive: Readonly<Ref<boolean>>; onPress(button: number): void } {
  let step = NO_STEP;
  const { isActive, pause, resume } = useIntervalFn(
    () => (step.row || step.column) && onStep(step),
    DRAG_SCROLL_INTERVAL_MS,
    { immediate: false },
  );
  useEventListener('mouseup', pause);
  useEventListener('mousemove', (event) => {
    if (!isActive.value || event.buttons === 0) pause();
    else step = getStep(event);
  });

  function onPress(button: number): void {
    step = NO_STEP;
    if (button === 0) resume();
  }
  return { isActive, onPress };
}
