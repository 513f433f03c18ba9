import type { Notice } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import type { BestFit } from '../../estimators/best-fit';
import { createNoiseFilter } from '../../estimators/fitted-model/rounding-noise';
import { getLoss } from '../../families/registry';
import type { Design } from '../../model/design';
import type { Objective } from '../../objective/objective';
import type { CurvatureRange } from '../../solvers/curvature';
import { isUnfinished, type Run } from '../../solvers/run';
import type { RunChange } from '../../solvers/run-settings';
import { solvers } from '../../solvers/solvers';
import { listRunAdvice } from './advice';
import { analyseConvergence } from './convergence-analysis';
import { describeOutcome } from './outcome';
import { describeOtherMinimum } from '../equation/run-minimum';

export interface RunSummary extends Pick<
  Run,
  'settings' | 'status' | 'stopReason' | 'iterations' | 'passes' | 'milliseconds' | 'cost'
> {
  /** The solver's name. */
  label: string;
  /** In the data's own units. */
  theta: number[];
  /** θ in the solver's coordinates; null where it equals `theta`. */
  scaledTheta: number[] | null;
  startCost: number;
  /** J − J*. Null, like `distance`, where there is no optimum. */
  excessCost: number | null;
  /** ‖θ − θ*‖, in the data's own units. */
  distance: number | null;
  outcome: string;
  /** Whether it converged, on an equation, to another θ than the best fit's. */
  isAtOtherMinimum: boolean;
  notices: Notice<RunChange>[];
  /** The curvature bound that limits α. */
  curvature: CurvatureRange;
  stepsNeeded: number | null;
}

export async function summariseRun(
  run: Run,
  objective: Objective,
  design: Design,
  best: BestFit,
  context: TaskContext,
): Promise<RunSummary> {
  const { settings, status, stopReason, iterations, passes, milliseconds, cost } = run;
  const optimum = best.status === 'separated' ? null : objective.fromDataUnits(best.theta);
  const otherMinimum = describeOtherMinimum(run, design, best);
  // An equation's cost is a sum of squares, but it is not quadratic in θ and has no bound on its curvature.
  const loss = {
    ...getLoss(design.recipe.spec),
    ...(design.equation && { isQuadratic: false, curvatureBound: undefined }),
  };
  // Which minimum an unfinished run on an equation is heading for is unknown.
  const analysis = await analyseConvergence(
    run,
    objective,
    design.equation || isUnfinished(run) ? null : optimum,
    loss,
    context,
  );
  const { filterTheta, filterScaledTheta, filterCost } = createNoiseFilter(design, best);
  const distance = optimum && Math.hypot(...filterTheta(run.theta.map((value, j) => value - best.theta[j])));
  const isRescaled = run.solverTheta.some((value, j) => value !== run.theta[j]);
  return {
    ...{ settings, status, stopReason, iterations, passes, milliseconds },
    cost: filterCost(cost),
    label: solvers[settings.solver].label,
    theta: filterTheta(run.theta),
    scaledTheta: isRescaled ? filterScaledTheta(run.solverTheta) : null,
    startCost: run.trace.costs[0],
    excessCost: optimum && Math.max(0, cost - best.cost),
    distance,
    outcome: describeOutcome(run, distance, design.equation && 'the best found'),
    notices: isUnfinished(run) ? [] : otherMinimum ? [otherMinimum] : listRunAdvice(run, analysis),
    isAtOtherMinimum: otherMinimum !== null,
    curvature: analysis.bound,
    stepsNeeded: analysis.stepsNeeded,
  };
}
