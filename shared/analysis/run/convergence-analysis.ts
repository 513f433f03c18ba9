import type { TaskContext } from '../../base/task-context';
import type { Loss } from '../../families/family';
import { type Objective, MAX_DENSE_PARAMETERS } from '../../objective/objective';
import { addScaled } from '../../numeric/vectors';
import { ConvergenceTest, CONVERGENCE_TOLERANCE } from '../../solvers/stopping/convergence';
import {
  computeCurvature,
  type CurvatureRange,
  computeCurvatureAt,
  computeCurvatureRange,
} from '../../solvers/curvature';
import type { Run } from '../../solvers/run';
import type { RunSettings } from '../../solvers/run-settings';
import { solvers } from '../../solvers/solvers';
import type { CostProperties } from '../../solvers/requirements';

/** The convergence properties of a run that its advice depends on. */
export interface ConvergenceAnalysis {
  /** The global curvature bound, which limits α. */
  bound: CurvatureRange;
  /** The curvature at the optimum, which sets the asymptotic rate. For least squares without the lasso it equals `bound`. */
  atOptimum: CurvatureRange;
  loss: Loss;
  cost: CostProperties;
  /** The multiplications in a gradient: rows × parameters, or parameters² where cross-products replace the rows. */
  stepOperationCount: number;
  /** α over the stability limit at the optimum: the run cannot converge at 1 or above. Null where the solver has no limit. */
  limitRatio: number | null;
  /** Whether the cost rose at some step, by more than rounding. */
  hasCostIncreased: boolean;
  /** Whether the batch size is fixed below the row count. */
  hasFixedMiniBatch: boolean;
  /** The estimated remaining steps. Null where the run has converged, cannot converge, or has no linear convergence rate. */
  stepsNeeded: number | null;
}

/** An α within this fraction of the stability limit equals it, up to the rounding of the eigenvalue. */
export const LIMIT_TOLERANCE = 1e-13;

/** By this step a growing batch contains every row. */
const BATCH_GROWTH_STEPS = 200;

/** Whether every step is −α times the gradient of all the rows. */
export function isBatchDescent({ solver }: RunSettings): boolean {
  const { followsGradient, uses } = solvers[solver];
  return followsGradient === true && !uses.includes('batchSize');
}

/** The curvature at `optimum` among the θⱼ that the lasso does not hold at 0. Null where there are none. */
async function computeActiveCurvature(
  objective: Objective,
  optimum: Float64Array,
  context: TaskContext,
): Promise<CurvatureRange | null> {
  const { size, l1Weights } = objective;
  if (!l1Weights || size > MAX_DENSE_PARAMETERS) return computeCurvatureAt(objective, optimum, context);
  const hessian = await objective.computeHessian(optimum, context);
  const active = [...optimum.keys()].filter((j) => optimum[j] !== 0 || !l1Weights[j]);
  if (active.length === 0) return null;
  const submatrix =
    active.length === size
      ? hessian
      : Float64Array.from(active.flatMap((i) => active.map((j) => hessian[i * size + j])));
  return computeCurvatureRange(submatrix, active.length, context);
}

/** `optimum` is in the solver's coordinates, and null for separated data. */
export async function analyseConvergence(
  run: Run,
  objective: Objective,
  optimum: Float64Array | null,
  loss: Loss,
  context: TaskContext,
): Promise<ConvergenceAnalysis> {
  const { settings, status, trace } = run;
  const { isQuadratic, l1Weights, rowCount } = objective;
  const bound = await computeCurvature(objective, context);
  const atOptimum =
    (isQuadratic && !l1Weights) || !optimum
      ? bound
      : ((await computeActiveCurvature(objective, optimum, context)) ?? bound);
  const hasCostIncreased = trace.costs.some(
    (cost, i) => cost > trace.costs[i - 1] + 1e-9 * objective.nullCost,
  );
  const hasFixedMiniBatch = (settings.batchSize ?? rowCount) < rowCount;
  const limit = solvers[settings.solver].computeStabilityLimit?.(atOptimum, settings);
  const limitRatio = limit === undefined ? null : settings.learningRate! / limit;
  const canConverge = !hasFixedMiniBatch && (limitRatio ?? 0) < 1 - LIMIT_TOLERANCE;

  let stepsNeeded = null;
  // The estimate needs linear convergence, which excludes Adam, Newton, BFGS and a growing batch.
  const { computeConvergenceRate: pace, uses } = solvers[settings.solver];
  const isBatchGrowing = uses.includes('batchSize') && run.iterations < BATCH_GROWTH_STEPS;
  // With the lasso, convergence is linear only once the run has found which θⱼ are 0.
  const hasFinalSigns = run.solverTheta.every(
    (value, j) => !l1Weights?.[j] || Math.sign(value) === Math.sign(optimum?.[j] ?? 0),
  );
  if (optimum && status === 'iteration-limit' && pace && canConverge && !isBatchGrowing && hasFinalSigns) {
    const error = new ConvergenceTest(objective).computeRelativeError(
      addScaled(run.solverTheta, -1, optimum),
      optimum,
    );
    const minConvergenceRate = Math.min(
      pace(atOptimum.largest, settings),
      pace(atOptimum.smallest, settings),
    );
    const steps = Math.log(error / CONVERGENCE_TOLERANCE) / minConvergenceRate;
    stepsNeeded = steps > 0 && steps < Infinity ? Math.ceil(steps) : null;
  }
  return {
    bound,
    atOptimum,
    loss,
    cost: objective,
    stepOperationCount: (isQuadratic ? objective.size : rowCount) * objective.size,
    limitRatio,
    hasCostIncreased,
    hasFixedMiniBatch,
    stepsNeeded,
  };
}
