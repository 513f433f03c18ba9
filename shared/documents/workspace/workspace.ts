import * as z from 'zod';
import { modelSpecSchema } from '../../model/model-spec';
import { dataSpecSchema, editSchema, importOptionsSchema, sourceSchema } from '../../table/data-spec';
import { gridSettingsSchema } from '../../table/grid/grid-settings';
import { lessonSchema } from '../lesson/lesson';
import { markingSchema } from '../marking/marking';
import { sceneSchema } from './scene';

/** The state of a sheet, variable selection or import configuration that is no longer active. */
const inactiveTableSchema = z.object({
  /** For each source, its sheet or its variables. */
  selection: z.array(z.array(z.string())).max(2),
  importOptions: z.array(importOptionsSchema).max(2),
  /** The column names before any edit. */
  columns: z.array(z.string()),
  edits: z.array(editSchema),
  model: modelSpecSchema,
});

/** The complete user state. Every view is a function of it; undo history and workbooks store all of it. */
export const workspaceSchema = sceneSchema.extend({
  data: dataSpecSchema,
  /** A test set in files of its own, or in another part of the data's file. */
  testSources: z.array(sourceSchema).min(1).max(2).optional(),
  /** Oldest first. */
  inactiveTables: z.array(inactiveTableSchema).optional(),
  grid: gridSettingsSchema.optional(),
  /** Markdown with maths. */
  notes: z.string(),
  lesson: lessonSchema.optional(),
  marking: markingSchema.optional(),
});

export type Workspace = z.infer<typeof workspaceSchema>;
export type InactiveTable = z.infer<typeof inactiveTableSchema>;
/** The fields that depend on the import options. */
export type TableState = Pick<
  Workspace,
  'data' | 'model' | 'typedCase' | 'comparison' | 'exploration' | 'inactiveTables'
>;
export type ViewName = Workspace['view'];
