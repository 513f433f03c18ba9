import { computed, type ComputedRef, shallowRef, watchEffect } from 'vue';
import { useBusy } from '../state/busy';

const BATCH_SIZE = 25;

/** Renders `BATCH_SIZE` more items each frame, so that a long list does not block the main thread. */
export function useIncrementalList<Item>(getItems: () => readonly Item[]): ComputedRef<Item[]> {
  const visibleCount = shallowRef(BATCH_SIZE);
  useBusy(() => visibleCount.value < getItems().length);
  watchEffect((onCleanup) => {
    if (visibleCount.value >= getItems().length) return;
    const frame = requestAnimationFrame(() => (visibleCount.value += BATCH_SIZE));
    onCleanup(() => cancelAnimationFrame(frame));
  });
  return computed(() => getItems().slice(0, visibleCount.value));
}
