/** Generates the script section that loads the model's rows into `data`. */
import type { Design } from '../../../model/design';
import { changesLabels } from '../../../table/levels/recode';
import type { DataPlan, ModelColumn } from '../data/plan-data';
import type { CopySource, DataColumn, MatrixSource, TextSource } from '../data/sources';
import type { ScriptLanguage, ScriptValue } from '../languages/language';
import { type ScriptLines, translateLines } from '../notation';
import { writeDefinitionSteps } from './definitions';

function getScriptValue({ column }: ModelColumn, row: number): ScriptValue {
  const value = column.values[row];
  return Number.isNaN(value) ? null : (column.levels?.[value] ?? value);
}

const COPY_MISMATCH_MESSAGE =
  'The data file is not the one that was exported with this script. Export both again.';

function readSource(source: TextSource | MatrixSource | CopySource, language: ScriptLanguage): ScriptLines {
  const locateLine = language.locateFile(source.path);
  if (source.kind === 'matrices') return [locateLine, ...language.readMatrices!(source)];
  const isCopy = source.kind === 'copy';
  const columns = isCopy
    ? source.header
        .split(',')
        .map((id, field) => ({ id, field, isTextColumn: false, hasDecimalComma: false }))
    : source.columns;
  return [
    locateLine,
    ...(isCopy ? language.readCopy(source, COPY_MISMATCH_MESSAGE) : language.readText(source)),
    ...columns.map((column) =>
      language.notation.formatAssignment(
        language.formatColumn(column.id),
        language.formatField(column, isCopy || source.allNumbers),
      ),
    ),
  ];
}

/** The row filter's conditions. Only a column with a missing value or a zero weight contributes one. */
function createRowConditions(
  { recipe }: Design,
  plan: DataPlan & { from: 'files' },
  language: ScriptLanguage,
): string[] {
  const { spec, variables, classes } = recipe;
  const fields = plan.sources.flatMap((source) => (source.kind === 'text' ? source.columns : []));
  return plan.columns.flatMap(({ id, isTextColumn, column }) => {
    if (column.definition || plan.definitions?.incompleteColumns.includes(column)) return [];
    const value = language.formatColumn(id);
    const codes = isTextColumn ? [] : (fields.find((field) => field.id === id)?.missingCodes ?? []);
    const levels =
      variables.find((variable) => variable.column === column.name)?.levels ??
      (column.name === spec.response ? (classes ?? recipe.classLevels) : undefined) ??
      column.levels!;
    const isWeightColumn = column.name === spec.weights || column.name === spec.trials;
    return [
      column.missingCount > 0 && (isTextColumn ? language.isAmong(value, levels) : language.isFinite(value)),
      codes.length > 0 && language.negateCondition(language.isAmong(value, codes)),
      isWeightColumn && column.values.includes(0) && `(${value} > 0)`,
    ].filter((condition) => condition !== false);
  });
}

/** Labels and merges the levels of the loaded columns. A column of codes becomes text. */
function writeRecodings(
  { columns, sources }: DataPlan & { from: 'files' },
  language: ScriptLanguage,
): ScriptLines {
  return sources
    .flatMap((source): DataColumn[] => source.columns)
    .flatMap(({ id, isTextColumn }) => {
      const { recoding } = columns.find((column) => column.id === id)!.column;
      if (!recoding || (isTextColumn && !changesLabels(recoding))) return [];
      const values = recoding.flatMap((level) => level.values);
      const labels = recoding.flatMap((level) => level.values.map(() => level.label));
      return language.recodeColumn(id, isTextColumn ? values : values.map(Number), labels);
    });
}

export function writeDataSection(design: Design, plan: DataPlan, language: ScriptLanguage): ScriptLines {
  const formatComment = (text: string): string[] => translateLines(['', `# ${text}`], language.notation);
  const formatStep = (text: string, lines: ScriptLines): ScriptLines =>
    lines.length > 0 ? [...formatComment(text), ...lines] : [];
  const formatLoadStep = (
    text: string,
    sources: Parameters<typeof readSource>[0][],
    lines: ScriptLines,
  ): ScriptLines =>
    formatStep(text, [
      ...(sources.length > 0 ? language.findDirectory : []),
      language.initialiseData,
      ...lines,
      ...sources.flatMap((source) => readSource(source, language)),
      language.finaliseData ?? false,
    ]);

  if (plan.from === 'copy')
    return formatLoadStep(
      'Load the rows that were used, from the copy saved with this script',
      [plan.source],
      [],
    );
  const { definitions } = plan;
  const loadedColumns = plan.columns.filter(({ column }) => !definitions || !column.definition);
  const definitionSteps = definitions
    ? writeDefinitionSteps(design.table, plan.columns, definitions, language)
    : [];
  if (plan.from === 'inline') {
    const rows = Array.from({ length: design.rowCount }, (_, index) => design.rows?.[index] ?? index);
    const formatColumnLiteral = (column: ModelColumn): string =>
      language.notation.formatAssignment(
        language.formatColumn(column.id),
        language.formatValues(
          rows.map((row) => getScriptValue(column, row)),
          column.isTextColumn,
        ),
      );
    return [
      ...formatLoadStep('The rows that were used', [], loadedColumns.map(formatColumnLiteral)),
      ...definitionSteps,
    ];
  }

  const { written, dropped } = plan.changes;
  const rowConditions = createRowConditions(design, plan, language);
  return [
    ...formatLoadStep('Load the data, by its path from this script', plan.sources, []),
    ...formatStep('Label and merge the levels', writeRecodings(plan, language)),
    ...formatStep(
      'Rows that were changed or added',
      written.map(({ row, editedRow }) =>
        language.setRow(
          row,
          loadedColumns,
          loadedColumns.map((column) => getScriptValue(column, editedRow)),
        ),
      ),
    ),
    ...formatStep(
      `Rows that were deleted or excluded${definitions?.undefinedRows.length ? ', or in which an expression has no value' : ''}`,
      dropped.length > 0 ? language.dropRows(dropped) : [],
    ),
    ...formatStep(
      'Keep the rows that the model can use',
      rowConditions.length > 0 ? language.keepRows(rowConditions) : [],
    ),
    ...definitionSteps,
  ];
}
