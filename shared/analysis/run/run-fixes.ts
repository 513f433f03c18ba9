import { formatCount, formatNumber } from '../../base/format';
import type { Fix } from '../../base/notice';
import type { RunChange, RunSettings } from '../../solvers/run-settings';

export type RunFix = Fix<RunChange>;

const createFix = (label: string, run: Partial<RunSettings>, option: string): RunFix => ({
  label,
  change: { run },
  option,
});

/** Scaling changes the stability limit, so its fix also resets α to automatic. */
export const runFixes = {
  scale: createFix('Scale the features', { scale: true, learningRate: undefined }, '--scale'),
  newton: createFix('Use Newton’s method', { solver: 'newton', iterations: undefined }, '--solver newton'),
  useMomentum: createFix(
    'Add momentum',
    { solver: 'momentum', learningRate: undefined },
    '--solver momentum',
  ),
  automaticRate: createFix('Choose α automatically', { learningRate: undefined }, 'no --alpha'),
  untilConverged: createFix('Run until it converges', { iterations: undefined }, 'no --iterations'),
  growBatches: createFix(
    'Let the batch grow',
    { batchSize: undefined, learningRate: undefined, iterations: undefined },
    'no --batch-size, --alpha or --iterations',
  ),
  setRate: (learningRate: number): RunFix =>
    createFix(`Try α = ${formatNumber(learningRate)}`, { learningRate }, `--alpha ${learningRate}`),
  setMomentum: (momentum: number): RunFix =>
    createFix(`Try β = ${momentum}`, { momentum }, `--beta ${momentum}`),
  setIterations: (iterations: number): RunFix =>
    createFix(`Run ${formatCount(iterations)} steps`, { iterations }, `--iterations ${iterations}`),
};
