import * as z from 'zod';

/** R's default for `loess`. */
export const DEFAULT_SPAN = 0.75;

/** The settings of the plots that name columns. A name that the table lacks is ignored. */
export const explorationSettingsSchema = z.object({
  section: z.enum(['scatterplots', 'correlations', 'box-plots', 'cross-tabulation']).optional(),
  /** The numeric columns to show; by default the response and the first others. */
  columns: z.array(z.string()).optional(),
  /** The category that groups the rows, or null for none. */
  group: z.string().nullable().optional(),
  /** The category that a cross-tabulation has across. */
  crossColumn: z.string().optional(),
  correlation: z.enum(['pearson', 'spearman']).optional(),
  /** What the Effects section shows. */
  effects: z.enum(['effects', 'added-variables', 'residuals']).optional(),
  /** Draws a local regression on the fit plot. */
  smoother: z.boolean().optional(),
  /** The fraction of the rows that each local regression uses. */
  span: z.number().min(0.05).max(1).optional(),
  /** Overrides the default, which is a log axis for a column whose logarithm the model takes. */
  axisScales: z.array(z.object({ column: z.string(), isLog: z.boolean() })).optional(),
});

export type ExplorationSettings = z.infer<typeof explorationSettingsSchema>;
export type AxisScales = Pick<ExplorationSettings, 'axisScales'>;

/** Renames the columns in `settings`, and drops those for which `mapName` returns undefined. */
export function mapExplorationColumns(
  settings: ExplorationSettings | undefined,
  mapName: (name: string) => string | undefined,
): ExplorationSettings | undefined {
  return (
    settings && {
      ...settings,
      columns: settings.columns?.flatMap((name) => mapName(name) ?? []),
      group: settings.group && mapName(settings.group),
      crossColumn: settings.crossColumn && mapName(settings.crossColumn),
      axisScales: settings.axisScales?.flatMap(({ column: name, isLog }) => {
        const column = mapName(name);
        return column === undefined ? [] : { column, isLog };
      }),
    }
  );
}
