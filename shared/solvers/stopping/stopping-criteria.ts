import { limits } from '../../base/limits';
import type { TaskContext } from '../../base/task-context';
import { type Objective, type CostPoint, MAX_DENSE_PARAMETERS } from '../../objective/objective';
import type { StopReason } from '../run';
import type { Solver, Stepper } from '../solver';
import { ConvergenceTest } from './convergence';

/** A run has diverged once its cost exceeds this multiple of the reference cost. */
const DIVERGENCE_FACTOR = 1e12;

/** The budget of a run with no step count: a few seconds, counted in multiplications so that runs are reproducible. */
const DEFAULT_BUDGET = { flopCount: 1e10, minSteps: 1000 };
/** Above `MAX_DENSE_PARAMETERS`, the curvature analysis of a run costs as much again as this. */
const LARGE_MODEL_BUDGET = { flopCount: 2e9, minSteps: 100 };

/** The steps that a slow run takes, budget permitting, before it may be stopped early. */
const MIN_STEPS_BEFORE_EARLY_STOP = 10_000;

/** A loose upper bound on `computeGradientNorm` at a point that passes the convergence test. */
const MAX_CONVERGED_GRADIENT_NORM = 1e-8;

/** With no optimum, Newton's method and BFGS would increase θ until it overflowed. */
const STEPS_WHEN_SEPARATED = 25;

/** The approximate number of multiplications in one step. */
export const estimateStepFlops = ({
  evaluationFlopCount: evaluationEffort,
  evaluateInto,
}: Objective): number => (evaluateInto ? 300 : 50_000) + evaluationEffort;

export function countBudgetSteps(objective: Objective): number {
  const { flopCount, minSteps } = objective.size > MAX_DENSE_PARAMETERS ? LARGE_MODEL_BUDGET : DEFAULT_BUDGET;
  return Math.min(
    limits.iterations,
    Math.max(minSteps, Math.floor(flopCount / estimateStepFlops(objective))),
  );
}

/** 10, 20, 50, 100, … */
const getNextCheckpoint = (iteration: number): number => {
  const decade = 10 ** (String(iteration).length - 1);
  return Math.max(10, decade * [2, 5, 10].find((multiple) => multiple * decade > iteration)!);
};

export interface StoppingRules {
  maxSteps: number;
  /** Whether no step count was given, so that a run that converges too slowly may be stopped early. */
  canStopEarly: boolean;
  warmUpSteps: number;
  /** Whether the solver decreases the cost monotonically, so that no decrease is a stall. */
  isMonotone: boolean;
  /** False for separated data. */
  hasOptimum: boolean;
}

/** `steps` is the count that the user asked for, if any. */
export function createStoppingRules(
  objective: Objective,
  solver: Solver,
  { automaticSteps, warmUpSteps = 0 }: Stepper,
  steps: number | undefined,
  hasOptimum: boolean,
): StoppingRules {
  const isMonotone = !solver.uses.includes('learningRate');
  const ceiling = isMonotone && !hasOptimum ? STEPS_WHEN_SEPARATED : limits.iterations;
  const maxSteps = steps ?? Math.min(ceiling, automaticSteps ?? countBudgetSteps(objective));
  const canStopEarly = steps === undefined && (isMonotone || automaticSteps === undefined);
  return { maxSteps, canStopEarly, warmUpSteps, isMonotone, hasOptimum };
}

/** Decides when a run stops, and why. */
export class StoppingCriteria {
  /** The cost against which divergence is measured. */
  readonly referenceCost: number;
  private readonly convergence: ConvergenceTest;
  /** Whether a Newton step costs about a hundred gradients, so that it is computed only near the optimum. */
  private readonly isLargeModel: boolean;
  private nextCheckpoint = 0;
  private lastCheckpoint: { iteration: number; theta: Float64Array };
  private best = { cost: Infinity, gradientNorm: Infinity, iteration: 0 };

  constructor(
    objective: Objective,
    start: CostPoint,
    readonly rules: StoppingRules,
  ) {
    this.lastCheckpoint = { iteration: 0, theta: start.theta };
    this.isLargeModel = objective.size > MAX_DENSE_PARAMETERS;
    this.convergence = new ConvergenceTest(objective);
    this.referenceCost = Math.max(Math.abs(start.cost), objective.nullCost);
  }

  hasDiverged({ cost }: CostPoint): boolean {
    return cost > DIVERGENCE_FACTOR * this.referenceCost;
  }

  /** A cheap test, made at every step, of whether `checkTermination` must run. */
  isCheckDue(iteration: number, point: CostPoint): boolean {
    const { rules } = this;
    if (rules.isMonotone || iteration >= this.nextCheckpoint || iteration >= rules.maxSteps) return true;
    return rules.hasOptimum && this.convergence.isGradientSmall(point);
  }

  async checkTermination(
    iteration: number,
    point: CostPoint,
    context: TaskContext,
  ): Promise<StopReason | null> {
    const { maxSteps, canStopEarly, isMonotone, hasOptimum } = this.rules;
    if (isMonotone && this.hasStalled(iteration, point)) return this.classifyStall(point, context);
    const isCheckpoint = iteration >= this.nextCheckpoint;
    const isLast = iteration >= maxSteps;
    if (isCheckpoint) this.nextCheckpoint = getNextCheckpoint(iteration);

    const isRoutineCheck = this.isLargeModel
      ? isLast && this.convergence.computeGradientNorm(point) <= MAX_CONVERGED_GRADIENT_NORM
      : isLast || (isCheckpoint && iteration > 0);
    const shouldCheck = isRoutineCheck || this.convergence.isGradientSmall(point);
    if (hasOptimum && shouldCheck && (await this.convergence.isReached(point, context))) return 'converged';
    if (isLast) return canStopEarly ? 'too-slow' : 'step-limit';
    return isCheckpoint && canStopEarly && (await this.isTooSlow(iteration, point, context))
      ? 'too-slow'
      : null;
  }

  /** The stop reason of a run that makes no further progress. */
  async classifyStall(point: CostPoint, context: TaskContext): Promise<StopReason> {
    return this.rules.hasOptimum && (await this.convergence.isReached(point, context, true))
      ? 'converged'
      : 'stalled';
  }

  private hasStalled(iteration: number, point: CostPoint): boolean {
    const { best } = this;
    const gradientNorm = this.convergence.computeGradientNorm(point);
    if (point.cost < best.cost || gradientNorm < best.gradientNorm) {
      this.best = {
        cost: Math.min(point.cost, best.cost),
        gradientNorm: Math.min(gradientNorm, best.gradientNorm),
        iteration,
      };
    }
    return iteration - this.best.iteration > 5 + point.theta.length;
  }

  /** Whether, at the convergence rate since the last checkpoint, the run would far exceed `maxSteps`. */
  private async isTooSlow(iteration: number, point: CostPoint, context: TaskContext): Promise<boolean> {
    const { maxSteps, warmUpSteps, isMonotone, hasOptimum } = this.rules;
    const minSteps = Math.max(warmUpSteps, Math.min(MIN_STEPS_BEFORE_EARLY_STOP, maxSteps / 8));
    const before = this.lastCheckpoint;
    this.lastCheckpoint = { iteration, theta: point.theta.slice() };
    if (isMonotone || iteration < minSteps) return false;
    if (!hasOptimum) return true;
    if (this.isLargeModel) return false;
    const needed = await this.convergence.estimateRemainingSteps(
      point,
      before.theta,
      iteration - before.iteration,
      context,
    );
    return needed > 1.5 * maxSteps;
  }
}
