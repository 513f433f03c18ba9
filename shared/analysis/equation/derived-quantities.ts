/** Functions of an equation's parameters, with errors by the delta method. */
import { formatList } from '../../base/format';
import type { FittedModel } from '../../estimators/best-fit';
import { computeCriticalValue } from '../../numeric/distributions';
import { dot } from '../../numeric/vectors';
import { BlockEvaluator } from '../../table/expressions/block-evaluator';
import { differentiate } from '../../table/expressions/differentiate';
import { expandShorthand } from '../../table/expressions/expand-shorthand';
import {
  createExpressionError,
  type Expression,
  foldExpression,
  isCall,
} from '../../table/expressions/expression';
import { formatExpression } from '../../table/expressions/format-expression';
import { constants } from '../../table/expressions/functions';
import { parseExpression } from '../../table/expressions/parse-expression';
import { compileProgram } from '../../table/expressions/program';
import { getReferenceDegreesOfFreedom, type Interval } from '../inference/coefficients';

export interface DerivedQuantity {
  name: string;
  /** Null where it is undefined at the fit. */
  estimate: number | null;
  standardError: number | null;
  confidenceInterval: Interval | null;
}

/** Fg, whose squared norm is gᵀ(JᵀWJ)⁻¹g. */
const whiten = (whitening: number[][], gradient: ArrayLike<number>): Float64Array =>
  Float64Array.from(whitening, (row) => row.reduce((sum, value, j) => sum + value * gradient[j], 0));

/** Null where the fit has no standard errors. */
export function computeCorrelations({ basis: { whitening }, theta }: FittedModel): number[][] | null {
  const columns =
    whitening &&
    theta.map((_, j) =>
      whiten(
        whitening,
        theta.map((_, k) => Number(j === k)),
      ),
    );
  return (
    columns &&
    columns.map((a) => columns.map((b) => (a === b ? 1 : dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)))))
  );
}

/** @param text such as `log(2) / k` or `half_life = log(2) / k`. Throws, with its position, for an error in it. */
export function parseQuantity(
  text: string,
  parameterNames: string[],
): { name: string; expression: Expression } {
  const root = parseExpression(text);
  const [label, body] = isCall(root, '=') && root.args[0].kind === 'name' ? root.args : [root, root];
  foldExpression(body, (node) => {
    if (node.kind !== 'name' || parameterNames.includes(node.name) || constants.has(node.name)) return;
    const message = `there is no parameter named “${node.name}”. The parameters are ${formatList(parameterNames)}.`;
    throw createExpressionError('unknown-name', message, node.span);
  });
  return {
    name: label.kind === 'name' ? label.name : formatExpression(label),
    expression: expandShorthand(body),
  };
}

export function computeDerivedQuantity(model: FittedModel, text: string): DerivedQuantity {
  const { recipe, basis, dispersion } = model;
  const parameters = recipe.parameterValues!.map(({ name }) => name);
  const { name, expression } = parseQuantity(text, parameters);
  const expressions = [expression, ...recipe.terms.map((term) => differentiate(expression, term.name))];
  const evaluator = new BlockEvaluator(
    compileProgram(expressions, { findColumn: () => undefined, parameters }),
    [],
    1,
  );
  evaluator.setParameters(recipe.parameterValues!.map(({ value }) => value));
  const [estimate, ...gradient] = evaluator.evaluate(0, 1).map(([value]) => value);
  const error = basis.whitening
    ? Math.sqrt(dispersion!) * Math.hypot(...whiten(basis.whitening, gradient))
    : NaN;
  if (!Number.isFinite(estimate + error))
    return {
      name,
      estimate: Number.isFinite(estimate) ? estimate : null,
      standardError: null,
      confidenceInterval: null,
    };
  const margin = error * computeCriticalValue(getReferenceDegreesOfFreedom(model), model.confidenceLevel);
  return { name, estimate, standardError: error, confidenceInterval: [estimate - margin, estimate + margin] };
}
