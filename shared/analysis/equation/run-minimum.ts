/** Where a run on an equation has converged, against the best fit found. */
import { formatNumber } from '../../base/format';
import type { Notice } from '../../base/notice';
import type { BestFit } from '../../estimators/best-fit';
import type { Design } from '../../model/design';
import { setParameters } from '../../model/equation-notices';
import type { ModelChange } from '../../model/model-spec';
import type { Run } from '../../solvers/run';
import type { RunChange } from '../../solvers/run-settings';

/** Null unless the run has converged to another θ than the best fit's. */
export function describeOtherMinimum(
  run: Run,
  design: Design,
  best: BestFit,
): Notice<RunChange & Partial<ModelChange>> | null {
  if (!design.equation || run.status !== 'converged') return null;
  const nullCost = best.nullDeviance / (2 * design.rowCount);
  const excess = run.cost - best.cost;
  const costs = `its cost is ${formatNumber(run.cost, 5)}, against ${formatNumber(best.cost, 5)}`;
  if (Math.abs(excess) <= 1e-7 * best.cost + 1e-14 * nullCost) {
    const distance = Math.hypot(
      ...run.theta.map((value, j) => (value - best.theta[j]) * design.scaling.scales[j]),
    );
    const message =
      'It converged to other values that fit just as well as the best found: the equation can give the same curve in more than one way.';
    return distance > 1e-3 * Math.sqrt(nullCost)
      ? { code: 'equivalent-minimum', severity: 'info', message }
      : null;
  }
  if (excess > 0) {
    return {
      code: 'local-minimum',
      severity: 'warning',
      message: `It converged to a local minimum, which is worse than the best found: ${costs}. No small step leads down from there, so only another start can help.`,
      fixes: [{ label: 'Start from the best found', change: { run: { start: best.theta } } }],
    };
  }
  const starts = best.recipe.terms.map(({ name }, j) => ({ name, start: run.theta[j] }));
  const model = { equation: setParameters(best.recipe.spec.equation!, starts) };
  return {
    code: 'better-minimum',
    severity: 'warning',
    message: `It converged to a better fit than the search found: ${costs}.`,
    fixes: [{ label: 'Make it the best fit', change: { model, run: {} } }],
  };
}
