import { clamp, useScroll } from '@vueuse/core';
import { computed, type ComputedRef, type Ref } from 'vue';
import { findFirstIndex } from '#shared/base/find-first-index';
import { getWidthScale, setWidthScale } from './grid-settings';

export interface ColumnWindow {
  /** The indices of the visible columns. */
  columns: ComputedRef<number[]>;
  /** The left edge of each column and the right edge of the last, in default widths. */
  offsets: ComputedRef<number[]>;
  revealColumn(column: number): void;
  /** Resizes `column` for as long as the pointer of `event` is down. */
  startResizing(column: number, event: PointerEvent): void;
}

/** Horizontal virtual scrolling. `viewWidth` excludes the row numbers; it and `defaultWidth` are in pixels. */
export function useColumnWindow(
  scroller: Readonly<Ref<HTMLElement | null>>,
  columnCount: Readonly<Ref<number>>,
  viewWidth: Readonly<Ref<number>>,
  defaultWidth: Readonly<Ref<number>>,
): ColumnWindow {
  const { x: scrollLeft } = useScroll(scroller);
  const offsets = computed(() => {
    const edges = [0];
    for (let column = 0; column < columnCount.value; column++)
      edges.push(edges[column] + getWidthScale(column));
    return edges;
  });
  const getLeft = (column: number): number => offsets.value[column] * defaultWidth.value;
  const columns = computed(() => {
    if (defaultWidth.value === 0) return [];
    const findColumnAt = (x: number): number =>
      findFirstIndex(columnCount.value - 1, (column) => getLeft(column + 1) > x);
    const first = findColumnAt(scrollLeft.value);
    return Array.from(
      { length: findColumnAt(scrollLeft.value + viewWidth.value) - first + 1 },
      (_, offset) => first + offset,
    );
  });

  function revealColumn(column: number): void {
    scroller.value!.scrollLeft = clamp(
      scroller.value!.scrollLeft,
      getLeft(column + 1) - viewWidth.value,
      getLeft(column),
    );
  }

  function startResizing(column: number, { currentTarget, pointerId, clientX }: PointerEvent): void {
    const [handle, startScale] = [currentTarget as HTMLElement, getWidthScale(column)];
    handle.setPointerCapture(pointerId);
    handle.onpointermove = (event) =>
      setWidthScale(column, startScale + (event.clientX - clientX) / defaultWidth.value);
    handle.onlostpointercapture = () => (handle.onpointermove = null);
  }

  return { columns, offsets, revealColumn, startResizing };
}
