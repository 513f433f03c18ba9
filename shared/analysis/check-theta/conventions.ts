import * as z from 'zod';

/** The standard deviation that the student's code scales by: with m − 1 as the divisor, or with m. */
export const deviationSchema = z.enum(['sample', 'population']);

export type Deviation = z.infer<typeof deviationSchema>;
