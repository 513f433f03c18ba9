import { matchColumn, parseColumnValue, formatColumnValue } from '../../../design/columns';
import type { ImportOptions } from '../../../table/data-spec';
import type { Column, Table } from '../../../table/table';
import { applyRenames } from './renames';
import { findRecoding } from './recode-cases';
import { findColumns } from './match-columns';
import { listPredictorAndResponseColumns, type PortableModel } from '../portable-model';

/**
 * The import options that apply the model's missing codes and categorical types to a file of cases, or null where
 * `table` needs none. Levels such as 1.1 and 1.10 stay distinct.
 */
export function findKnownColumnOptions(model: PortableModel, table: Table): ImportOptions | null {
  const match = findColumns(
    model,
    applyRenames(table, listPredictorAndResponseColumns(model), model.training.renames),
  );
  const mistypedColumns = match.columns.filter((column, index) => {
    const variable = model.recipe.variables[index];
    // A label is no number, but the texts that it stands for may be.
    const sourceTexts = findRecoding(model, variable.column)?.flatMap(({ values }) => values);
    const levels = sourceTexts?.filter((text) => !Number.isNaN(Number(text))) ?? variable.levels;
    const isAltered = (level: string): boolean =>
      formatColumnValue(column, parseColumnValue(column, level)) !== level;
    return levels && (column.problem || (column.kind === 'number' && levels.some(isAltered)));
  });
  const getFileName = (column: Column): string => table.columns[match.table.columns.indexOf(column)].name;
  const columnMissingCodes = (model.training.columnMissingCodes ?? []).flatMap(({ column: name, codes }) => {
    const column = matchColumn(match.table, name);
    return column ? { column: getFileName(column), codes } : [];
  });
  // An SPSS or Stata file labels the codes that the model takes as numbers.
  const codeColumns = match.columns.filter(
    ({ recoding }, index) => recoding && !model.recipe.variables[index].levels,
  );
  const columnTypes = [
    ...mistypedColumns.map((column) => ({ column: getFileName(column), type: 'category' as const })),
    ...codeColumns.map((column) => ({ column: getFileName(column), type: 'number' as const })),
  ];
  if (columnTypes.length === 0) return columnMissingCodes.length > 0 ? { columnMissingCodes } : null;
  // An unknown spelling of a level is then flagged in its own row, rather than rejecting the file.
  return { columnMissingCodes, columnTypes, similarLevels: 'keep' };
}
