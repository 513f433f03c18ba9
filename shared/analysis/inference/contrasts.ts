/** Linear combinations of the coefficients, written with their names: `a - b`, `` `dose=high` - `dose=low` = 2 ``. */
import { formatShortList } from '../../design/columns';
import type { BestFit } from '../../estimators/best-fit';
import {
  computeCombinationError,
  convertCovariance,
  type CovarianceFactor,
} from '../../estimators/covariance-factor';
import { InputError } from '../../base/notice';
import { getQualifiedName, listParameters } from '../../model/parameter-layout';
import { addScaled, dot } from '../../numeric/vectors';
import {
  createExpressionError,
  createName,
  type Expression,
  foldExpression,
  isCall,
  mapExpression,
} from '../../table/expressions/expression';
import { formatExpression } from '../../table/expressions/format-expression';
import { parseExpression } from '../../table/expressions/parse-expression';
import { createDerivedEstimate, createMissingEstimate, type DerivedEstimate } from './derived-estimate';

/** A coefficient's name as a contrast writes it. */
export const quoteCoefficient = (name: string): string => formatExpression(createName(name));

/** Replaces each call that spells a coefficient's name, such as `a:b` or `log(x)`, with that name. */
function resolveNames(root: Expression, names: string[]): Expression {
  const originals = new Map<Expression, Expression>();
  return mapExpression(root, (node) => {
    if (node.kind !== 'call' || isCall(node, '+', '-', '*', '/', '=', '==')) return node;
    const original = { ...node, args: node.args.map((arg) => originals.get(arg) ?? arg) };
    const name = formatExpression(original);
    const resolved: Expression = names.includes(name) ? { kind: 'name', name, span: node.span } : node;
    originals.set(resolved, original);
    return resolved;
  });
}

/** A weight for each of `names`, and then a constant. An equation stands for its left side minus its right side. */
export function parseContrast(text: string, names: string[]): Float64Array {
  const root = resolveNames(parseExpression(text), names);
  const zeros = new Float64Array(names.length + 1);
  const isConstant = (weights: Float64Array): boolean =>
    weights.subarray(0, -1).every((weight) => weight === 0);
  const result = foldExpression<Float64Array>(root, (node, [first, second]) => {
    const reject = (message: string): InputError => createExpressionError('bad-contrast', message, node.span);
    if (node.kind === 'number') return zeros.with(-1, node.value);
    if (node.kind === 'name') {
      if (names.includes(node.name)) return zeros.with(names.indexOf(node.name), 1);
      throw reject(
        `the model has no coefficient ${node.name}. It has ${formatShortList(names.map(quoteCoefficient), 8)}.`,
      );
    }
    const isDifference = isCall(node, '-') || (node === root && isCall(node, '=', '=='));
    if (isDifference || isCall(node, '+'))
      return addScaled(second ? first : zeros, isDifference ? -1 : 1, second ?? first);
    if (isCall(node, '*') && isConstant(first)) return addScaled(zeros, first.at(-1)!, second);
    if (isCall(node, '*', '/') && isConstant(second))
      return addScaled(zeros, second.at(-1)! ** (isCall(node, '/') ? -1 : 1), first);
    throw reject('a contrast may only add and subtract multiples of coefficients, as in 2 * a - b.');
  });
  if (!result.every(Number.isFinite) || isConstant(result))
    throw createExpressionError('bad-contrast', 'A contrast needs finite weights, not all 0.', undefined);
  return result;
}

export const listCoefficientNames = ({ recipe }: BestFit): string[] =>
  listParameters(recipe).map(getQualifiedName);

/** A contrast that the model cannot estimate gets a `reason`. Without `covariance` there are only estimates. */
export function estimateContrasts(
  fit: BestFit,
  covariance: CovarianceFactor | null,
  contrasts: string[],
): DerivedEstimate[] {
  const factor = covariance && convertCovariance(fit, covariance);
  return contrasts.map((text) => {
    try {
      const weights = parseContrast(text, listCoefficientNames(fit));
      const estimate = dot(weights, Float64Array.of(...fit.theta, 1));
      return createDerivedEstimate(fit, text, estimate, factor && computeCombinationError(factor, weights));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return createMissingEstimate(text, error.message);
    }
  });
}
