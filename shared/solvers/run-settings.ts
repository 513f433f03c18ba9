import * as z from 'zod';
import { limits } from '../base/limits';
import { solverNames } from './solver-names';

/** One optimiser's attempt. Whatever is absent is chosen automatically. */
export const runSettingsSchema = z.object({
  solver: z.enum(solverNames),
  /** Whether the solver sees scaled terms. */
  scale: z.boolean(),
  /** α. */
  learningRate: z.number().positive().optional(),
  iterations: z.int().min(0).max(limits.iterations).optional(),
  /** θ at iteration 0, in the data's units; zeros by default. */
  start: z.array(z.number()).optional(),
  /** β. */
  momentum: z.number().min(0).lt(1).optional(),
  /** Rows in a stochastic step. By default the batch starts small and grows until it holds every row. */
  batchSize: z.int().min(1).optional(),
  /** Stochastic descent takes α / (1 + decay · epoch) as its rate. */
  decay: z.number().min(0).optional(),
  seed: z.int().optional(),
});

export type RunSettings = z.infer<typeof runSettingsSchema>;
export type SolverName = RunSettings['solver'];

/** A fix that alters the run. */
export interface RunChange {
  run: Partial<RunSettings>;
}
