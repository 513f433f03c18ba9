import { summariseRun, type RunSummary } from '../../../analysis/run/summary';
import { tabulateTrace } from '../../../analysis/run/trace-table';
import { ignoreInputError } from '../../../base/ignore-input-error';
import { computeWorkedStep, type WorkedStep } from '../../../analysis/run/worked-step';
import type { TaskContext } from '../../../base/task-context';
import { getQualifiedName, listParameters } from '../../../model/parameter-layout';
import { runSolver } from '../../../solvers/driver';
import type { RunSettings } from '../../../solvers/run-settings';
import type { RunRequest } from '../../requests';
import { getBestFit, getDesign, getObjective } from '../../results/fit';
import { getSolverModel, getRun } from '../../results/run';
import type { CacheKind, Session } from '../../session';

interface PinnedRequest extends Omit<RunRequest, 'run'> {
  pinned: { slot: number; run: RunSettings }[];
}

/** A longer run is not timed again, since warm-up is a negligible part of its time. */
const MAX_RETIMED_MS = 1000;

const times: CacheKind<number> = { capacity: 20 };
const summaries: CacheKind<RunSummary> = { capacity: 20 };

export async function getRunSummary(
  session: Session,
  request: RunRequest,
  context: TaskContext,
): Promise<RunSummary> {
  const { data, model, run } = request;
  const objective = await getObjective(session, { data, model }, run.scale, context);
  const result = await getRun(session, request, context);
  return session
    .getCache(summaries)
    .get([data, model, run, result.iterations, result.stopReason], context, async (context) => {
      const best = await getBestFit(session, { data, model }, context);
      const design = await getDesign(session, { data, model }, context);
      return summariseRun(result, objective, design, best, context);
    });
}

/** A pinned run that is incompatible with the model is omitted, without failing the others. */
export async function getPinnedSummaries(
  session: Session,
  { data, model, pinned, maxMilliseconds }: PinnedRequest,
  context: TaskContext,
): Promise<(RunSummary & { slot: number })[]> {
  const results = [];
  for (const { slot, run } of pinned) {
    const summary = await ignoreInputError(
      getRunSummary(
        session,
        { data, model: getSolverModel(model, run.scale), run, maxMilliseconds },
        context,
      ),
    );
    if (summary) results.push({ ...summary, slot });
  }
  return results;
}

/**
 * Milliseconds by slot. A run is first made while the plots are being computed, and its code may not have
 * been JIT-compiled yet, which can dominate a short run's time. So this runs each again.
 */
export async function measureRunTimes(
  session: Session,
  { data, model: activeModel, pinned }: PinnedRequest,
  context: TaskContext,
): Promise<Record<number, number>> {
  const results: Record<number, number> = {};
  for (const { slot, run } of pinned) {
    const model = getSolverModel(activeModel, run.scale);
    const firstRun = await ignoreInputError(getRun(session, { data, model, run }, context));
    if (!firstRun || firstRun.milliseconds > MAX_RETIMED_MS) continue;
    results[slot] = await session.getCache(times).get([data, model, run], context, async (context) => {
      const objective = await getObjective(session, { data, model }, run.scale, context);
      const secondRun = await runSolver(objective, run, context, {
        hasOptimum: firstRun.status !== 'separated',
      });
      return Math.min(firstRun.milliseconds, secondRun.milliseconds);
    });
  }
  return results;
}

export async function getTraceTable(
  session: Session,
  request: RunRequest,
  context: TaskContext,
): Promise<ReturnType<typeof tabulateTrace>> {
  const { recipe } = await getDesign(session, { data: request.data, model: request.model }, context);
  return tabulateTrace(await getRun(session, request, context), listParameters(recipe).map(getQualifiedName));
}

export async function getWorkedStep(
  session: Session,
  { data, model, run, step }: RunRequest & { step?: number },
  context: TaskContext,
): Promise<WorkedStep | null> {
  const design = await getDesign(session, { data, model }, context);
  const objective = await getObjective(session, { data, model }, run.scale, context);
  return computeWorkedStep(
    await getRun(session, { data, model, run }, context),
    objective,
    design,
    step,
    context,
  );
}
