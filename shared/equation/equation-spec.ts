import * as z from 'zod';

const parameterSpecSchema = z.object({
  name: z.string(),
  /** Absent where a search is to find it. */
  start: z.number().optional(),
  lower: z.number().optional(),
  upper: z.number().optional(),
  /** Holds the parameter at its start. */
  fixed: z.boolean().optional(),
});

/** A curve that is nonlinear in its parameters, in place of a term list. */
export const equationSpecSchema = z.object({
  /** Such as `y = a * exp(-k * x) + c`. Names that are not columns are parameters. */
  text: z.string(),
  /** Settings of a name that `text` lacks are kept, and ignored. */
  parameters: z.array(parameterSpecSchema),
});

export type ParameterSpec = z.infer<typeof parameterSpecSchema>;
export type EquationSpec = z.infer<typeof equationSpecSchema>;
