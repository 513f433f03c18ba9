import { isInside } from '#shared/plots/drawing/frame';
import {
  type DragHandlers,
  findNearestPoint,
  type PlotInputState,
  type PointerPosition,
  type RowPoint,
} from './plot-interaction';

interface Gesture {
  start: PointerPosition;
  startEvent: PointerEvent;
  point: RowPoint | null;
  drag: DragHandlers | null;
  hasMoved: boolean;
}

const CLICK_PIXELS = 3;

const isScrollable = (element: Element | null): boolean =>
  element !== null &&
  (element.scrollHeight > element.clientHeight + 1 || isScrollable(element.parentElement));

/** The listeners, by event name, that hover over, select and drag the points of a plot. */
export function createPointerListeners(state: PlotInputState): Record<string, (event: never) => void> {
  const { layout, rowPoints, labelledPoints, hoveredPoint, getControls, pickRow } = state;
  let gesture: Gesture | null = null;

  function getPosition(
    { offsetX, offsetY }: Pick<MouseEvent, 'offsetX' | 'offsetY'>,
    frame = layout.value!.frame,
  ): PointerPosition {
    const [pixelX, pixelY] = [offsetX, offsetY].map((offset) => offset / layout.value!.scale);
    return { x: frame.x.toValue(pixelX), y: frame.y.toValue(pixelY), pixelX, pixelY, frame };
  }

  function startGesture(event: PointerEvent): void {
    const start = layout.value && getPosition(event);
    if (!start || gesture || !isInside(start.frame, { x: start.pixelX, y: start.pixelY }, 6)) return;
    const point = findNearestPoint(rowPoints.value, start);
    const drag = getControls()?.onPress(start, point, event) ?? null;
    gesture = { start, startEvent: event, point, drag, hasMoved: false };
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
  }

  function movePointer(event: PointerEvent): void {
    const position = gesture || !layout.value ? null : getPosition(event);
    hoveredPoint.value =
      position &&
      (findNearestPoint(rowPoints.value, position) ?? findNearestPoint(labelledPoints.value, position));
    if (!gesture) return;
    // A drag uses the pointer's displacement, since a notice that it triggers can shift the plot.
    const { start, drag, startEvent } = gesture;
    const [dx, dy] = [event.clientX - startEvent.clientX, event.clientY - startEvent.clientY];
    const { scale } = layout.value!;
    const offsets = { offsetX: start.pixelX * scale + dx, offsetY: start.pixelY * scale + dy };
    gesture.hasMoved ||= Math.hypot(dx, dy) > CLICK_PIXELS;
    if (gesture.hasMoved) drag?.onMove?.(getPosition(offsets, start.frame));
  }

  function endGesture({ type }: PointerEvent): void {
    if (!gesture) return;
    const { drag, point, hasMoved } = gesture;
    gesture = null;
    if (hasMoved || type !== 'pointerup') return;
    if (drag?.onClick) drag.onClick();
    else if (point) pickRow(point.row);
  }

  /** In a window small enough to scroll, wheel events scroll the page unless the plot has the focus. */
  function handleWheel(event: WheelEvent): void {
    const [area, controls] = [event.currentTarget as Element, getControls()];
    if (!controls?.onWheel || !layout.value) return;
    if (document.activeElement === area || !isScrollable(area.closest('section')))
      controls.onWheel(getPosition(event), event);
  }

  return {
    pointerdown: startGesture,
    pointermove: movePointer,
    pointerup: endGesture,
    pointercancel: endGesture,
    pointerleave: () => (hoveredPoint.value = null),
    contextmenu: (event: MouseEvent) => getControls() && event.preventDefault(),
    wheel: handleWheel,
  };
}
