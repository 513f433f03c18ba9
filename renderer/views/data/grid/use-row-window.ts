import { computed, type ComputedRef, type Ref, shallowRef, watch } from 'vue';
import { clamp, useEventListener } from '@vueuse/core';

export interface RowWindow {
  /** The index of the first visible row. */
  firstRow: ComputedRef<number>;
  /** The scrollable distance, in pixels. */
  scrollRange: ComputedRef<number>;
  revealRow(row: number, alignment?: 'centre'): void;
}

/** Browsers limit an element's height, and lose precision well below that limit. */
const MAX_SCROLL_RANGE = 4_000_000;

/** Virtual scrolling by integer rows. The scroll offset maps to a fraction of `rowCount`, not to pixels. */
export function useRowWindow(
  scroller: Readonly<Ref<HTMLElement | null>>,
  rowCount: Readonly<Ref<number>>,
  visibleRowCount: Readonly<Ref<number>>,
  rowHeight: Readonly<Ref<number>>,
): RowWindow {
  const position = shallowRef(0);
  const maxFirstRow = computed(() => Math.max(0, rowCount.value - visibleRowCount.value));
  const firstRow = computed(() => clamp(Math.round(position.value), 0, maxFirstRow.value));
  const scrollRange = computed(() =>
    Math.min(Math.round(maxFirstRow.value * rowHeight.value), MAX_SCROLL_RANGE),
  );
  let lastScrollTop = -1;

  function scrollToRow(row: number): void {
    position.value = clamp(row, 0, maxFirstRow.value);
    if (!scroller.value) return;
    scroller.value.scrollTop = (scrollRange.value * position.value) / Math.max(1, maxFirstRow.value);
    lastScrollTop = scroller.value.scrollTop;
  }

  function revealRow(row: number, alignment?: 'centre'): void {
    if (row >= firstRow.value && row < firstRow.value + visibleRowCount.value) return;
    if (alignment) scrollToRow(row - Math.floor(visibleRowCount.value / 2));
    else scrollToRow(row < firstRow.value ? row : row - visibleRowCount.value + 1);
  }

  useEventListener(scroller, 'scroll', () => {
    const { scrollTop } = scroller.value!;
    if (scrollTop === lastScrollTop) return;
    lastScrollTop = scrollTop;
    position.value =
      scrollTop >= scrollRange.value - 1
        ? maxFirstRow.value
        : (maxFirstRow.value * scrollTop) / scrollRange.value;
  });
  // Where one scrollbar pixel spans several rows, native wheel scrolling would skip rows.
  function onWheel(event: WheelEvent): void {
    if (scrollRange.value < MAX_SCROLL_RANGE || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    scroller.value!.scrollLeft += event.deltaX;
    scrollToRow(position.value + event.deltaY / rowHeight.value);
  }
  useEventListener(scroller, 'wheel', onWheel, { passive: false });
  watch(scrollRange, () => scrollToRow(position.value), { flush: 'post' });

  return { firstRow, scrollRange, revealRow };
}
