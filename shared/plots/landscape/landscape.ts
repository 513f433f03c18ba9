import { createQuadraticForm } from '../../analysis/landscape/quadratic-form';
import { zoomRange, type PlotWindow } from '../../analysis/landscape/grid';
import type { LandscapeProblem } from '../../analysis/landscape/likelihood-grid';
import {
  createSlicePlane,
  createPrincipalPlane,
  createProfilePlane,
  projectOntoPlane,
} from '../../analysis/landscape/plane';
import type { NumberPair, Plane, PlaneProjection } from '../../analysis/landscape/plane';
import type { CostGridPlan } from '../../analysis/landscape/cost-grid';
import { formatNumber } from '../../base/format';
import type { TaskContext } from '../../base/task-context';
import { createNoiseFilter } from '../../estimators/fitted-model/rounding-noise';
import { listParameters } from '../../model/parameter-layout';
import { createDenseOperator } from '../../numeric/symmetric-operator';
import { widenToAspect } from '../drawing/frame';
import type { PlotSettings } from '../plot-settings';
import { resolveParameterPair, listParameterNames } from './parameters';
import {
  truncateDivergingPath,
  projectTrace,
  computePathWindow,
  type ProjectedPath,
  type SampledTrace,
} from './paths';
import { listNearestMinima } from '../../analysis/landscape/equation-grid';
import { createPlanePenalty, tracePenaltyOutline } from '../../analysis/landscape/penalty-grid';

export type LandscapeSettings = Pick<PlotSettings, 'pair' | 'plane'> & {
  /** Whether θ is in the scaled or the raw parameter space. */
  scaled: boolean;
  range?: PlotWindow;
  /** Width over height of a plot with equal units on both axes. */
  aspect?: number;
};

/** A slice of the cost function with the runs' projected paths, without its `CostSurface`. */
export interface Landscape {
  /** What the axes show. With equal units, the plan's window is wider, to fill the plot. */
  window: PlotWindow;
  plan: CostGridPlan;
  /** The same plane in the data's units, for turning a point into a start. */
  dataPlane: Plane;
  /** Projects a θ of this landscape onto its plane. */
  projection: PlaneProjection;
  scaled: boolean;
  /** A name for each element of θ. */
  parameters: string[];
  pair: NumberPair;
  kind: NonNullable<PlotSettings['plane']>;
  labels: { x: string; y: string };
  /** Which slice this is, where there is more than one. */
  note?: string;
  /** J at the optimum; null under separation. */
  minCost: number | null;
  /** Whether the cost may have other minima, so that the plane's centre is only the best found. */
  mayHaveOtherMinima: boolean;
  paths: ProjectedPath[];
  hasUnfinishedRun: boolean;
}

/** `aspect` only approximates the plot's, so the grid is larger by this factor. */
const ASPECT_MARGIN = 1.1;

async function createSlice(
  kind: Landscape['kind'],
  optimum: Float64Array,
  pair: NumberPair,
  { hessian, steps, anchorName }: { hessian: Float64Array | null; steps: SampledTrace; anchorName: string },
  context: TaskContext,
): Promise<PlaneProjection & { note?: string; reoptimised?: NumberPair }> {
  const others = optimum.length > 3 ? 'The other θ are' : 'The third θ is';
  if (kind === 'reoptimised' && !hessian)
    return {
      ...createSlicePlane(optimum, pair),
      note: `${others} held at ${anchorName}: they are too many to re-optimise.`,
    };
  if (kind === 'reoptimised' && hessian) {
    const { isIllConditioned: isBlurred, ...projection } = await createProfilePlane(
      optimum,
      pair,
      hessian,
      context,
    );
    if (!isBlurred)
      return { ...projection, reoptimised: pair, note: `${others} re-optimised at each point.` };
    return {
      ...createSlicePlane(optimum, pair),
      note: `${others} held at ${anchorName}: the terms are too nearly dependent to re-optimise.`,
    };
  }
  if (kind === 'held') {
    return {
      ...createSlicePlane(optimum, pair),
      note: optimum.length > 2 ? `${others} held at ${anchorName}.` : undefined,
    };
  }
  const { explainedFraction: share, ...projection } = await createPrincipalPlane(
    optimum,
    steps.thetas.slice(0, Math.max(2, steps.inRangeCount)),
  );
  return {
    ...projection,
    note: `The plane that best contains run A’s path: ${formatNumber(100 * share, 3)}% of its spread.`,
  };
}

/** `hessian` is the objective's at the optimum, or null if it is too large. `runs` are in the objective's θ, the active one first. */
export async function createLandscape(
  { design, fit, objective }: LandscapeProblem,
  hessian: Float64Array | null,
  runs: { slot: number; name: string; steps: SampledTrace; isUnfinished: boolean }[],
  settings: LandscapeSettings,
  context: TaskContext,
): Promise<Landscape> {
  const isSeparated = fit.status === 'separated';
  const { filterTheta, filterScaledTheta } = createNoiseFilter(design, fit);
  const optimum = Float64Array.from(
    (settings.scaled ? filterScaledTheta : filterTheta)(objective.fromDataUnits(fit.theta)),
  );
  const pair = resolveParameterPair(listParameters(fit.recipe), settings.pair);
  // With the lasso the other θ do not follow a plane, since they stop at 0.
  const isPlaneUnavailable = objective.hasL1Penalty && settings.plane === 'reoptimised' && optimum.length > 2;
  const kind = optimum.length > 2 && !isPlaneUnavailable ? (settings.plane ?? 'held') : 'held';
  const { note, reoptimised, ...projection } = await createSlice(
    kind,
    optimum,
    pair,
    {
      hessian,
      steps: runs[0].steps,
      anchorName: isSeparated ? 'the separating fit' : design.equation ? 'the best found' : 'the optimum',
    },
    context,
  );
  const { plane } = projection;
  const paths = runs.map(({ slot, name, steps }) => ({ slot, name, ...projectTrace(steps, projection) }));

  const pathsInRange = paths.map(({ x, y }, i) => ({
    x: x.subarray(0, runs[i].steps.inRangeCount),
    y: y.subarray(0, runs[i].steps.inRangeCount),
  }));
  const outline = reoptimised
    ? null
    : tracePenaltyOutline(createPlanePenalty({ design, fit, objective }, plane), plane);
  if (outline)
    pathsInRange.push({ x: outline.filter((_, i) => i % 2 === 0), y: outline.filter((_, i) => i % 2 === 1) });
  const { range, aspect, scaled } = settings;
  // Under separation the cost is flat at the fit, so the curvature at θ = 0 sizes the window.
  const curvature =
    isSeparated || !hessian ? objective.curvatureBound : createDenseOperator(() => hessian, objective.size);
  const neighbours = listNearestMinima(design).map((theta) =>
    projectOntoPlane(projection, objective.fromDataUnits(theta)),
  );
  pathsInRange.push({
    x: Float64Array.from(neighbours, ([x]) => x),
    y: Float64Array.from(neighbours, ([, y]) => y),
  });
  const baseWindow =
    range ??
    computePathWindow(createQuadraticForm(plane, curvature, fit.cost), pathsInRange, objective.nullCost);
  const window: PlotWindow = { x: baseWindow.x, y: optimum.length > 1 ? baseWindow.y : [0, 1] };
  const [x, y] =
    aspect && optimum.length > 1
      ? widenToAspect(window.x, window.y, aspect, 1).map((side) => zoomRange(side, ASPECT_MARGIN))
      : [window.x, window.y];

  const parameters = listParameterNames(listParameters(fit.recipe));
  const names =
    kind === 'path' ? ['Along the path', 'Across the path'] : pair.map((j) => parameters[j] ?? '');
  const [xLabel, yLabel] = names.map((name) => (scaled ? `${name}, scaled` : name));
  const convertDirection = (theta: number[]): number[] => [...objective.toDataUnits(theta)];
  return {
    plan: { plane, window: { x, y }, reoptimised },
    dataPlane: {
      anchor: fit.theta,
      centre: plane.centre,
      u: convertDirection(plane.u),
      v: convertDirection(plane.v),
    },
    ...{ window, projection, scaled, parameters, pair, kind },
    note: isPlaneUnavailable ? `${note} With the lasso, re-optimised values would not lie on a plane.` : note,
    paths: paths.map((path, i) =>
      runs[i].steps.inRangeCount < path.x.length ? truncateDivergingPath(path, { x, y }) : path,
    ),
    hasUnfinishedRun: runs.some(({ isUnfinished }) => isUnfinished),
    labels: { x: xLabel, y: yLabel },
    mayHaveOtherMinima: design.equation !== undefined,
    minCost: isSeparated ? null : fit.cost,
  };
}
