import type { LandscapeProblem } from '../../analysis/landscape/likelihood-grid';
import { computeCostGrid, type CostGridPlan } from '../../analysis/landscape/cost-grid';
import type { CovarianceSettings } from '../../analysis/statistics-settings';
import type { TaskContext } from '../../base/task-context';
import { MAX_DENSE_PARAMETERS } from '../../objective/objective';
import { getLowestCost } from '../../plots/convergence';
import { createFitPlot, createFitPlotData, type FitPlotData } from '../../plots/fit/fit-plot';
import { createFitLayout } from '../../plots/fit/layout';
import { createLandscape, type Landscape, type LandscapeSettings } from '../../plots/landscape/landscape';
import { sampleTrace, type SampledTrace } from '../../plots/landscape/paths';
import { createCostSurface, type CostSurface } from '../../plots/landscape/cost-surface';
import { getBriefRunName, formatRunName, type SlottedRun } from '../../plots/runs';
import { computeCurvatureAt, computeCurvatureRange, type CurvatureRange } from '../../solvers/curvature';
import { isUnfinished } from '../../solvers/run';
import type { RunSettings } from '../../solvers/run-settings';
import type { ModelRequest, RunRequest } from '../requests';
import type { CacheKind, Session } from '../session';
import { getBestFit, getDesign, getObjective } from './fit';
import { getSolverModel, getRun } from './run';
import { getInferenceFit } from './statistics';
import { defaultFamilyName, getFamily } from '../../families/registry';
import type { PlotWindow } from '../../analysis/landscape/grid';
import { createAxisFactory, listLogColumns } from '../../plots/column-axis';
import type { AxisScales, ExplorationSettings } from '../../plots/exploration-settings';
import type { Plot } from '../../plots/plot';
import { addSmoother, prepareSmoother } from '../../plots/smoother';

/** A `window` fixes the ranges while points are edited. The axes are then linear, so that any value can be entered. */
export type FitSceneRequest = ModelRequest & AxisScales & { window?: PlotWindow };

export type FitPlotRequest = FitSceneRequest &
  Pick<ExplorationSettings, 'smoother' | 'span'> &
  CovarianceSettings & { bands?: boolean };

export interface RunsRequest extends RunRequest, AxisScales {
  pinned?: { slot: number; run: RunSettings }[];
}

export interface CostSurfaceRequest extends ModelRequest {
  scaled: boolean;
  plan: CostGridPlan;
  decibels: boolean;
  /** From 0, which is fast enough for a drag, upwards. */
  detail: number;
}

const scenes: CacheKind<FitPlotData> = { capacity: 3 };
const hessians: CacheKind<Float64Array> = { capacity: 4 };
const costSurfaces: CacheKind<CostSurface> = { capacity: 12 };
const thinnedRuns: CacheKind<SampledTrace> = { capacity: 32 };

/** The active run, then the pinned ones. Each pinned run's ridge penalty follows its own `scale`. */
export function listSlotRequests({
  data,
  model,
  run,
  pinned = [],
  maxMilliseconds,
}: RunsRequest): (RunRequest & { slot: number; name: string })[] {
  const slots = [
    { slot: 0, run, model },
    ...pinned.map((pin) => ({ ...pin, model: getSolverModel(model, pin.run.scale) })),
  ];
  const allSettings = slots.map(({ run }) => run);
  return slots.map((entry) => ({
    ...entry,
    data,
    maxMilliseconds,
    name: formatRunName(entry.slot, entry.run, allSettings),
  }));
}

export async function getSlottedRuns(
  session: Session,
  request: RunsRequest,
  context: TaskContext,
): Promise<SlottedRun[]> {
  const runs: SlottedRun[] = [];
  for (const { slot, name, ...slotRequest } of listSlotRequests(request)) {
    const fit = await getBestFit(session, slotRequest, context);
    runs.push({
      slot,
      name,
      run: await getRun(session, slotRequest, context),
      lowestCost: getLowestCost(fit),
    });
  }
  return runs;
}

export async function getFitScene(
  session: Session,
  request: FitSceneRequest,
  context: TaskContext,
): Promise<FitPlotData> {
  const design = await getDesign(session, request, context);
  const logColumns = request.window ? [] : listLogColumns(request.model, request);
  return session.getCache(scenes).get([request.data, request.model, logColumns], context, async (context) => {
    const layout = createFitLayout(design.table, design.recipe.spec, design.recipe)!;
    const scene = await createFitPlotData(
      layout,
      design,
      await getBestFit(session, request, context),
      context,
      createAxisFactory(logColumns, design.rows),
    );
    if (!getFamily(request.model).computeRobustnessWeight) return scene;
    const model = { ...request.model, family: defaultFamilyName };
    return { ...scene, leastSquares: await getBestFit(session, { data: request.data, model }, context) };
  });
}

export const allowsSmoother = ({ fit, layout }: FitPlotData): boolean =>
  fit !== null && layout.form === 'curve' && !layout.classLevels;

/** The data and the best fit, with any bands and smoother that the request asks for. */
export async function drawFitScene(
  session: Session,
  scene: FitPlotData,
  request: FitPlotRequest,
  context: TaskContext,
): Promise<Plot> {
  const { fit, layout } = scene;
  const plot = createFitPlot(
    { ...scene, fit: fit && request.bands ? await getInferenceFit(session, request, context) : fit },
    request,
  );
  if (!request.smoother || !allowsSmoother(scene)) return plot;
  const { rows, rowCount } = await getDesign(session, request, context);
  const { values } = layout.predictors[layout.xIndex];
  const getX = (index: number): number => values[rows ? rows[index] : index];
  const getY = (index: number): number => layout.getResponse(rows ? rows[index] : index);
  return addSmoother(
    plot,
    await prepareSmoother({ count: rowCount, getX, getY, axes: plot }, context),
    request.span,
  );
}

async function getSurfaceProblem(
  session: Session,
  request: ModelRequest,
  scaled: boolean,
  context: TaskContext,
): Promise<LandscapeProblem> {
  return {
    design: await getDesign(session, request, context),
    fit: await getBestFit(session, request, context),
    objective: await getObjective(session, request, scaled, context),
  };
}

/** Null for more than `MAX_DENSE_PARAMETERS`. */
async function getHessianAtOptimum(
  session: Session,
  request: ModelRequest,
  scaled: boolean,
  context: TaskContext,
): Promise<Float64Array | null> {
  const { fit, objective } = await getSurfaceProblem(session, request, scaled, context);
  if (objective.size > MAX_DENSE_PARAMETERS) return null;
  return session
    .getCache(hessians)
    .get([request.data, request.model, scaled], context, (context) =>
      objective.computeHessian(objective.fromDataUnits(fit.theta), context),
    );
}

export async function getCurvatureAtOptimum(
  session: Session,
  request: ModelRequest,
  scaled: boolean,
  context: TaskContext,
): Promise<CurvatureRange> {
  const { fit, objective } = await getSurfaceProblem(session, request, scaled, context);
  const hessian = await getHessianAtOptimum(session, request, scaled, context);
  return hessian
    ? computeCurvatureRange(hessian, objective.size, context)
    : computeCurvatureAt(objective, objective.fromDataUnits(fit.theta), context);
}

export async function getLandscape(
  session: Session,
  request: RunsRequest,
  settings: LandscapeSettings,
  context: TaskContext,
): Promise<Landscape> {
  const { scaled } = settings;
  const problem = await getSurfaceProblem(session, request, scaled, context);
  const runs = [];
  const slots = listSlotRequests(request);
  for (const { slot, name, ...slotRequest } of slots) {
    const { data, model, run } = slotRequest;
    const result = await getRun(session, slotRequest, context);
    const steps = await session
      .getCache(thinnedRuns)
      .get([data, model, run, scaled, result.iterations, result.stopReason], context, async (context) => {
        const runObjective = await getObjective(session, { data, model }, run.scale, context);
        return sampleTrace(result, (theta) =>
          run.scale === scaled ? theta : problem.objective.fromDataUnits(runObjective.toDataUnits(theta)),
        );
      });
    runs.push({
      slot,
      name: getBriefRunName({ slot, name }, slots.length),
      steps,
      isUnfinished: isUnfinished(result),
    });
  }
  return createLandscape(
    problem,
    await getHessianAtOptimum(session, request, scaled, context),
    runs,
    settings,
    context,
  );
}

export async function getCostSurface(
  session: Session,
  request: CostSurfaceRequest,
  context: TaskContext,
): Promise<CostSurface> {
  const { data, model, scaled, plan, decibels, detail } = request;
  const problem = await getSurfaceProblem(session, request, scaled, context);
  return session
    .getCache(costSurfaces)
    .get([data, model, scaled, plan, decibels, detail], context, async (context) =>
      createCostSurface(await computeCostGrid(problem, plan, detail, context), decibels),
    );
}
