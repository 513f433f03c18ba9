/** The complete description of how one source is read. Given a plan, the reader detects nothing. */
import * as z from 'zod';

export const separatorSchema = z.enum(['whitespace', 'tab', 'comma', 'semicolon', 'pipe']);
export const decimalMarkSchema = z.enum(['point', 'comma']);
export const columnKindSchema = z.enum(['number', 'category', 'date', 'label']);
export const similarLevelsSchema = z.enum(['merge', 'keep']);

/** A line of a text file, or a row of a sheet or matrix, counting from 1. */
const recordSchema = z.int().min(1);
const locatedTextSchema = z.object({ text: z.string(), line: recordSchema });

/** How every cell of one column is written. */
const conventionSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('number'),
    decimal: decimalMarkSchema,
    /** A percent sign, currency or unit, or ''. */
    affix: z.string(),
    /** Whether some number has thousands separators. */
    grouped: z.boolean(),
  }),
  z.object({ type: z.literal('date'), order: z.enum(['dmy', 'mdy', 'compact', 'serial']) }),
  z.object({ type: z.literal('text') }),
]);

const columnPlanSchema = z.object({
  /** Before any renaming by the user. */
  name: z.string(),
  kind: columnKindSchema,
  /** Counting from 0: the field of a line, or the column of `variable`. */
  field: z.int().min(0),
  variable: z.string().optional(),
  /** Absent for a binary file. */
  convention: conventionSchema.optional(),
  /** The codes that the user declared. Among numbers they match by value, elsewhere by text. */
  missingCodes: z.array(z.string()).optional(),
  /** The texts that occur in the column and denote a missing value; '' is an empty cell. */
  missingTexts: z.array(z.string()).optional(),
  /** Whether a cell that does not follow `convention` is missing, and not an error. */
  straysAsMissing: z.boolean().optional(),
  similarLevels: similarLevelsSchema.optional(),
  /** Each text that is read as another level, with that level. */
  respellings: z.array(z.tuple([z.string(), z.string()])).optional(),
  unit: z.string().optional(),
  /** The variable label that a hand-out carries over from an SPSS or Stata file. */
  description: z.string().optional(),
  /** A date whose order of day and month the user has yet to confirm. */
  ambiguousDate: locatedTextSchema.optional(),
  /** An integer with more digits than a double holds, in a column that the user has yet to give a type. */
  roundedInteger: locatedTextSchema.optional(),
});

/** Where the table lies in a text file or a sheet. Blank lines and comment lines are no rows. */
const textPlanSchema = z.object({
  encoding: z.string(),
  separator: separatorSchema,
  /** Null where the names are generated. */
  headerLine: recordSchema.nullable(),
  headerInComment: z.boolean(),
  unitsLine: recordSchema.nullable(),
  /** The line of the first row. */
  firstLine: recordSchema,
  /** Null where the rows run to the end of the file. */
  lastLine: recordSchema.nullable(),
  /** Fields in a row, not counting trailing separators. */
  fieldCount: z.int().min(1),
  /** The fields that every row must have, where rows may end before `fieldCount`. */
  requiredFieldCount: z.int().min(1).optional(),
  /** Whether % and # begin comments. */
  comments: z.boolean(),
  /** What the first lines of the body hold. */
  hasComments: z.boolean(),
  hasQuotes: z.boolean(),
  rowsEndInSemicolon: z.boolean(),
  /** Lines such as "12,5" are read as two numbers, and could be one with a decimal comma. */
  mayBeOneColumn: z.boolean().optional(),
});

const summaryRowSchema = z.object({
  line: recordSchema,
  /** Such as "the sum of lines 2 to 7". */
  reason: z.string(),
  /** Whether arithmetic excluded it, and not the user. */
  isProven: z.boolean().optional(),
});

export const importPlanSchema = z.object({
  /** `octave` is the text that Octave's `save` writes. */
  format: z.enum(['text', 'xlsx', 'ods', 'mat', 'octave', 'spss', 'stata']),
  /** A complete table, or the x or y file of a pair. */
  role: z.enum(['table', 'x', 'y']),
  text: textPlanSchema.optional(),
  sheet: z.string().optional(),
  /** Of an SPSS or Stata file. */
  encoding: z.string().optional(),
  /** Of a MATLAB or Octave file, side by side. */
  variables: z.array(z.string()).optional(),
  columns: z.array(columnPlanSchema),
  /** Totals and the like, which stay in the table as excluded rows. */
  summaryRows: z.array(summaryRowSchema),
  /** For a file of a pair that has one case a column: each line becomes a column, after `columns` are read. */
  isTransposed: z.boolean().optional(),
});

export type ImportPlan = z.infer<typeof importPlanSchema>;
export type TextPlan = z.infer<typeof textPlanSchema>;
export type ColumnPlan = z.infer<typeof columnPlanSchema>;
export type SummaryRow = z.infer<typeof summaryRowSchema>;
export type Convention = z.infer<typeof conventionSchema>;
