import * as z from 'zod';
import { limits } from '../../base/limits';
import { modelSpecSchema } from '../../model/model-spec';
import { criterionNames, selectionMethods } from './selection-options';

const selectionSchema = z.object({
  method: z.enum(selectionMethods),
  criterion: z.enum(criterionNames),
  /** Its terms are the candidates. */
  model: modelSpecSchema,
});

/** The models and hypotheses that the user compares. All of them name columns. */
export const comparisonSettingsSchema = z.object({
  /** In ascending order of `slot`, which is the number in the model's name. */
  pinned: z
    .array(z.object({ slot: z.int().min(1).max(limits.pinnedModels), model: modelSpecSchema }))
    .max(limits.pinnedModels)
    .optional(),
  selection: selectionSchema.optional(),
  /** Linear combinations of the coefficients, such as `a - b`. */
  contrasts: z.array(z.string().max(limits.expressionLength)).optional(),
});

export type ComparisonSettings = z.infer<typeof comparisonSettingsSchema>;
export type SelectionSettings = z.infer<typeof selectionSchema>;
