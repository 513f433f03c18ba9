import type { PlotWindow } from '../../../analysis/landscape/grid';
import { getAvailableIntervals } from '../../../analysis/prediction/intervals';
import { InputError } from '../../../base/notice';
import type { TaskContext } from '../../../base/task-context';
import { findColumn } from '../../../design/columns';
import { createUnfittedPlotData, getPlotWindow, type FitPlotData } from '../../../plots/fit/fit-plot';
import type { FitForm } from '../../../plots/fit/layout';
import { getPointEditing, type PointEditing } from '../../../plots/fit/point-edits';
import { type CurveMove, moveCurve } from '../../../plots/fit/drag-theta';
import type { Axis, Plot } from '../../../plots/plot';
import type { ModelRequest } from '../../requests';
import { getDesign } from '../../results/fit';
import { getTable } from '../../results/table';
import { allowsSmoother, drawFitScene, type FitPlotRequest, getFitScene } from '../../results/views';
import type { Session } from '../../session';

export interface FitView {
  plot: Plot;
  form: FitForm;
  /** The window that frames the rows. */
  dataWindow: PlotWindow;
  rowCount: number;
  hasBands: boolean;
  hasResiduals: boolean;
  allowsSmoother: boolean;
  /** The best fit's θ. Null where there is no curve or boundary to drag. */
  draggableTheta: number[] | null;
  editing: PointEditing | null;
}

/** The data and the best fit. Rows that cannot be fitted yet are still drawn, so that more can be added. */
export async function getFitView(
  session: Session,
  request: FitPlotRequest,
  context: TaskContext,
): Promise<FitView> {
  const table = await getTable(session, request.data, context);
  const scene: FitPlotData = await getFitScene(session, request, context).catch(async (error: unknown) => {
    const unfitted =
      error instanceof InputError && (await createUnfittedPlotData(table, request.model, context));
    if (!unfitted) throw error;
    return unfitted;
  });
  const { fit, layout } = scene;
  const plot = await drawFitScene(session, scene, request, context);
  const fixScale = (axis: Axis): Axis => ({ ...axis, switchableColumn: undefined });
  return {
    plot: request.window ? { ...plot, x: fixScale(plot.x), y: fixScale(plot.y) } : plot,
    form: layout.form,
    dataWindow: getPlotWindow(scene.data),
    rowCount: table.rowCount,
    hasBands: fit !== null && layout.form === 'curve' && getAvailableIntervals(fit).confidence,
    allowsSmoother: allowsSmoother(scene),
    hasResiduals: layout.form !== 'boundary' && !layout.classLevels,
    draggableTheta:
      fit && layout.form !== 'comparison' && !layout.classLevels && !layout.groups ? fit.theta : null,
    editing: getPointEditing(layout, request.model, table),
  };
}

/** The θ after each of `moves` in turn. */
export async function getMovedTheta(
  session: Session,
  request: ModelRequest & { theta: number[]; moves: CurveMove[] },
  context: TaskContext,
): Promise<number[]> {
  const design = await getDesign(session, request, context);
  return request.moves.reduce((theta, move) => moveCurve(design, theta, move), request.theta);
}

/** Splits the rows into two classes at the median of the response: 1 above it, and 0 otherwise. A missing value stays NaN. */
export async function splitResponse(
  session: Session,
  { data, model }: ModelRequest,
  context: TaskContext,
): Promise<number[]> {
  const { values } = findColumn(await getTable(session, data, context), model.response);
  const sorted = values.filter(Number.isFinite).sort();
  // Where the median is also the maximum, the split goes below it.
  const threshold =
    sorted.findLast((value, index) => index < sorted.length / 2 && value < sorted.at(-1)!) ?? Infinity;
  return Array.from(values, (value) => (Number.isNaN(value) ? value : Number(value > threshold)));
}
