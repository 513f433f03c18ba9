import type { CurvatureRange } from '../../solvers/curvature';
import type { CostProperties } from '../../solvers/requirements';
import type { RunSettings } from '../../solvers/run-settings';
import { roundRateDown } from '../../solvers/solver';
import { solvers, selectApplicableSolver, listApplicableSolvers } from '../../solvers/solvers';
import { computeMaxUsefulRate } from './rate-marks';

/** Fractions of the stability limit, which give slow, oscillating and divergent runs. */
const SWEEP_FRACTIONS = [0.01, 0.03, 0.1, 0.3, 0.97, 1.15];
const SWEEP_STEPS = 100;
const MAX_PINNED_RUNS = 7;

/** Settings for every other solver, with the same start and scaling and otherwise automatic. */
export function listRaceSettings({ solver, scale, start }: RunSettings, cost: CostProperties): RunSettings[] {
  const applicable = listApplicableSolvers(cost);
  const others = applicable.filter(
    (other) => other !== solver && !applicable.includes(solvers[other].variantOf!),
  );
  // Where they outnumber the pins, coordinate descent gives way: its steps do not compare with the others'.
  return others
    .filter((other) => others.length <= MAX_PINNED_RUNS || !solvers[other].isCoordinateWise)
    .slice(-MAX_PINNED_RUNS)
    .map((other) => ({ solver: other, scale, start }));
}

/** The settings of `run` at a series of learning rates. A solver that has no α is replaced by gradient descent. */
export function listSweepSettings(
  run: RunSettings,
  curvature: CurvatureRange,
  startCost: number,
  cost: CostProperties,
): RunSettings[] {
  const solver = solvers[run.solver].uses.includes('learningRate')
    ? run.solver
    : selectApplicableSolver('gradient', cost);
  const maxRate = computeMaxUsefulRate({ ...run, solver }, curvature, startCost);
  const iterations = run.iterations ?? SWEEP_STEPS;
  return SWEEP_FRACTIONS.map((fraction) => ({
    ...run,
    solver,
    iterations,
    learningRate: roundRateDown(fraction * maxRate),
  }));
}
