/** Decides whether a script can compute the model's computed columns and apply its filter itself. */
import type { Design } from '../../../model/design';
import { evaluateDefinition } from '../../../table/computed/apply-definitions';
import { listReferences } from '../../../table/computed/definitions';
import { listRequiredColumns } from '../../../table/computed/stored-columns';
import { foldExpression, isCall } from '../../../table/expressions/expression';
import { parseExpression } from '../../../table/expressions/parse-expression';
import { changesLabels } from '../../../table/levels/recode';
import type { Column, Definition, Table } from '../../../table/table';

export interface DefinitionPlan {
  /** The file's columns and then the computed ones, as far as the model and the filter depend on them. */
  columns: Column[];
  /** The computed columns that the filter depends on. */
  filterColumns: Column[];
  /** The file's columns that have a missing value in some row of the fit, as `is.na` allows. */
  incompleteColumns: Column[];
  /** The rows in which the filter or a computed column has no value, although no other column is missing. */
  undefinedRows: number[];
}

/** A script that would list more rows than this reads a copy of the data instead. */
const MAX_UNDEFINED_ROWS = 3000;

/** Outside R only the file's own missing values are reliably NaN, and a constant is no column. */
function isTranslatable({ frozenExpression }: Definition, { columns }: Table): boolean {
  const findColumn = (name: string): Column | undefined => columns.find((column) => column.name === name);
  const isReliable = foldExpression<boolean>(parseExpression(frozenExpression), (node, args) => {
    if (!isCall(node, 'is.na', '%in%')) return args.every(Boolean);
    const column = node.args[0].kind === 'name' ? findColumn(node.args[0].name) : undefined;
    return column !== undefined && (!column.definition || column.missingCount === 0);
  });
  return isReliable && listReferences(frozenExpression).some(findColumn);
}

/** Null where the script must be given the computed values of the rows that were used. */
export function planDefinitions(
  { table, rows, recipe: { spec } }: Design,
  modelColumns: Column[],
): DefinitionPlan | null {
  const { filter } = table;
  const filterInputs = listRequiredColumns(table, listReferences(filter?.expression ?? ''));
  const columns = listRequiredColumns(
    table,
    [...modelColumns, ...filterInputs].map(({ name }) => name),
  );
  const definitions = [filter, ...columns.map(({ definition }) => definition)].filter((entry) => !!entry);
  if (definitions.length === 0)
    return { columns, filterColumns: [], incompleteColumns: [], undefinedRows: [] };
  if (columns.some(({ definition, recoding }) => definition && changesLabels(recoding))) return null;
  if (!definitions.every((definition) => isTranslatable(definition, table))) return null;

  const inputs = columns.filter(({ definition, missingCount }) => !definition && missingCount > 0);
  const incompleteColumns = inputs.filter(
    ({ values }) => !rows || rows.some((row) => Number.isNaN(values[row])),
  );
  const completeColumns = inputs.filter((column) => !incompleteColumns.includes(column));
  const computed = modelColumns.filter(({ definition }) => definition);
  const weights = computed.filter(({ name }) => name === spec.weights || name === spec.trials);
  const condition =
    filter &&
    evaluateDefinition(
      { name: '', expression: `(${filter.frozenExpression}) & TRUE` },
      table,
      new Float64Array(table.rowCount),
    ).values;
  const undefinedRows = [];
  for (let row = 0; row < table.rowCount; row++) {
    const isMissing = ({ values }: Column): boolean => Number.isNaN(values[row]);
    if (condition?.[row] === 0 || completeColumns.some(isMissing)) continue;
    const isUndefined =
      Number.isNaN(condition?.[row] ?? 1) ||
      computed.some(isMissing) ||
      weights.some(({ values }) => values[row] === 0);
    if (isUndefined && undefinedRows.push(row) > MAX_UNDEFINED_ROWS) return null;
  }
  return {
    columns,
    filterColumns: filterInputs.filter(({ definition }) => definition),
    incompleteColumns,
    undefinedRows,
  };
}
