import type { TaskContext } from '../../base/task-context';
import { createCostPlot, createGradientPlot } from '../../plots/convergence';
import { createRunLayers } from '../../plots/fit/fit-plot';
import { createFullContourPlot } from '../../plots/landscape/contour-plot';
import { getUserRange } from '../../plots/landscape/user-range';
import type { Plot } from '../../plots/plot';
import type { PlotSettings } from '../../plots/plot-settings';
import type { Session } from '../session';
import {
  drawFitScene,
  type FitPlotRequest,
  getLandscape,
  getSlottedRuns,
  getFitScene,
  getCostSurface,
  type RunsRequest,
} from './views';

/** The fit with its bands and, given a run, the cost, the gradient and the landscape. Runs are shown at their ends. */
export async function createReportPlots(
  session: Session,
  request: FitPlotRequest & Partial<RunsRequest> & { plots?: PlotSettings },
  context: TaskContext,
): Promise<Plot[]> {
  // The command line has no plot settings, and has a run only where an option asks for one.
  const { run, plots = { exportsUnconvergedRuns: true } } = request;
  const scene = await getFitScene(session, request, context);
  const fit = await drawFitScene(session, scene, { ...request, bands: plots.bands ?? true }, context);
  if (!run) return [fit];

  const runs = await getSlottedRuns(session, { ...request, run }, context);
  const unconvergedRuns = plots.exportsUnconvergedRuns
    ? runs.filter(({ run }) => run.status !== 'converged')
    : [];
  const lines = unconvergedRuns.flatMap(({ slot, name, run }) =>
    createRunLayers(scene, { slot, name, theta: [...run.theta] }),
  );

  const scaled = run.scale;
  const settings = { ...plots, scaled, range: getUserRange(plots, scaled, scaled) };
  const landscape = await getLandscape(session, { ...request, run }, settings, context);
  const surfaceRequest = {
    ...request,
    scaled,
    plan: landscape.plan,
    decibels: plots.decibels ?? false,
    detail: 1,
  };
  const costSurface = await getCostSurface(session, surfaceRequest, context);
  return [
    { ...fit, layers: [...fit.layers, ...lines] },
    createCostPlot(runs, scene.fit!, plots),
    createGradientPlot(runs, scene.fit!, plots),
    createFullContourPlot(landscape, costSurface),
  ];
}
