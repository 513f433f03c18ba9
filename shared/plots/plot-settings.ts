import * as z from 'zod';

const range = z.tuple([z.number(), z.number()]);

/** How the user has set up the plots of the Overview and the Optimiser. */
export const plotSettingsSchema = z.object({
  /** The Overview shows coefficients and effects in place of the runs. */
  layout: z.literal('analysis').optional(),
  /** An exported fit plot draws the runs that have not converged too. */
  exportsUnconvergedRuns: z.boolean().optional(),
  /** The iteration that every view shows; the last by default. */
  step: z.int().min(0).optional(),
  /** Draws the run's residuals; by default, whenever `step` is set. */
  residuals: z.boolean().optional(),
  /** Draws the best fit's confidence and prediction bands. */
  bands: z.boolean().optional(),
  /** What is plotted by iteration, when only one plot fits. */
  convergence: z.enum(['cost', 'gradient']).optional(),
  /** `excess` is J − J* on a log axis. */
  costAxis: z.enum(['linear', 'log', 'excess']).optional(),
  /** `log` shows the magnitude of each component. */
  gradientAxis: z.enum(['linear', 'log']).optional(),
  /** `log` spreads out the first iterations. */
  iterationAxis: z.enum(['linear', 'log']).optional(),
  landscape: z.enum(['contour', 'surface']).optional(),
  /** The landscape's height is 10·log10 J. */
  decibels: z.boolean().optional(),
  /**
   * A typed or zoomed range of the landscape; by default it covers the path and the optimum. It is in
   * the solver's parameter space, unless `scaled` specifies one.
   */
  range: z.object({ x: range, y: range, scaled: z.boolean().optional() }).optional(),
  /** The elements of θ on the landscape's axes. */
  pair: z.tuple([z.int().min(0), z.int().min(0)]).optional(),
  /** With more than two terms: the others `held` at the optimum or `reoptimised`, or the plane of the `path`. */
  plane: z.enum(['held', 'reoptimised', 'path']).optional(),
  equalAspect: z.boolean().optional(),
  /** The Optimiser shows the raw and the scaled landscape side by side. */
  compareScaling: z.boolean().optional(),
});

export type PlotSettings = z.infer<typeof plotSettingsSchema>;
