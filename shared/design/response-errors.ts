/** The known standard deviations of the response, on the scale on which it is fitted. */
import { computeColumn } from '../table/expressions/compute-column';
import { differentiate } from '../table/expressions/differentiate';
import { expandShorthand } from '../table/expressions/expand-shorthand';
import {
  createCall,
  createName,
  createNumber,
  type Expression,
  listNames,
} from '../table/expressions/expression';
import { formatExpression } from '../table/expressions/format-expression';
import { constants } from '../table/expressions/functions';
import { parseExpression } from '../table/expressions/parse-expression';
import type { Column, Table } from '../table/table';
import { findColumn } from './columns';
import type { DesignSpec } from './design-spec';
import { hasAggregate } from '../table/expressions/aggregates';

/** The column whose errors σ states, where the response is a function of that one column’s cell. */
export function findMeasuredResponse(spec: DesignSpec): { column: string; fitted: Expression } | undefined {
  const { response, responseTransform, expressionRoles } = spec;
  const root = expressionRoles?.includes('response') ? parseExpression(response) : createName(response);
  const fitted = responseTransform ? createCall(responseTransform, root) : root;
  const names = listNames(root).filter((name) => root.kind === 'name' || !constants.has(name));
  return fitted.kind === 'call' && names.length === 1 && !hasAggregate(root)
    ? { column: names[0], fitted }
    : undefined;
}

/** σ, times |g′(y)| where the fit is of g(y). */
export function createErrorExpression(spec: DesignSpec): Expression {
  const sigma = createName(spec.weights!);
  const measured = findMeasuredResponse(spec);
  if (!measured) return sigma;
  const slope = differentiate(expandShorthand(measured.fitted), measured.column);
  return createCall('*', sigma, createCall('abs', slope));
}

/** 1/σ². */
export const createWeightExpression = (error: Expression): Expression =>
  createCall('/', createNumber(1), createCall('^', error, createNumber(2)));

const cache = new WeakMap<Table, Map<string, Column>>();

/** The values of one of the expressions above. */
export function getErrorColumn(table: Table, expression: Expression): Column {
  const name = formatExpression(expression);
  const columns = cache.get(table) ?? cache.set(table, new Map()).get(table)!;
  if (!columns.has(name)) {
    const inputs = listNames(expression)
      .filter((input) => !constants.has(input) || table.columns.some((column) => column.name === input))
      .map((input) => ({ ...findColumn(table, input), name: input }));
    columns.set(name, computeColumn(name, expression, { rowCount: table.rowCount, columns: inputs }));
  }
  return columns.get(name)!;
}
