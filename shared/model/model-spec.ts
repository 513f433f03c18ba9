import * as z from 'zod';
import { designSpecSchema } from '../design/design-spec';
import { familyNames, linkNames } from '../families/registry';
import { penaltySpecSchema } from '../penalties/penalty';
import { equationSpecSchema } from '../equation/equation-spec';

export type { Predictor } from '../design/design-spec';

/** The model that the user asked for: terms × family × link × penalty. */
export const modelSpecSchema = z.object({
  family: z.enum(familyNames),
  /** Absent for the family's default. */
  link: z.enum(linkNames).optional(),
  /** For counts or proportions, in place of a dispersion of 1. */
  estimatesDispersion: z.boolean().optional(),
  /** Only in a fitted model: the value of its family's own parameter. */
  shape: z.number().positive().optional(),
  ...designSpecSchema.shape,
  ...penaltySpecSchema.shape,
  /** In place of the terms. `response` and `predictors` are the columns that it reads. */
  equation: equationSpecSchema.optional(),
});

export type ModelSpec = z.infer<typeof modelSpecSchema>;

/** A fix that alters the model. */
export interface ModelChange {
  model: Partial<ModelSpec>;
}
