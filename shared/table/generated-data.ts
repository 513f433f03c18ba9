/** How a source's rows were generated. `shared/simulation` interprets these fields. */
import * as z from 'zod';

export const MAX_SIMULATED_ROWS = 100_000;
export const MAX_SIMULATED_PREDICTORS = 20;
export const MAX_SIMULATION_SEED = 2 ** 31 - 1;

const predictorSchema = z.object({
  name: z.string(),
  distribution: z.enum(['uniform', 'even', 'integer', 'normal', 'log-normal', 'binary']),
  /** The distribution's parameters, as expressions that may read earlier predictors. */
  parameters: z.array(z.string()).max(2),
});

export const simulationSchema = z.object({
  family: z.string(),
  /** Absent for the family's default. */
  link: z.string().optional(),
  /** Such as `y = a + b * x`. Its right side is the linear predictor η. */
  equation: z.string(),
  /** The true values of the names in `equation` that are not predictors. */
  coefficients: z.array(z.object({ name: z.string(), value: z.number() })),
  predictors: z.array(predictorSchema).min(1).max(MAX_SIMULATED_PREDICTORS),
  /** The family's own parameter, such as a standard deviation. Some families have none. */
  noise: z.number(),
  rowCount: z.int().min(1).max(MAX_SIMULATED_ROWS),
  seed: z.int().min(0).max(MAX_SIMULATION_SEED),
});

/** From this attempt on, a resample leaves more and more rows in place. At `LAST_ATTEMPT` it leaves them all. */
export const FIRST_PARTIAL_ATTEMPT = 10;
export const LAST_ATTEMPT = 40;

/** Replaces the rows of a table with one student's. */
export const studentDrawSchema = z.object({
  /** Normalised. */
  studentId: z.string(),
  /** `simulation` needs the source's `simulation`. */
  method: z.enum(['resample', 'simulation']),
  /** The number of earlier draws for this student that were rejected. */
  attempt: z.int().min(0),
  /** The records that a resample neither replaces nor copies. */
  fixedRecords: z.array(z.int()),
});

export type SimulatedPredictor = z.infer<typeof predictorSchema>;
export type Simulation = z.infer<typeof simulationSchema>;
export type StudentDraw = z.infer<typeof studentDrawSchema>;
