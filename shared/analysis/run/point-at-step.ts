import type { TaskContext } from '../../base/task-context';
import type { Objective, CostPoint } from '../../objective/objective';
import { runSolver } from '../../solvers/driver';
import type { Run } from '../../solvers/run';
import { solvers } from '../../solvers/solvers';
import { findStepIndex, getTracePoint } from '../../solvers/trace';

/** The point after `step` iterations, or the last. Runs are deterministic, so a step missing from the trace is recomputed. */
export async function computePointAtStep(
  run: Run,
  objective: Objective,
  step: number,
  context: TaskContext,
): Promise<CostPoint> {
  const index = findStepIndex(run.trace, step);
  const recordedStep = run.trace.iterations[index];
  const recorded = getTracePoint(run.trace, index);
  if (recordedStep === Math.min(step, run.iterations)) return recorded;
  // A memoryless solver resumes from the recorded point. The start is passed in the solver's own θ, so it is not rounded.
  const resumes = solvers[run.settings.solver].isMemoryless;
  const { trace } = await runSolver(
    resumes ? { ...objective, fromDataUnits: (theta) => Float64Array.from(theta) } : objective,
    {
      ...run.settings,
      iterations: step,
      ...(resumes && { iterations: step - recordedStep, start: [...recorded.theta] }),
    },
    context,
    { hasOptimum: run.status !== 'separated' },
  );
  return getTracePoint(trace, findStepIndex(trace));
}
