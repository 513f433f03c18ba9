import type { TaskContext } from '../../../base/task-context';
import type { StepSetup } from '../../../documents/lesson/lesson';
import type { Workspace } from '../../../documents/workspace/workspace';
import type { GoalResults } from '../../../documents/lesson/goal';
import { findStepIndex } from '../../../solvers/trace';
import type { RunRequest } from '../../requests';
import { getBestFit, getDesign } from '../../results/fit';
import { correctSetups } from '../../results/lesson-corrections';
import { getRun } from '../../results/run';
import type { Session } from '../../session';
import { getInference } from '../statistics/inference';

export * from './questions';

/** What a lesson's goals can test, with the run as it stands at `step`. It has an outcome only at its end. */
export async function getGoalResults(
  session: Session,
  { data, model, run, step }: RunRequest & { step?: number },
  context: TaskContext,
): Promise<GoalResults> {
  const design = await getDesign(session, { data, model }, context);
  const fit = await getBestFit(session, { data, model }, context);
  const { trace, status, settings } = await getRun(session, { data, model, run }, context);
  const { statistics } = await getInference(session, { data, model }, context);
  const index = findStepIndex(trace, step);
  return {
    cost: trace.costs[index],
    steps: trace.iterations[index],
    outcome: index === trace.iterations.length - 1 ? status : null,
    learningRate: settings.learningRate ?? null,
    excludedRows: design.rowsExcluded,
    bestFit: fit.status,
    bestCost: fit.cost,
    rSquared: statistics.rSquared,
    zeroCoefficients: fit.theta.filter((value) => value === 0).length,
  };
}

export function correctLesson(
  session: Session,
  { workspace }: { workspace: Workspace },
  context: TaskContext,
): Promise<StepSetup[] | null> {
  return correctSetups(session, workspace, context);
}
