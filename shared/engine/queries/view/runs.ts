import type { PlotWindow } from '../../../analysis/landscape/grid';
import { computePointAtStep } from '../../../analysis/run/point-at-step';
import type { TaskContext } from '../../../base/task-context';
import type { BestFit } from '../../../estimators/best-fit';
import {
  createCostPlot,
  createGradientPlot,
  resolveCostAxis,
  type AxisSettings,
  type CostAxis,
} from '../../../plots/convergence';
import { createRunLayers } from '../../../plots/fit/fit-plot';
import type { Landscape, LandscapeSettings } from '../../../plots/landscape/landscape';
import type { CostSurface } from '../../../plots/landscape/cost-surface';
import type { Layer, Plot } from '../../../plots/plot';
import { getBriefRunName } from '../../../plots/runs';
import { isUnfinished } from '../../../solvers/run';
import { solvers } from '../../../solvers/solvers';
import type { ModelRequest, RunRequest } from '../../requests';
import { getObjective } from '../../results/fit';
import { getRun } from '../../results/run';
import {
  getLandscape,
  getSlottedRuns,
  getFitScene,
  listSlotRequests,
  getCostSurface,
  getCurvatureAtOptimum,
} from '../../results/views';
import type { RunsRequest, CostSurfaceRequest } from '../../results/views';
import type { Session } from '../../session';

export interface ConvergenceView {
  cost: Plot;
  /** Only when it is asked for, since it grows with the number of terms. */
  gradient: Plot | null;
  costAxis: CostAxis;
  /** J* by slot. */
  lowestCosts: Record<number, number>;
  /** That of the longest run. */
  lastStep: number;
  hasUnfinishedRun: boolean;
}

/** The state of a run at one step. */
export interface RunState {
  slot: number;
  step: number;
  cost: number;
  /** In the data's units. */
  theta: number[];
  scaledTheta: number[];
}

/** The plots of the runs await the fit plot's scene, so that on a large table the data and the best fit are drawn first. */
const waitForFitScene = async (
  session: Session,
  request: ModelRequest,
  context: TaskContext,
): Promise<BestFit> => (await getFitScene(session, request, context)).fit!;

export async function getConvergenceView(
  session: Session,
  request: RunsRequest & AxisSettings & { gradient?: boolean },
  context: TaskContext,
): Promise<ConvergenceView> {
  const fit = await waitForFitScene(session, request, context);
  const runs = await getSlottedRuns(session, request, context);
  return {
    cost: createCostPlot(runs, fit, request),
    gradient: request.gradient ? createGradientPlot(runs, fit, request) : null,
    costAxis: resolveCostAxis(runs, request),
    lowestCosts: Object.fromEntries(runs.map(({ slot, lowestCost }) => [slot, lowestCost])),
    lastStep: Math.max(...runs.map(({ run }) => run.iterations)),
    hasUnfinishedRun: runs.some(({ run }) => isUnfinished(run)),
  };
}

async function computeRunState(
  session: Session,
  request: RunRequest,
  requestedStep: number,
  context: TaskContext,
): Promise<Omit<RunState, 'slot'> & { isConverged?: boolean; isTruncated?: boolean }> {
  const { scale, start, solver } = request.run;
  const objective = await getObjective(session, request, scale, context);
  const scaled = await getObjective(session, request, true, context);
  // A θ that is being dragged by hand need not wait for the run that starts from it.
  if (requestedStep === 0 && solvers[solver].uses.includes('start') && start?.length === objective.size) {
    const { cost } = await objective.evaluate(objective.fromDataUnits(start), context);
    return { step: 0, cost, theta: start, scaledTheta: [...scaled.fromDataUnits(start)] };
  }
  const run = await getRun(session, request, context);
  const step = Math.min(requestedStep, run.iterations);
  const point = await computePointAtStep(run, objective, step, context);
  const theta = [...objective.toDataUnits(point.theta)];
  const scaledTheta = [...(scale ? point.theta : scaled.fromDataUnits(theta))];
  const isConverged = run.status === 'converged' && step === run.iterations;
  return {
    step,
    cost: point.cost,
    theta,
    scaledTheta,
    isConverged,
    isTruncated: isUnfinished(run) && step < requestedStep,
  };
}

/**
 * Every run at one step of the timeline, with what each draws over the fit plot. `convergedLayers` are those of the
 * runs that have converged by that step.
 */
export async function getRunsAtStep(
  session: Session,
  request: RunsRequest & { step?: number; window?: PlotWindow; residuals?: boolean },
  context: TaskContext,
): Promise<{
  runStates: RunState[];
  fitLayers: Layer[];
  convergedLayers: Layer[];
  hasUnfinishedRun: boolean;
}> {
  const scene = await getFitScene(session, request, context);
  const runStates: RunState[] = [];
  const fitLayers: Layer[] = [];
  const convergedLayers: Layer[] = [];
  let hasUnfinishedRun = false;
  const slots = listSlotRequests(request);
  for (const slotRequest of slots) {
    const [slot, name] = [slotRequest.slot, getBriefRunName(slotRequest, slots.length)];
    const {
      isConverged,
      isTruncated = false,
      ...state
    } = await computeRunState(session, slotRequest, request.step ?? Infinity, context);
    const layers = createRunLayers(scene, { slot, name, theta: state.theta }, request);
    hasUnfinishedRun ||= isTruncated;
    runStates.push({ slot, ...state });
    fitLayers.unshift(...layers);
    if (isConverged) convergedLayers.unshift(...layers);
  }
  return { runStates, fitLayers, convergedLayers, hasUnfinishedRun };
}

/** The paths across a slice of the cost function, and its cost surface at the lowest level of detail. */
export async function getLandscapeView(
  session: Session,
  request: RunsRequest & LandscapeSettings & { decibels: boolean },
  context: TaskContext,
): Promise<{ landscape: Landscape; costSurface: CostSurface }> {
  await waitForFitScene(session, request, context);
  const landscape = await getLandscape(session, request, request, context);
  return {
    landscape,
    costSurface: await getCostSurface(session, { ...request, plan: landscape.plan, detail: 0 }, context),
  };
}

export function getRefinedCostSurface(
  session: Session,
  request: CostSurfaceRequest,
  context: TaskContext,
): Promise<CostSurface> {
  return getCostSurface(session, request, context);
}

/** λmax/λmin of the Hessian at the optimum. */
export async function getConditionNumber(
  session: Session,
  request: ModelRequest & { scaled: boolean },
  context: TaskContext,
): Promise<number> {
  const { largest, smallest } = await getCurvatureAtOptimum(session, request, request.scaled, context);
  return largest / smallest;
}
