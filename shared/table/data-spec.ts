import * as z from 'zod';
import { limits } from '../base/limits';
import type { Notice } from '../base/notice';
import { simulationSchema, studentDrawSchema } from './generated-data';
import {
  columnKindSchema,
  decimalMarkSchema as decimal,
  type ImportPlan,
  importPlanSchema,
  separatorSchema,
  similarLevelsSchema,
} from './import-plan';

/**
 * The user's overrides of how a file is read. An absent option is detected from the file's content.
 * Columns are named as the file names them, whatever their case.
 */
export const importOptionsSchema = z.object({
  separator: separatorSchema.optional(),
  decimal: decimal.optional(),
  header: z.boolean().optional(),
  encoding: z.string().optional(),
  sheet: z.string().optional(),
  /** Whether the rows that the sheet hides are excluded from the fit. */
  excludesHiddenRows: z.boolean().optional(),
  /** For every column. */
  missingCodes: z.array(z.string()).optional(),
  columnMissingCodes: z.array(z.object({ column: z.string(), codes: z.array(z.string()) })).optional(),
  /** Lines that the user has declared to be summaries, or data. */
  summaryLines: z.array(z.int().min(1)).optional(),
  dataLines: z.array(z.int().min(1)).optional(),
  /** Whether a row that may be a summary is read as data without a question, as `predict` does. */
  keepsAmbiguousRows: z.boolean().optional(),
  /** Lines above the table and its header. */
  skipLines: z.int().min(0).optional(),
  /** Counting from 1. Whatever follows it is ignored. */
  lastLine: z.int().min(1).optional(),
  /** Whether % and # begin comments. */
  comments: z.boolean().optional(),
  /** For dates such as 01/02/2024. */
  dateOrder: z.enum(['dmy', 'mdy']).optional(),
  /** For levels such as "Yes" and "yes". */
  similarLevels: similarLevelsSchema.optional(),
  /** Of a MATLAB or Octave file, side by side. Of several, the last is the response. */
  variables: z.array(z.string()).optional(),
  /** Columns of numbers or dates in which any other text means a missing value. */
  straysAsMissing: z.array(z.string()).optional(),
  columnTypes: z.array(z.object({ column: z.string(), type: columnKindSchema })).optional(),
  columnDecimals: z.array(z.object({ column: z.string(), decimal })).optional(),
});

/**
 * Names a row whatever the import options: the line on which it starts, or its row in a sheet or matrix, counting
 * from 1. For a pair it is in the x file. The rows that edits add are −1, −2, … in order.
 */
const recordSchema = z.int();
/** `value` is a level's text in a column of text, and null for a missing value. */
const cellSchema = z.object({ column: z.string(), value: z.union([z.number(), z.string(), z.null()]) });
const cells = z.array(cellSchema);
/** A level, with the texts that map to it: several for a merge, and none for a level that no row has yet. */
export const levelSchema = z.object({ label: z.string(), values: z.array(z.string()) });

/** Edits apply in order, and name a column as the edits before left it. They never touch the source file. */
export const editSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('rename'), column: z.string(), name: z.string() }),
  z.object({ kind: z.literal('set'), record: recordSchema, cells }),
  z.object({ kind: z.literal('add'), cells }),
  z.object({ kind: z.literal('delete'), record: recordSchema }),
  z.object({ kind: z.literal('exclude'), record: recordSchema, excluded: z.boolean() }),
  /** Labels, orders and merges levels. A column of numbers becomes a category. */
  z.object({
    kind: z.literal('levels'),
    column: z.string(),
    levels: z.array(levelSchema).max(limits.levels),
  }),
  /** Appends a computed column, or redefines the one that has this name. */
  z.object({ kind: z.literal('compute'), column: z.string(), expression: z.string() }),
  /** Removes a computed column. */
  z.object({ kind: z.literal('remove-column'), column: z.string() }),
  /** Replaces the row filter. Without `expression` there is none. */
  z.object({ kind: z.literal('filter'), expression: z.string().optional() }),
  /** Replaces the condition of the rows that are held out as a test set. Without `expression` there are none. */
  z.object({ kind: z.literal('hold-out'), expression: z.string().optional() }),
]);

const fileSchema = z.object({
  id: z.string(),
  name: z.string(),
  size: z.int().min(0),
  path: z.string().optional(),
});

const storedPlanSchema = z.object({
  options: importOptionsSchema,
  plan: importPlanSchema,
  /** From the migration of a workbook. They are not saved. */
  notices: z.custom<Notice<ImportChange>[]>().optional(),
});

export const sourceSchema = z.object({
  file: fileSchema,
  options: importOptionsSchema,
  /** From a workbook. The one that was made for the present `options`, if any, replaces detection. */
  plans: z.array(storedPlanSchema).optional(),
  /** Present where the file is the result of this simulation. */
  simulation: simulationSchema.optional(),
  /** On the first source, where the table is one student's. */
  draw: studentDrawSchema.optional(),
});

/** Everything needed to make a table again. */
export const dataSpecSchema = z.object({
  /** One table, or an x file and a y file in either order. With none, the table is an empty x and y. */
  sources: z.array(sourceSchema).max(2),
  edits: z.array(editSchema),
});

export type ImportOptions = z.infer<typeof importOptionsSchema>;
export type EditedCell = z.infer<typeof cellSchema>;
export type Level = z.infer<typeof levelSchema>;
export type Edit = z.infer<typeof editSchema>;
export type DataSpec = z.infer<typeof dataSpecSchema>;
export type StoredPlan = z.infer<typeof storedPlanSchema>;
/** The reader follows `plan` where it is given. */
export type Source = z.infer<typeof sourceSchema> & { plan?: ImportPlan };

/** The change of a fix: new options for the source at index `source`. `options` replaces all that the source had. */
export interface ImportChange {
  source: number;
  options: ImportOptions;
}
