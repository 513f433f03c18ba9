import * as z from 'zod';

/** The case that the user has typed into the Predict view. */
export const typedCaseSchema = z.object({
  /** A value is a number, a date in days, or a category's level. */
  values: z.array(z.object({ column: z.string(), value: z.union([z.number(), z.string()]) })),
  /** The column that the plot varies. */
  along: z.string().optional(),
  /** For an inverse prediction: the predictor to find, and the responses to find it from. */
  solveFor: z.string().optional(),
  responses: z.array(z.number()).optional(),
});

export type TypedCase = z.infer<typeof typedCaseSchema>;
export type CaseValue = TypedCase['values'][number];
