/** An equation's text, resolved against a table's column names. */
import { formatList, formatNumber } from '../base/format';
import { limits } from '../base/limits';
import { InputError } from '../base/notice';
import { expandShorthand } from '../table/expressions/expand-shorthand';
import {
  createExpressionError,
  createNumber,
  type Expression,
  isCall,
  listNames,
} from '../table/expressions/expression';
import { constants } from '../table/expressions/functions';
import { parseExpression, tryParseExpression } from '../table/expressions/parse-expression';
import { substituteNames } from '../table/expressions/differentiate';
import type { EquationSpec, ParameterSpec } from './equation-spec';

export interface Equation {
  /** The two sides as they were written. */
  left: Expression;
  right: Expression;
  /** The right side without shorthand, and with the fixed parameters' values. */
  curve: Expression;
  /** The one column on the left, and those on the right. */
  response: string;
  predictors: string[];
  /** Those that are estimated, and those that are held, each in order of first appearance. */
  parameters: ParameterSpec[];
  fixedParameters: ParameterSpec[];
}

export function parseSides(text: string): [Expression, Expression] {
  const root = parseExpression(text);
  if (isCall(root, '=', '~') && root.args.length === 2) return [root.args[0], root.args[1]];
  const message = 'an equation needs the response, “=” and the curve, as in y = a * exp(-k * x).';
  throw createExpressionError('equation-syntax', message, root.span);
}

function checkParameter({ name, start, lower = -Infinity, upper = Infinity, fixed }: ParameterSpec): void {
  const bounds = `${formatNumber(lower, 8)} to ${formatNumber(upper, 8)}`;
  if (fixed && start === undefined)
    throw new InputError('bad-parameter', `${name} is held fixed, so it needs a value.`);
  if (!fixed && !(lower < upper))
    throw new InputError(
      'bad-parameter',
      `The lower bound of ${name} must be below its upper one: they are ${bounds}.`,
    );
  if (!fixed && start !== undefined && (start < lower || start > upper))
    throw new InputError(
      'bad-parameter',
      `The start of ${name}, ${formatNumber(start, 8)}, is outside its bounds, ${bounds}.`,
    );
}

/** A column's name must match exactly, since `a` and `A` may well be a parameter and a column. */
export function resolveEquation(spec: EquationSpec, columnNames: string[]): Equation {
  const [left, right] = parseSides(spec.text);
  const isColumn = (name: string): boolean => columnNames.includes(name);
  const isUnknown = (name: string): boolean => !isColumn(name) && !constants.has(name);
  const createError = (message: string, side: Expression): InputError =>
    createExpressionError('bad-equation', message, side.span);
  const columnList = `The columns are ${formatList(columnNames.length > 12 ? [...columnNames.slice(0, 12), 'others'] : columnNames)}.`;

  const [response, ...otherResponses] = listNames(left).filter(isColumn);
  const unknown = listNames(left).find(isUnknown);
  if (unknown) throw createError(`there is no column named “${unknown}”. ${columnList}`, left);
  if (!response || otherResponses.length > 0)
    throw createError(
      'the left side must use exactly one column. A computed column can combine several.',
      left,
    );

  const names = listNames(right);
  if (names.includes(response))
    throw createError(`${response} is the response, so it cannot also be on the right side.`, right);
  const all = names
    .filter(isUnknown)
    .map((name) => spec.parameters.find((parameter) => parameter.name === name) ?? { name });
  const predictors = names.filter(isColumn);
  if (predictors.length === 0 && all.length > 1)
    throw createError(
      `the right side uses no column, so every name in it is a parameter. ${columnList}`,
      right,
    );
  if (all.length > limits.equationParameters)
    throw createError(
      `it has ${all.length} parameters, and the limit is ${limits.equationParameters}.`,
      right,
    );
  all.forEach(checkParameter);
  const parameters = all.filter(({ fixed }) => !fixed);
  if (parameters.length === 0)
    throw createError('there is no parameter to estimate. Names that are not columns are parameters.', right);

  const fixedParameters = all.filter(({ fixed }) => fixed);
  const values = new Map(fixedParameters.map(({ name, start }) => [name, createNumber(start!)]));
  const curve = expandShorthand(substituteNames(right, values));
  return { left, right, curve, response, predictors, parameters, fixedParameters };
}

/** Whether any parameter that the text still has, and that is not fixed, has a bound. */
export function hasBounds({ text, parameters }: EquationSpec): boolean {
  const bounded = parameters.filter(({ lower, upper, fixed }) => !fixed && (lower ?? upper) !== undefined);
  const root = bounded.length > 0 ? tryParseExpression(text) : null;
  return !!root && bounded.some(({ name }) => listNames(root).includes(name));
}
