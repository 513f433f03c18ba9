import * as z from 'zod';
import { deviationSchema } from '../../analysis/check-theta/conventions';
import { comparisonSettingsSchema } from '../../analysis/comparison/comparison-settings';
import { typedCaseSchema } from '../../analysis/prediction/typed-case';
import { statisticsSettingsSchema } from '../../analysis/statistics-settings';
import { modelSpecSchema } from '../../model/model-spec';
import { explorationSettingsSchema } from '../../plots/exploration-settings';
import { plotSettingsSchema } from '../../plots/plot-settings';
import { runSettingsSchema } from '../../solvers/run-settings';

/** The model, the runs and the view: what a workspace and a lesson's step have in common. */
export const sceneSchema = z.object({
  model: modelSpecSchema,
  /** The run that the controls edit. It has the colour of slot 0. */
  run: runSettingsSchema,
  /** Runs pinned for comparison. `slot`, from 1 to 7, determines a run's letter and colour. */
  pinned: z.array(z.object({ slot: z.int().min(1).max(7), run: runSettingsSchema })).max(7),
  view: z.enum(['overview', 'data', 'optimiser', 'statistics', 'predict']),
  plots: plotSettingsSchema,
  statistics: statisticsSettingsSchema,
  comparison: comparisonSettingsSchema.optional(),
  exploration: explorationSettingsSchema.optional(),
  typedCase: typedCaseSchema.optional(),
  /** The scaling convention that Check my θ assumes; `sample` by default. */
  deviation: deviationSchema.optional(),
});
