import type { FitView } from '#shared/engine/queries/view/fit';
import type { AxisMapping, Frame } from '#shared/plots/drawing/frame';
import type { CurveMove } from '#shared/plots/fit/drag-theta';
import { runQuery } from '../../state/engine/engine-client';
import { runUserAction } from '../../state/notifications';
import { modelRequest, workspace } from '../../state/workspace/workspace';
import { arrowKeys, type PlotControls } from '../plot-interaction';
import { setRunStart } from './run-views';

/** One key press's displacement, as a fraction of the plot's height. */
const LINE_KEY_STEP = 0.02;

/** The value at `fraction` of the way along an axis, whatever its scale. */
function interpolateAxis({ range, toPixel, toValue }: AxisMapping, fraction: number): number {
  const [start, end] = range.map(toPixel);
  return toValue(start + fraction * (end - start));
}

function listKeyMoves(
  { x, y }: Frame,
  [rotation, translation]: [number, number],
  multiplier: number,
): CurveMove[] {
  const towards = interpolateAxis(y, 0.5 + LINE_KEY_STEP);
  const createMove = (position: number, sign: number): CurveMove => ({
    x: interpolateAxis(x, position),
    y: interpolateAxis(y, 0.5),
    nudge: { fraction: sign * multiplier, towards },
  });
  return translation
    ? [createMove(0.5, translation)]
    : [createMove(0.9, rotation), createMove(0.1, -rotation)];
}

/** Moves apply in order, since a key's move starts from the last one's result. */
let moveQueue: Promise<unknown> = Promise.resolve();

/** Drags the active run's curve or boundary. `getVisibleTheta` returns its θ at the selected step. */
export function createLineControls(
  { draggableTheta, form }: FitView,
  getVisibleTheta: () => number[] | undefined,
): PlotControls {
  function getCurrentTheta(): number[] {
    const { run, plots } = workspace.value;
    const theta = (plots.step === 0 && run.start) || getVisibleTheta();
    // At θ = 0 there is no boundary to drag.
    const isUsable =
      theta?.length === draggableTheta!.length && (form === 'curve' || theta.some((value) => value !== 0));
    return isUsable ? theta : draggableTheta!;
  }

  function enqueueMoves(moves: CurveMove[], from?: number[]): void {
    const { data, model } = modelRequest.value;
    moveQueue = moveQueue.then(() =>
      runUserAction(async () => {
        const theta = await runQuery('getMovedTheta', {
          data,
          model,
          theta: from ?? getCurrentTheta(),
          moves,
        });
        if (workspace.value.model === model) setRunStart(theta, { step: 0 });
      }),
    );
  }

  return {
    instructions:
      'Up and down arrows shift the line; left and right tilt it; Shift takes smaller steps. Page Up and Page Down go from point to point.',
    cursor: 'grab',
    onPress(_at, _point, { button }) {
      const from = getCurrentTheta();
      return button === 0 ? { onMove: ({ x, y }) => enqueueMoves([{ x, y }], from) } : null;
    },
    onKey({ key, shiftKey }, frame) {
      const arrow = arrowKeys[key];
      if (arrow) enqueueMoves(listKeyMoves(frame, arrow, shiftKey ? 0.1 : 1));
      return arrow !== undefined;
    },
  };
}
