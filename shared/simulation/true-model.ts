/** The model that estimates a simulation's coefficients. */
import { formatList } from '../base/format';
import { isLeastSquares } from '../families/registry';
import { createDefaultModel, createFormulaModel } from '../model/default-model';
import { createEquationChange } from '../model/equation-model';
import type { ModelSpec } from '../model/model-spec';
import {
  createCall,
  createNumber,
  type Expression,
  isCall,
  listNames,
} from '../table/expressions/expression';
import { formatExpression, formatName } from '../table/expressions/format-expression';
import type { Simulation } from '../table/generated-data';
import type { Table } from '../table/table';
import { createSimulationError, resolveSimulation } from './resolve-simulation';

export interface TrueModel {
  model: ModelSpec;
  /** In the order of the model's θ. */
  coefficients: Simulation['coefficients'];
}

const ONE = createNumber(1);

/** The operands of a sum or a difference. A subtracted operand is negated. */
function listSummands(node: Expression): Expression[] {
  if (!isCall(node, '+', '-')) return [node];
  const operands = node.args.map(listSummands);
  if (node.name === '+') return operands.flat();
  const negated = operands.pop()!.map((operand) => createCall('*', createNumber(-1), operand));
  return [...operands.flat(), ...negated];
}

/** `node` without its factor `name`. Null where `name` is not a factor of it exactly once. */
function removeFactor(node: Expression, name: string): Expression | null {
  if (node.kind === 'name' && node.name === name) return ONE;
  if (!isCall(node, '*', '/')) return null;
  const [inLeft, inRight] = node.args.map((arg) => listNames(arg).includes(name));
  if (inLeft === inRight || (inRight && node.name === '/')) return null;
  const [inner, other] = inLeft ? node.args : node.args.toReversed();
  const rest = removeFactor(inner, name);
  if (!rest) return null;
  if (rest === ONE && node.name === '*') return other;
  return createCall(node.name, ...(inLeft ? [rest, other] : [other, rest]));
}

/** The formula of a sum in which each coefficient multiplies a term of its own, or else null. */
function createLinearFormula(
  response: string,
  right: Expression,
  names: string[],
): { formula: string; order: string[] } | null {
  const terms = new Map<string, string>();
  const offsets: Expression[] = [];
  let intercept: string | undefined;
  for (const summand of listSummands(right)) {
    const [name, ...others] = listNames(summand).filter((other) => names.includes(other));
    if (name === undefined) {
      offsets.push(summand);
      continue;
    }
    const term = others.length === 0 && name !== intercept && !terms.has(name) && removeFactor(summand, name);
    if (term === ONE && intercept === undefined) intercept = name;
    else if (!term || listNames(term).length === 0) return null;
    else terms.set(name, formatExpression(term.kind === 'name' ? term : createCall('I', term)));
  }
  if (offsets.some((offset) => listNames(offset).length === 0)) return null;
  const parts = [
    intercept === undefined ? '0' : '1',
    ...terms.values(),
    ...offsets.map((offset) => formatExpression(createCall('offset', offset))),
  ];
  return {
    formula: `${formatName(response)} ~ ${parts.join(' + ')}`,
    order: [...(intercept === undefined ? [] : [intercept]), ...terms.keys()],
  };
}

/** A formula where the equation is linear in its coefficients, and otherwise the equation, started at the truth. */
export function createTrueModel(simulation: Simulation, table: Table): TrueModel {
  const { response, right, coefficients, familySpec } = resolveSimulation(simulation);
  const names = coefficients.map(({ name }) => name);
  if (names.length === 0)
    throw createSimulationError(
      'The equation needs a coefficient to estimate, such as a or b in y = a + b * x.',
    );
  const linear = createLinearFormula(response, right, names);
  if (linear) {
    const model = createFormulaModel(table, linear.formula, { ...familySpec, weightsAreSigma: false });
    return { model, coefficients: linear.order.map((name) => coefficients[names.indexOf(name)]) };
  }
  if (!isLeastSquares(familySpec))
    throw createSimulationError(
      `With this family and link, the equation must be a sum in which ${formatList(names)} ${names.length > 1 ? 'each multiply' : 'multiplies'} a term, such as y = a + b * x + c * x^2.`,
    );
  const parameters = coefficients.map(({ name, value }) => ({ name, start: value }));
  const model = {
    ...createDefaultModel(table, { response, weightsAreSigma: false }),
    ...createEquationChange({ text: simulation.equation, parameters }, table.columns),
  };
  return { model, coefficients };
}
