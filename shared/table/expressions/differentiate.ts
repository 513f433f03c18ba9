/** Exact derivatives of expressions, by the chain rule over the partial derivatives that each function lists. */
import { createCall, createNumber, type Expression, foldExpression, mapExpression } from './expression';
import { ABSORBING_PRODUCT, rowFunctions } from './functions';
import { parseExpression } from './parse-expression';
import { expandShorthand } from './expand-shorthand';

const [ZERO, ONE] = [createNumber(0), createNumber(1)];

const isZero = (node: Expression): boolean => node.kind === 'number' && node.value === 0;
const isOne = (node: Expression): boolean => node.kind === 'number' && node.value === 1;

const add = (a: Expression, b: Expression): Expression =>
  isZero(a) ? b : isZero(b) ? a : createCall('+', a, b);

const multiply = (a: Expression, b: Expression): Expression =>
  isZero(a) || isOne(b)
    ? a
    : isZero(b) || isOne(a)
      ? b
      : createCall(a.kind === 'number' || b.kind === 'number' ? '*' : ABSORBING_PRODUCT, a, b);

/** Replaces each name that `values` has. */
export const substituteNames = (root: Expression, values: Map<string, Expression>): Expression =>
  mapExpression(root, (node) => (node.kind === 'name' && values.get(node.name)) || node);

/** The expression, or its derivative by one parameter, with each parameter's value in place of its name. */
export function evaluateAtParameters(
  root: Expression,
  values: { name: string; value: number }[],
  derivative?: string,
): Expression {
  const expression = derivative === undefined ? root : differentiate(expandShorthand(root), derivative);
  return substituteNames(expression, new Map(values.map(({ name, value }) => [name, createNumber(value)])));
}

/** `root` must have had its shorthand expanded. A step function's derivative is 0 wherever it has one. */
export function differentiate(root: Expression, name: string): Expression {
  return foldExpression<Expression>(root, (node, slopes) => {
    if (node.kind !== 'call') return node.kind === 'name' && node.name === name ? ONE : ZERO;
    if (slopes.every(isZero)) return ZERO;
    const [a, b] = node.args;
    if (node.name === 'ifelse') return createCall('ifelse', a, slopes[1], slopes[2]);
    if (node.name === '^' && b.kind === 'number' && b.value === 2) return multiply(multiply(b, a), slopes[0]);
    const values = new Map(Object.entries({ a, b, f: node }));
    return (rowFunctions.get(node.name)?.derivatives ?? [])
      .map((rule, index) =>
        multiply(substituteNames(expandShorthand(parseExpression(rule)), values), slopes[index]),
      )
      .reduce(add, ZERO);
  });
}
