import { runFixes } from '../../analysis/run/run-fixes';
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import type { ModelSpec } from '../../model/model-spec';
import { getPenalty, hasQuadraticPenalty } from '../../penalties/registry';
import { runSolver } from '../../solvers/driver';
import { isUnfinished, type Run } from '../../solvers/run';
import { solvers } from '../../solvers/solvers';
import type { RunRequest } from '../requests';
import type { CacheKind, Session } from '../session';
import { getBestFit, getObjective } from './fit';

/** Over twice the active run and its seven pinned ones, so that a drag does not evict the pinned ones. */
const runs: CacheKind<Run> = { capacity: 20 };
const timeLimitedRuns: CacheKind<Run> = { capacity: 20 };
/** The longest of the runs that differ only in their step count, whose evaluations the others replay. */
const longestRuns: CacheKind<{ run?: Run }> = { capacity: 8 };

const createFirthBatchError = (): InputError =>
  new InputError(
    'firth-needs-all-rows',
    'Firth’s penalty depends on all the rows together, so batches of a fixed size would head for another θ.',
    [runFixes.growBatches],
  );

/** Ridge and the lasso penalise the θ that a solver sees. This is `model` for a solver whose θ is scaled or raw, as `scale` says. */
export const getSolverModel = (model: ModelSpec, scale: boolean): ModelSpec =>
  hasQuadraticPenalty(model) ? { ...model, ridgeOnScaled: scale } : model;

export async function getRun(
  session: Session,
  { data, model, run, maxMilliseconds }: RunRequest,
  context: TaskContext,
): Promise<Run> {
  const hasFixedBatches = solvers[run.solver].uses.includes('batchSize') && run.batchSize !== undefined;
  if (hasFixedBatches && getPenalty(model)?.informationPart) throw createFirthBatchError();
  const objective = await getObjective(session, { data, model }, run.scale, context);
  async function computeRun(context: TaskContext): Promise<Run> {
    const { status } = await getBestFit(session, { data, model }, context);
    const longest = await session
      .getCache(longestRuns)
      .get([data, model, { ...run, iterations: undefined }], context, async () => ({}));
    const options = { hasOptimum: status !== 'separated', maxMilliseconds, earlierRun: longest.run };
    const result = await runSolver(objective, run, context, options);
    // Least squares evaluates as fast as it would replay.
    if (!objective.isQuadratic && result.iterations > (longest.run?.iterations ?? 0)) longest.run = result;
    return result;
  }

  const [cache, key] = [session.getCache(runs), [data, model, run]];
  if (maxMilliseconds === undefined || cache.peek(key)) return cache.get(key, context, computeRun);
  const result = await session.getCache(timeLimitedRuns).get([key, maxMilliseconds], context, computeRun);
  return isUnfinished(result) ? result : cache.get(key, context, async () => result);
}
