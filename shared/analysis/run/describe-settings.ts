import { formatCount, formatNumber } from '../../base/format';
import type { RunSettings } from '../../solvers/run-settings';
import { solvers } from '../../solvers/solvers';

/** The settings that identify a run, such as "α = 0.01, β = 0.9, unscaled". Omits those that the solver ignores. */
export function describeSettings(settings: RunSettings): string {
  const { solver, learningRate, momentum, batchSize, start, scale } = settings;
  const { uses } = solvers[solver];
  return [
    uses.includes('learningRate') && learningRate !== undefined && `α = ${formatNumber(learningRate)}`,
    uses.includes('momentum') && momentum !== undefined && `β = ${momentum}`,
    uses.includes('batchSize') && (batchSize ? `batches of ${formatCount(batchSize)}` : 'growing batches'),
    uses.includes('start') && start?.some((value) => value !== 0) && 'own start',
    scale ? 'scaled' : 'unscaled',
  ]
    .filter(Boolean)
    .join(', ');
}
