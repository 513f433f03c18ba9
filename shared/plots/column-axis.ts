/** Chooses between a linear and a logarithmic axis for a column. */
import type { ModelSpec } from '../model/model-spec';
import { foldExpression } from '../table/expressions/expression';
import { parseExpression } from '../table/expressions/parse-expression';
import type { Column } from '../table/table';
import type { AxisScales } from './exploration-settings';
import type { Axis } from './plot';

export type AxisFactory = (column: Column) => Axis;

const LOG_FUNCTIONS = ['log', 'log2', 'log10'];

/** The columns that the model takes the logarithm of, with the user's overrides. An offset does not count. */
export function listLogColumns(spec: ModelSpec, { axisScales = [] }: AxisScales): string[] {
  const names = new Set(
    spec.predictors.flatMap(({ column, transform }) => (transform === 'log' ? column : [])),
  );
  if (spec.responseTransform === 'log') names.add(spec.response);
  for (const component of spec.terms?.flat() ?? []) {
    foldExpression(parseExpression(component), (node) => {
      const argument = node.kind === 'call' && LOG_FUNCTIONS.includes(node.name) ? node.args[0] : undefined;
      return argument?.kind === 'name' && names.add(argument.name);
    });
  }
  for (const { column, isLog } of axisScales) names[isLog ? 'add' : 'delete'](column);
  return [...names];
}

export const createColumnAxis: AxisFactory = ({ name, kind }) => ({
  label: name,
  scale: kind === 'date' ? 'date' : 'linear',
});

function isPositive(values: Float64Array, rows: Int32Array | null): boolean {
  for (let index = 0; index < (rows ?? values).length; index++)
    if (values[rows ? rows[index] : index] <= 0) return false;
  return true;
}

/** Only a number that is positive in all `rows` can have a log axis, so that none of them is hidden. */
export const createAxisFactory =
  (logColumns: string[], rows: Int32Array | null): AxisFactory =>
  (column) => {
    const { name, kind, values } = column;
    if (kind !== 'number' || !isPositive(values, rows)) return createColumnAxis(column);
    return { label: name, scale: logColumns.includes(name) ? 'log' : 'linear', switchableColumn: name };
  };
