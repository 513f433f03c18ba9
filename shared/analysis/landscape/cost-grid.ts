/** Selects and runs the method that evaluates J over a plane, at each level of detail. */
import { overrideProgress } from '../../base/fixed-progress';
import { formatCount } from '../../base/format';
import type { TaskContext } from '../../base/task-context';
import type { Design } from '../../model/design';
import { createParameterLayout } from '../../model/parameter-layout';
import { getPenalty } from '../../penalties/registry';
import { computeQuadraticGrid, createQuadraticForm, type QuadraticForm } from './quadratic-form';
import { GRID_SIZE, type Grid, type PlotWindow } from './grid';
import {
  createLikelihoodEvaluator,
  createPointwiseEvaluator,
  type LandscapeProblem,
} from './likelihood-grid';
import type { NumberPair, Plane } from './plane';
import { sampleGrid, type GridSampling } from './adaptive-grid';
import { estimatePointFlops } from './plane-pass';
import {
  computeEquationCeiling,
  createEquationEvaluator,
  findSliceMinima,
  type LandscapeMinimum,
} from './equation-grid';
import { dot } from '../../numeric/vectors';
import { createPlanePenalty, mapGrid, tracePenaltyOutline } from './penalty-grid';

export interface CostGridPlan {
  plane: Plane;
  window: PlotWindow;
  /** The pair that varies while the others are re-optimised. */
  reoptimised?: NumberPair;
}

export interface CostGrid {
  grid: Grid;
  /** Where both axes are penalised: the penalty's level set through the optimum, and the loss on the same grid. */
  constraint?: { outline: Float64Array; lossGrid: Grid; optimalLoss: number; name: string };
  /** Present where J is exactly quadratic. */
  quadraticForm?: QuadraticForm;
  /** Whether a higher level of detail would be more accurate. */
  refinable: boolean;
  /** Describes the approximation, if the grid is not exact. */
  caveat?: string;
  /** Those of an equation's slice, besides its centre. */
  minima?: LandscapeMinimum[];
}

/** By level of detail: a frame of a drag, and the final grid. Costs are in multiplications, of which 5e6 take a millisecond. */
const DETAIL_LEVELS = [
  { size: 84, maxExactCost: 1.5e7, budget: 1.5e7, tolerance: 4e-3 },
  { size: GRID_SIZE, maxExactCost: 7e8, budget: 3e9, tolerance: 2e-4 },
];
/** The points a side that are always evaluated, and the typical total. An equation's cost may have narrow wells. */
const CONVEX_SAMPLING = { minSize: 17, pointCount: 750 };
const EQUATION_SAMPLING = { minSize: 33, pointCount: 2000 };
/** Refinement may exceed the typical total by this factor. */
const MAX_OVERRUN = 2;
/** The shape of a landscape is lost on fewer rows. */
const MIN_SAMPLE_SIZE = 100;

interface GridMethod extends GridSampling {
  pointwise: boolean;
  rows: number;
}

const needsPointwiseCost = ({ recipe }: Design, { reoptimised }: CostGridPlan): boolean =>
  (getPenalty(recipe.spec)?.informationPart ?? reoptimised) !== undefined;

function selectGridMethod(
  detail: number,
  { design, objective }: LandscapeProblem,
  plan: CostGridPlan,
): GridMethod {
  const { rowCount, recipe, source, equation } = design;
  const { size, maxExactCost, budget, tolerance } = DETAIL_LEVELS[detail];
  const { minSize, pointCount } = equation ? EQUATION_SAMPLING : CONVEX_SAMPLING;
  const pointwiseCost = (plan.reoptimised ? 5 : 1) * (rowCount * (objective.size ** 2 / 2 + 30) + 20_000);
  if (needsPointwiseCost(design, plan) && detail > 0 && pointwiseCost * minSize ** 2 <= budget)
    return {
      pointwise: true,
      rows: rowCount,
      size,
      minSize,
      tolerance,
      maxPointCount: budget / pointwiseCost,
    };
  const rowCost = equation
    ? objective.evaluationFlopCount / (rowCount + 50)
    : estimatePointFlops(source, createParameterLayout(recipe).predictors.length);
  const maxRowCount = Math.max(MIN_SAMPLE_SIZE, budget / pointCount / rowCost);
  const rows = rowCount <= maxRowCount ? rowCount : Math.min(rowCount, Number(maxRowCount.toPrecision(1)));
  return {
    pointwise: false,
    rows,
    size,
    tolerance,
    minSize: rowCount * rowCost * size ** 2 <= maxExactCost ? size : minSize,
    maxPointCount: MAX_OVERRUN * Math.max(pointCount, budget / (rows * rowCost)),
  };
}

function describeApproximation(
  { pointwise, size, rows }: GridMethod,
  resolvedSize: number,
  { design }: LandscapeProblem,
  plan: CostGridPlan,
): string | undefined {
  const parts = [
    rows < design.rowCount &&
      `From a sample of ${formatCount(rows)} of ${formatCount(design.rowCount)} rows.`,
    resolvedSize < size && `On a ${resolvedSize}×${resolvedSize} grid.`,
    !pointwise && needsPointwiseCost(design, plan) && 'Approximate away from the optimum.',
  ];
  return parts.filter(Boolean).join(' ') || undefined;
}

/** An exponential can overflow, and Firth's penalty is infinite where every probability has rounded to 0 or 1. */
const findMaxFiniteValue = ({ values }: Grid): number =>
  values.reduce((max, value) => (value > max && value < Infinity ? value : max), 0);

/** With the lasso, the L1 part is held at its value at the anchor. */
async function computeSmoothGrid(
  problem: LandscapeProblem,
  plan: CostGridPlan,
  detail: number,
  context: TaskContext,
): Promise<CostGrid> {
  const { objective, fit } = problem;
  const { plane, window, reoptimised } = plan;
  if (objective.isQuadratic) {
    const quadraticForm = createQuadraticForm(plane, objective.curvatureBound, fit.cost);
    const grid = computeQuadraticGrid(quadraticForm, window, GRID_SIZE);
    if (!objective.hasL1Penalty) return { grid, quadraticForm, refinable: false };
    // At the lasso's optimum the smooth part still has a slope.
    const { gradient } = await objective.evaluate(Float64Array.from(plane.anchor), context);
    const [xSlope, ySlope] = [plane.u, plane.v].map((direction) =>
      dot(gradient, Float64Array.from(direction)),
    );
    const addTangent = (value: number, x: number, y: number): number =>
      value + xSlope * (x - plane.centre[0]) + ySlope * (y - plane.centre[1]);
    return { grid: mapGrid(grid, addTangent), refinable: false };
  }
  const maxDetail = DETAIL_LEVELS.length - 1;
  const method = selectGridMethod(Math.min(detail, maxDetail), problem, plan);
  const { equation } = problem.design;
  // The number of points is unknown in advance, so the passes' own fractions would run backwards.
  const gridContext = overrideProgress(context, 'Mapping the cost', () => null);
  const evaluate = method.pointwise
    ? createPointwiseEvaluator(objective, plane, reoptimised, gridContext)
    : await (equation ? createEquationEvaluator : createLikelihoodEvaluator)(
        problem,
        plane,
        method.rows,
        gridContext,
      );
  const { grid, resolvedSize } = await sampleGrid(evaluate, window, method);
  const ceiling = equation && !method.pointwise ? computeEquationCeiling(grid) : findMaxFiniteValue(grid);
  grid.values = grid.values.map((value) => (Math.abs(value) < ceiling ? Math.max(0, value) : ceiling));
  const minima =
    equation && !reoptimised ? await findSliceMinima(problem, plane, grid, method.rows, context) : undefined;
  const caveat = describeApproximation(method, resolvedSize, problem, plan);
  return { grid, minima, refinable: detail < maxDetail, caveat };
}

export async function computeCostGrid(
  problem: LandscapeProblem,
  plan: CostGridPlan,
  detail: number,
  context: TaskContext,
): Promise<CostGrid> {
  const smooth = await computeSmoothGrid(problem, plan, detail, context);
  const { plane } = plan;
  const penalty = createPlanePenalty(problem, plane);
  if (!penalty) return smooth;
  const { ridge, lasso } = problem.design.recipe.spec;
  const anchorPart = penalty.computeL1Part(...plane.centre);
  const grid = lasso
    ? mapGrid(smooth.grid, (value, x, y) => value + penalty.computeL1Part(x, y) - anchorPart)
    : smooth.grid;
  const outline = plan.reoptimised ? null : tracePenaltyOutline(penalty, plane);
  if (!outline) return { ...smooth, grid };
  const constraint = {
    outline,
    lossGrid: mapGrid(grid, (value, x, y) => value - penalty.computeTotal(x, y)),
    optimalLoss: problem.fit.cost - penalty.computeTotal(...plane.centre),
    name: lasso ? (ridge > 0 ? 'L1 + L2' : 'L1 diamond') : 'L2 circle',
  };
  return { ...smooth, grid, constraint };
}
