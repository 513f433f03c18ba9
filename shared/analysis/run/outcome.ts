import { formatQuantity, formatNumber } from '../../base/format';
import type { Run } from '../../solvers/run';
import { solvers } from '../../solvers/solvers';

/** How a run ended, in a sentence. `distance` is from the best fit, in the data's units. */
export function describeOutcome(run: Run, distance: number | null, bestName = 'the optimum'): string {
  const steps = formatQuantity(run.iterations, 'step');
  const distanceText = `${formatNumber(distance, 2)} from ${bestName}`;
  if (run.stopReason === 'unfinished') return `Still running: showing the first ${steps}.`;
  if (run.status === 'separated') return `Stopped after ${steps}. There is no optimum to reach.`;
  switch (run.stopReason) {
    case 'converged':
      if (run.iterations === 0)
        return `Converged at once: it started at ${distance && bestName !== 'the optimum' ? 'a minimum' : bestName}.`;
      return !solvers[run.settings.solver].uses.includes('iterations')
        ? 'Converged in one step, by formula.'
        : `Converged after ${steps}.`;
    case 'diverged':
      return run.iterations === 0
        ? 'Diverged: the first step overflowed.'
        : `Diverged: in ${steps} the cost went from ${formatNumber(run.trace.costs[0], 3)} to ${formatNumber(run.cost, 3)}.`;
    case 'step-limit':
      if (run.iterations === 0) return `No step taken yet: θ is ${distanceText}.`;
      return `Stopped at the limit of ${steps}, ${distanceText}.`;
    case 'too-slow':
      return `Stopped at an automatic limit of ${steps}, ${distanceText}.`;
    case 'stalled':
      return `Stalled after ${steps}, ${distanceText}.`;
  }
}
