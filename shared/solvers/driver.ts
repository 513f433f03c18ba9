import { overrideProgress } from '../base/fixed-progress';
import { formatCount } from '../base/format';
import { limits } from '../base/limits';
import { InputError } from '../base/notice';
import type { TaskContext } from '../base/task-context';
import { createTimedContext } from '../base/timed-context';
import type { Objective, CostPoint } from '../objective/objective';
import { isDiverging } from './stopping/divergence';
import { estimateStepFlops, StoppingCriteria, createStoppingRules } from './stopping/stopping-criteria';
import { isUnfinished, type Run, type StopReason } from './run';
import type { RunChange, RunSettings } from './run-settings';
import type { StepResult, Solver, Stepper, UpdateRule } from './solver';
import { findViolatedRequirement, selectApplicableSolver, solvers } from './solvers';
import { isFinitePoint, createStartingPoint } from './starting-point';
import { TraceRecorder } from './trace-recorder';
import { TraceReplay } from './trace-replay';

/** Multiplications between checkpoints: about a millisecond. */
const FLOPS_PER_SLICE = 1e6;

function isSamePoint(a: CostPoint, b: CostPoint): boolean {
  for (let j = 0; j < a.theta.length; j++) if (a.theta[j] !== b.theta[j]) return false;
  return true;
}

function checkSettings(objective: Objective, { solver, iterations = 0 }: RunSettings): void {
  const violated = findViolatedRequirement(solver, objective);
  if (violated) {
    const replacement = selectApplicableSolver(solver, objective);
    throw new InputError<RunChange>(violated.code, violated.explainViolation(solvers[solver].label), [
      {
        label: `Use ${solvers[replacement].label}`,
        change: { run: { solver: replacement } },
        option: `--solver ${replacement}`,
      },
    ]);
  }
  if (iterations > limits.iterations) {
    throw new InputError(
      'too-many-iterations',
      `A run is limited to ${formatCount(limits.iterations)} iterations.`,
    );
  }
}

/** Wraps an update rule. It double-buffers θ and the gradient, since allocation would cost more than the step. */
function wrapUpdateRule(
  objective: Objective,
  update: UpdateRule,
  replay: TraceReplay | undefined,
): (point: CostPoint, context: TaskContext) => StepResult | Promise<StepResult> {
  const allocateBuffers = (): Float64Array[] => [
    new Float64Array(objective.size),
    new Float64Array(objective.size),
  ];
  const [thetas, gradients] = [allocateBuffers(), allocateBuffers()];
  let bufferIndex = 0;
  return (point, context) => {
    bufferIndex ^= 1;
    const theta = thetas[bufferIndex];
    const gradient = gradients[bufferIndex];
    update(point, theta);
    const cost = replay?.readCost(theta, gradient) ?? objective.evaluateInto?.(theta, gradient);
    return cost !== undefined
      ? { point: { theta, cost, gradient }, passes: 1 }
      : objective.evaluate(theta, context).then((next) => ({ point: next, passes: 1 }));
  };
}

/** The iteration loop. A step is checked before it is accepted, so a diverged run keeps its last finite point. */
async function runIterations(
  objective: Objective,
  solver: Solver,
  { step }: Stepper,
  start: CostPoint,
  criteria: StoppingCriteria,
  { replay, isTimeUp }: { replay?: TraceReplay; isTimeUp(): boolean },
  outerContext: TaskContext,
): Promise<Pick<Run, 'stopReason' | 'iterations' | 'passes' | 'trace'> & { point: CostPoint }> {
  const { maxSteps, canStopEarly } = criteria.rules;
  const recorder = new TraceRecorder(objective.size, maxSteps);
  const advance = 'update' in step ? wrapUpdateRule(objective, step.update, replay) : step.search;
  const stepsPerSlice = 'update' in step ? Math.ceil(FLOPS_PER_SLICE / estimateStepFlops(objective)) : 1;
  const label = `Running: ${solver.label}`;

  let [point, iteration, passes, nextCheckpoint] = [start, 0, 0, 0];
  const context = overrideProgress(outerContext, label, () =>
    canStopEarly ? null : iteration / (maxSteps || 1),
  );
  let stopReason: StopReason | null = null;
  while (!stopReason) {
    recorder.record(iteration, point);
    const isSliceEnd = iteration >= nextCheckpoint;
    if (isSliceEnd) {
      await context.checkpoint(label, null);
      nextCheckpoint = iteration + stepsPerSlice;
    }
    if (criteria.isCheckDue(iteration, point))
      stopReason = await criteria.checkTermination(iteration, point, context);
    if (isSliceEnd && iteration > 0 && isTimeUp()) stopReason ??= 'unfinished';
    if (stopReason) break;

    const proposal = advance(point, context, maxSteps - iteration);
    const move = proposal instanceof Promise ? await proposal : proposal;
    if (!move || (solver.isMemoryless && isSamePoint(point, move.point))) {
      stopReason = await criteria.classifyStall(point, context);
    } else if (!isFinitePoint(move.point)) {
      stopReason = 'diverged';
    } else {
      point = move.point;
      iteration += move.steps ?? 1;
      passes += move.passes;
      if (criteria.hasDiverged(point)) stopReason = 'diverged';
    }
  }
  return { point, stopReason, iterations: iteration, passes, trace: recorder.finish(iteration, point) };
}

interface RunOptions {
  /** False for separated data. */
  hasOptimum?: boolean;
  /** After this long the run stops as `unfinished`. */
  maxMilliseconds?: number;
  /** A run on the same objective, whose evaluations are reused for as long as θ is the same. */
  earlierRun?: Run;
}

/** Runs a solver until it converges, diverges or reaches its step limit. */
export async function runSolver(
  objective: Objective,
  requested: RunSettings,
  untimedContext: TaskContext,
  { hasOptimum = true, maxMilliseconds = Infinity, earlierRun }: RunOptions = {},
): Promise<Run> {
  checkSettings(objective, requested);
  const { work: context, getElapsed } = createTimedContext(untimedContext);
  const solver = solvers[requested.solver];
  const start = solver.uses.includes('start') ? requested.start : undefined;
  const steps = solver.uses.includes('iterations') ? requested.iterations : undefined;

  const first = await createStartingPoint(objective, start, context);
  const stepper = await solver.createStepper(objective, requested, first, context);
  const criteria = new StoppingCriteria(
    objective,
    first,
    createStoppingRules(objective, solver, stepper, steps, hasOptimum),
  );
  const replay = earlierRun && new TraceReplay(earlierRun);
  const isTimeUp = (): boolean => getElapsed() > maxMilliseconds;
  const { point, ...result } = await runIterations(
    objective,
    solver,
    stepper,
    first,
    criteria,
    { replay, isTimeUp },
    context,
  );

  const iterations = steps ?? result.iterations;
  const settings = {
    solver: requested.solver,
    scale: requested.scale,
    iterations,
    start,
    ...stepper.settings,
  };
  let status: Run['status'] = hasOptimum ? 'iteration-limit' : 'separated';
  if (result.stopReason === 'converged' || result.stopReason === 'diverged') status = result.stopReason;
  else if (
    hasOptimum &&
    !isUnfinished(result) &&
    (await isDiverging(objective, settings, result.trace, criteria.referenceCost, context))
  ) {
    status = result.stopReason = 'diverged';
  }
  const { theta: solverTheta, cost } = point;
  return {
    ...result,
    settings,
    status,
    solverTheta,
    theta: objective.toDataUnits(solverTheta),
    cost,
    milliseconds: getElapsed() + (replay?.milliseconds ?? 0),
  };
}
