import * as z from 'zod';

export const [MIN_WIDTH_SCALE, MAX_WIDTH_SCALE] = [0.5, 5];

/** How the Data view shows the table. It changes no result. Columns are indices, so a rename needs no update. */
export const gridSettingsSchema = z.object({
  sort: z.object({ column: z.int().min(0), isDescending: z.boolean() }).optional(),
  /** By column, its width as a multiple of the default. */
  widthScales: z.record(z.string(), z.number().min(MIN_WIDTH_SCALE).max(MAX_WIDTH_SCALE)).optional(),
});

export type GridSettings = z.infer<typeof gridSettingsSchema>;
export type GridSort = NonNullable<GridSettings['sort']>;
