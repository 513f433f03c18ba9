import * as z from 'zod';
import { transformNames } from '../formula/transforms';

const predictorSchema = z.object({
  column: z.string(),
  transform: z.enum(transformNames).optional(),
  /** Takes a numeric column's values as levels. A text column always is categorical. */
  categorical: z.boolean().optional(),
  /** The level that the others are compared with; by default the first in sorted order. */
  reference: z.string().optional(),
});

/** The part of a model that determines its rows, its terms and its response, by column name. */
export const designSpecSchema = z.object({
  response: z.string(),
  responseTransform: z.enum(transformNames).optional(),
  /** Every column that a term or the offset reads, in the file's column order. */
  predictors: z.array(predictorSchema),
  degree: z.int().min(1),
  /** The terms besides the intercept, in place of the polynomial of `degree`. See `ListedTerm`. */
  terms: z.array(z.array(z.string()).min(1)).optional(),
  /** An expression that is added to the linear predictor. */
  offset: z.string().optional(),
  /** The roles whose text is an expression, such as `1/y`, and not a column's name. */
  expressionRoles: z.array(z.enum(['response', 'trials'])).optional(),
  intercept: z.boolean(),
  weights: z.string().optional(),
  /** Whether that column holds the known standard deviation σ of the response, so that a row's weight is 1/σ². */
  weightsAreSigma: z.boolean().optional(),
  trials: z.string().optional(),
  /** Models the earlier of the response's two classes instead of the later. */
  swapClasses: z.boolean().optional(),
  /** The class that a multinomial model compares the others with. The first, unless the response has this one. */
  referenceClass: z.string().optional(),
});

export type Predictor = z.infer<typeof predictorSchema>;
export type DesignSpec = z.infer<typeof designSpecSchema>;

/** A fix that alters the design. */
export interface DesignChange {
  model: Partial<DesignSpec>;
}

export const responseEncodingSchema = z.object({
  /** `binary` is one label per row. `proportion` is successes out of trials, or their fraction with weights. */
  responseKind: z.enum(['continuous', 'binary', 'proportion', 'count', 'nominal', 'ordinal']),
  /** Of a binary response or a proportion: the class coded 0, then the modelled one. */
  classes: z.tuple([z.string(), z.string()]).optional(),
  /** Of a nominal response, the reference class first; of an ordinal one, ascending. */
  classLevels: z.array(z.string()).min(2).optional(),
});

export type ResponseEncoding = z.infer<typeof responseEncodingSchema>;
