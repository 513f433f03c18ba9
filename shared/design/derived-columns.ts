/** The values of the variables that a formula derives from a table's columns. */
import { basisKinds } from '../formula/bases/registry';
import type { DerivedVariable } from '../formula/term-spec';
import { evaluateDefinition } from '../table/computed/apply-definitions';
import { allocateValues, computeColumn, isLogical } from '../table/expressions/compute-column';
import { listNames } from '../table/expressions/expression';
import { parseExpression } from '../table/expressions/parse-expression';
import type { Column, Table } from '../table/table';
import { findColumn, matchColumn } from './columns';
import type { DesignInfo } from './design-info';
import type { DesignSpec } from './design-spec';
import { addStoredColumns } from '../table/computed/stored-columns';
import { evaluateAtParameters } from '../table/expressions/differentiate';

const LOGICAL_LEVELS = ['FALSE', 'TRUE'];

/** A fold or a drag makes new variables, so each table keeps only this many sets of columns beyond one model's. */
const SPARE_CACHE_SIZE = 2;
const cache = new WeakMap<Table, Map<string, Column[]>>();

/** The expression's column, or each column of its basis. */
function computeDerivedColumns(
  { column: name, expression, basis, derivative }: DerivedVariable,
  table: Table,
  parameterValues: DesignInfo['parameterValues'],
): Column[] {
  const parsed = parseExpression(expression);
  const root = parameterValues ? evaluateAtParameters(parsed, parameterValues, derivative) : parsed;
  const inputs = listNames(root).flatMap((input) => {
    const column = matchColumn(table, input);
    return column ? { ...column, name: input } : [];
  });
  const isColumn = root.kind === 'name' && inputs.length > 0;
  const argument = isColumn
    ? inputs[0]
    : computeColumn(name, root, { rowCount: table.rowCount, columns: inputs });
  if (!basis) return [isLogical(root) ? { ...argument, kind: 'category', levels: LOGICAL_LEVELS } : argument];

  const kind = basisKinds.get(basis.kind)!;
  const evaluate = kind.createEvaluator(basis.state);
  const row = new Float64Array(kind.countColumns(basis.state));
  const columns = Array.from(row, () => allocateValues(table));
  for (let index = 0; index < table.rowCount; index++) {
    if (Number.isNaN(argument.values[index])) row.fill(NaN);
    else evaluate(argument.values[index], row);
    for (let k = 0; k < row.length; k++) columns[k][index] = row[k];
  }
  const levels = basis.labels ?? kind.listLevels?.(basis.state);
  return columns.map((values) => ({
    ...argument,
    name,
    kind: levels ? 'category' : 'number',
    levels,
    values,
  }));
}

/** The column of the variable at `index`, which may be a predictor or a derived one. */
export function getVariableColumn(
  {
    variables,
    derivedVariables = [],
    parameterValues,
  }: Pick<DesignInfo, 'variables' | 'derivedVariables' | 'parameterValues'>,
  table: Table,
  index: number,
): Column {
  if (index < variables.length) return findColumn(table, variables[index].column);
  const variable = derivedVariables[index - variables.length];
  const { expression, basis } = variable;
  const key = JSON.stringify([
    variable.computedColumns,
    expression,
    basis?.kind,
    basis?.state,
    basis?.labels,
    variable.derivative,
    parameterValues,
  ]);
  const entries = cache.get(table) ?? cache.set(table, new Map()).get(table)!;
  const columns =
    entries.get(key) ??
    computeDerivedColumns(
      variable,
      addStoredColumns(table, variable.computedColumns ?? [], matchColumn),
      parameterValues,
    );
  entries.delete(key);
  entries.set(key, columns);
  const capacity = SPARE_CACHE_SIZE + derivedVariables.filter((other) => !other.basis?.index).length;
  for (const oldKey of [...entries.keys()].slice(0, -capacity)) entries.delete(oldKey);
  return columns[basis?.index ?? 0];
}

/** A table of cases, from an array for each predictor, holding indices into `levels` for a category. */
export const createCaseTable = (
  { variables }: Pick<DesignInfo, 'variables'>,
  values: Float64Array[],
  rowCount: number,
): Table => ({
  name: 'the cases',
  rowCount,
  columns: variables.map(({ column, kind, levels }, index) => ({
    name: column,
    kind,
    levels,
    values: values[index],
    missingCount: 0,
  })),
  hasHeader: true,
  excludedRows: [],
  notices: [],
});

/** The table with a computed column for each role that is an expression, under the expression's text. */
export function addRoleColumns(table: Table, spec: DesignSpec): Table {
  const texts = (spec.expressionRoles ?? []).flatMap((role) => spec[role] ?? []);
  const added = texts
    .filter((text) => !table.columns.some(({ name }) => name === text))
    .map((text) => evaluateDefinition({ name: text, expression: text }, table));
  return added.length > 0 ? { ...table, columns: [...table.columns, ...added] } : table;
}
