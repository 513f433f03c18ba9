import type { RunSettings } from './run-settings';

/** θ, cost and gradient from iteration 0, as the solver saw them. A very long run keeps its first steps, then every k-th. */
export interface Trace {
  /** p. */
  size: number;
  /** The iteration of each recorded step, ascending from 0 to the last. */
  iterations: Float64Array;
  costs: Float64Array;
  /** p values per recorded step. */
  thetas: Float64Array;
  gradients: Float64Array;
}

/**
 * - `step-limit`: it took the requested number of steps.
 * - `too-slow`: no step count was given, and at this convergence rate it would exceed the budget.
 * - `stalled`: rounding error prevents any further decrease.
 * - `unfinished`: it reached the caller's time limit, so these are only its first steps.
 */
export type StopReason = 'converged' | 'diverged' | 'step-limit' | 'too-slow' | 'stalled' | 'unfinished';

export interface Run {
  /** With every automatic choice filled in, and without what the solver ignores. */
  settings: RunSettings;
  /** `separated` where the cost has no minimum to converge to. */
  status: 'converged' | 'iteration-limit' | 'diverged' | 'separated';
  stopReason: StopReason;
  iterations: number;
  /** The last finite θ, in the data's units. */
  theta: Float64Array;
  /** The same point as the solver saw it. */
  solverTheta: Float64Array;
  cost: number;
  /** The number of passes over the rows that a textbook implementation would make. */
  passes: number;
  milliseconds: number;
  trace: Trace;
}

export const isUnfinished = ({ stopReason }: Pick<Run, 'stopReason'>): boolean => stopReason === 'unfinished';
