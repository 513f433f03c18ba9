import { formatQuantity } from '../../../base/format';
import { type Fix, type Notice, InputError } from '../../../base/notice';
import { matchColumn, formatShortList, formatColumnValue } from '../../../design/columns';
import type { ModelVariable } from '../../../model/model-info';
import { quoteExcerpt } from '../../../table/notices/message-parts';
import type { ImportChange } from '../../../table/data-spec';
import { checkColumnProblem, type Column, type Table } from '../../../table/table';
import { createAmbiguousCommaError } from '../../../table/text/text-errors';
import type { PortableModel } from '../portable-model';

export interface ColumnMatch {
  /** The input table. If it had no header, its columns have the model's names. */
  table: Table;
  /** One for each of the model's variables. */
  columns: Column[];
  notices: Notice<ImportChange>[];
}

const formatNames = (items: readonly ({ column: string } | { name: string })[]): string =>
  formatShortList(
    items.map((item) => ('column' in item ? item.column : item.name)),
    12,
  );

/**
 * The variables' column indices, if the column count is that of the predictors alone, or of the training table with
 * or without its response; else null.
 */
function findColumnIndices({ training }: PortableModel, columnCountInFile: number): number[] | null {
  const { positions, columnCount, responsePosition } = training;
  if (columnCountInFile === positions.length || positions.length === 0)
    return positions.map((_, index) => index);
  if (columnCountInFile === columnCount) return positions;
  return columnCountInFile === columnCount - 1 && responsePosition < columnCount
    ? positions.map((position) => (position > responsePosition ? position - 1 : position))
    : null;
}

function listHeaderFixes({ metadataList, hasHeader }: Table): Fix<ImportChange>[] {
  const metadata = metadataList?.[0];
  if (!metadata?.text) return [];
  const label = hasHeader ? 'Take the first row as a case' : 'Take the first row as names';
  const options = { ...metadata.options, header: !hasHeader };
  return [
    { label, change: { source: metadata.source, options }, option: hasHeader ? '--no-header' : '--header' },
  ];
}

/** Whether the variable has a generated name (x1, x2, …), as in a table without a header. */
const isUnnamed = ({ column }: ModelVariable): boolean => /^x\d+$/.test(column);

function matchByPosition(model: PortableModel, table: Table): ColumnMatch {
  const { variables, spec } = model.recipe;
  const range = variables.length === 1 ? variables[0].range : undefined;
  const needsDecimals = range && !(Number.isInteger(range.minimum) && Number.isInteger(range.maximum));
  if (table.mayBeOneColumn && needsDecimals) throw createAmbiguousCommaError(table.metadataList![0]);
  const positions = findColumnIndices(model, table.columns.length);
  if (!positions) {
    const message = `${table.name} has ${formatQuantity(table.columns.length, 'column')}, and no names to match them by. The model needs ${formatNames(variables)}: give just ${variables.length === 1 ? 'that' : 'those, in that order'}, or add a header.`;
    throw new InputError('unmatched-columns', message, listHeaderFixes(table));
  }
  const { columnCount, responsePosition, computedRoles } = model.training;
  function getColumnName(position: number): string {
    const isResponse = table.columns.length === columnCount && position === responsePosition;
    return (
      variables[positions!.indexOf(position)]?.column ??
      (isResponse ? (computedRoles?.inputs[0] ?? spec.response) : `column ${position + 1}`)
    );
  }
  const namedColumns = table.columns.map((column, position) => ({
    ...column,
    name: table.hasHeader ? column.name : getColumnName(position),
  }));
  const pairs = variables.map(({ column }, index) => `${column} from column ${positions[index] + 1}`);
  const message = `The columns of ${table.name} were matched by position: ${formatShortList(pairs)}.`;
  const isUnambiguous = namedColumns.length === 1 || (!table.hasHeader && variables.every(isUnnamed));
  return {
    table: { ...table, columns: namedColumns },
    columns: positions.map((position) => namedColumns[position]),
    notices: isUnambiguous ? [] : [{ code: 'matched-by-position', severity: 'info', message }],
  };
}

/** Finds the model's variables in a table: by name, or by position where the model or the table has no column names. */
export function findColumns(model: PortableModel, table: Table): ColumnMatch {
  if (!table.hasHeader) return matchByPosition(model, table);
  const { variables } = model.recipe;
  const found = variables.map(({ column }) => matchColumn(table, column));
  if (found.every((column) => column !== undefined)) return { table, columns: found, notices: [] };
  const hasNoNames = variables.every((variable, index) => isUnnamed(variable) && !found[index]);
  if (hasNoNames && table.columns.length === variables.length) return matchByPosition(model, table);
  const missingVariables = variables.filter((_, index) => !found[index]);
  const message = `The model needs ${missingVariables.length === 1 ? 'a column' : 'columns'} named ${formatNames(missingVariables)}, but ${table.name} has ${formatNames(table.columns)}.`;
  throw new InputError(
    'unmatched-columns',
    message,
    missingVariables.length === variables.length ? listHeaderFixes(table) : [],
  );
}

function checkKind(variable: ModelVariable, column: Column, table: Table): void {
  checkColumnProblem(column);
  if (variable.kind === 'category' || column.missingCount === table.rowCount) return;
  const actualKind = column.levels ? 'text' : column.kind === 'date' ? 'dates' : 'numbers';
  const expectedKind = variable.kind === 'date' ? 'dates' : 'numbers';
  if (actualKind === expectedKind) return;
  const example = column.levels
    ? `, such as ${quoteExcerpt(formatColumnValue(column, column.levels.length - 1))}`
    : '';
  const message = `The model needs ${expectedKind} for ${variable.column}, but its column in ${table.name} holds ${actualKind}${example}.`;
  throw new InputError('wrong-kind', message, table.hasHeader ? [] : listHeaderFixes(table));
}

/** As `findColumns`, and throws unless each column's type matches its variable's. */
export function matchColumns(model: PortableModel, table: Table): ColumnMatch {
  const match = findColumns(model, table);
  match.columns.forEach((column, index) => checkKind(model.recipe.variables[index], column, table));
  return match;
}
