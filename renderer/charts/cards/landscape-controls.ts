import type { Ref } from 'vue';
import { type PlotWindow, zoomRange } from '#shared/analysis/landscape/grid';
import { type NumberPair, getThetaOnPlane } from '#shared/analysis/landscape/plane';
import type { Frame } from '#shared/plots/drawing/frame';
import { isUsableWindow } from '#shared/plots/landscape/user-range';
import type { Landscape } from '#shared/plots/landscape/landscape';
import type { Camera } from '#shared/plots/landscape/surface-plot';
import type { AxisRange } from '#shared/plots/plot';
import { setPlots, workspace } from '../../state/workspace/workspace';
import { arrowKeys, type PlotControls } from '../plot-interaction';
import { setRunStart } from './run-views';

export const ZOOM_STEP = 1.5;
const KEY_STEP = 0.02;
const PAN_STEP = 0.1;
const RADIANS_PER_PIXEL = 0.008;
const RADIANS_PER_KEY = Math.PI / 24;

const shiftRange = ([low, high]: AxisRange, by: number): AxisRange => [low + by, high + by];
const getRangeLength = ([low, high]: AxisRange): number => high - low;

export function showWindow(window: PlotWindow, scaled: boolean): void {
  if (isUsableWindow(window)) setPlots({ range: { ...window, scaled } }, { gesture: 'range' });
}

export const zoomWindow = (
  { x, y }: PlotWindow,
  factor: number,
  center?: { x: number; y: number },
): PlotWindow => ({
  x: zoomRange(x, factor, center?.x),
  y: zoomRange(y, factor, center?.y),
});

/** `getUserRange` returns the range that the user has set, and `getPosition` the active run's position. */
export function createContourControls(
  getLandscape: () => Landscape,
  getUserRange: () => PlotWindow | undefined,
  getPosition: () => NumberPair | undefined,
): PlotControls {
  const getVisibleWindow = ({ x, y }: Frame): PlotWindow => getUserRange() ?? { x: x.range, y: y.range };
  const setWindow = (window: PlotWindow): void => showWindow(window, getLandscape().scaled);
  // Keys can repeat faster than the engine responds, so the last start point is cached here.
  let lastStart: { point: NumberPair; start: number[] } | null = null;

  /** The range is fixed too, or the automatic range would change under the pointer. */
  function startAt(point: NumberPair, frame: Frame, step: number | undefined): void {
    const { dataPlane, scaled } = getLandscape();
    lastStart = { point, start: getThetaOnPlane(dataPlane, ...point) };
    setRunStart(lastStart.start, { step, range: { ...getVisibleWindow(frame), scaled } });
  }

  function moveByKey([right, up]: NumberPair, frame: Frame): void {
    const { run, plots } = workspace.value;
    const [x, y] =
      (plots.step === 0 && run.start === lastStart?.start ? lastStart?.point : undefined) ??
      getPosition() ??
      getLandscape().plan.plane.centre;
    const clampToRange = (value: number, [low, high]: AxisRange): number =>
      Math.min(high, Math.max(low, value));
    const { x: xAxis, y: yAxis } = frame;
    const point: NumberPair = [
      clampToRange(x + right * KEY_STEP * getRangeLength(xAxis.range), xAxis.range),
      clampToRange(y + up * KEY_STEP * getRangeLength(yAxis.range), yAxis.range),
    ];
    startAt(point, frame, 0);
  }

  return {
    instructions:
      'The arrows move θ, and the run starts there. Plus and minus zoom, Shift with an arrow pans, and 0 frames the path again.',
    cursor: 'crosshair',
    onPress(at, _point, { shiftKey, button }) {
      const { x, y } = getVisibleWindow(at.frame);
      if (shiftKey || button !== 0)
        return {
          onMove: (to) => setWindow({ x: shiftRange(x, at.x - to.x), y: shiftRange(y, at.y - to.y) }),
        };
      return {
        onClick: () => startAt([at.x, at.y], at.frame, undefined),
        onMove: (to) => startAt([to.x, to.y], at.frame, 0),
      };
    },
    onWheel(at, event) {
      event.preventDefault();
      setWindow(
        zoomWindow(getVisibleWindow(at.frame), 1.0015 ** Math.max(-300, Math.min(300, event.deltaY)), at),
      );
    },
    onKey({ key, shiftKey }, frame) {
      const [arrow, { x, y }] = [arrowKeys[key], getVisibleWindow(frame)];
      const factor = { '+': 1 / ZOOM_STEP, '=': 1 / ZOOM_STEP, '-': ZOOM_STEP }[key];
      if (arrow && shiftKey)
        setWindow({
          x: shiftRange(x, arrow[0] * PAN_STEP * getRangeLength(x)),
          y: shiftRange(y, arrow[1] * PAN_STEP * getRangeLength(y)),
        });
      else if (arrow) moveByKey(arrow, frame);
      else if (factor) setWindow(zoomWindow({ x, y }, factor));
      else if (key === '0') setPlots({ range: undefined });
      else return false;
      return true;
    },
  };
}

export function createSurfaceControls(
  rotatedCamera: Ref<Camera | null>,
  getCamera: () => Camera,
): PlotControls {
  const rotateCamera = ({ azimuth, elevation }: Camera, right: number, down: number): void => {
    rotatedCamera.value = {
      azimuth: azimuth + right,
      elevation: Math.min(1.5, Math.max(0.08, elevation + down)),
    };
  };
  return {
    instructions: 'The arrows turn the surface, and 0 turns it back.',
    cursor: 'grab',
    onPress(at) {
      const from = getCamera();
      return {
        onMove: (to) =>
          rotateCamera(
            from,
            (to.pixelX - at.pixelX) * RADIANS_PER_PIXEL,
            (to.pixelY - at.pixelY) * RADIANS_PER_PIXEL,
          ),
      };
    },
    onKey({ key }) {
      const arrow = arrowKeys[key];
      if (arrow) rotateCamera(getCamera(), arrow[0] * RADIANS_PER_KEY, -arrow[1] * RADIANS_PER_KEY);
      else if (key === '0') rotatedCamera.value = null;
      return arrow !== undefined || key === '0';
    },
  };
}
