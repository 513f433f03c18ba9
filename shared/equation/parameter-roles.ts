/** What the form of an equation and the size of its data say about each parameter, before any fit. */
import { appendRows, solveTriangle } from '../numeric/triangular-factor';
import { addScaled } from '../numeric/vectors';
import { type Expression, foldExpression, isCall, listNames } from '../table/expressions/expression';
import { constants } from '../table/expressions/functions';
import { differentiate } from '../table/expressions/differentiate';
import type { Equation } from './equation';

export interface ParameterRole {
  /** The curve is linear in all the parameters that have this, together. */
  isLinear: boolean;
  /** A typical magnitude. */
  scale: number;
  /** For m in x − m: the values of m at which the difference is 0 in some row. */
  locations?: Float64Array;
  /** Whether it is inside a sine, cosine or tangent, and whether it is a summand of that argument. */
  isPeriodic: boolean;
  isPhase: boolean;
}

/** Evaluates an expression that has no parameter, on a sample of the rows. */
export type SampleEvaluator = (expression: Expression) => Float64Array;

const PERIODIC_FUNCTIONS = ['sin', 'cos', 'tan'];

function listLinearParameters({ curve, parameters }: Equation): string[] {
  const linear: string[] = [];
  for (const { name } of parameters) {
    const dependencies = listNames(differentiate(curve, name));
    const isHidden = foldExpression<boolean>(
      curve,
      (node, args) =>
        args.includes(true) || (isCall(node, '<', '<=', '>', '>=') && listNames(node).includes(name)),
    );
    if (!isHidden && ![...linear, name].some((other) => dependencies.includes(other))) linear.push(name);
  }
  return linear;
}

/** The median of the magnitudes that are finite and not 0, or 1. */
function computeTypicalMagnitude(values: Float64Array, centre = 0): number {
  const magnitudes = values
    .map((value) => Math.abs(value - centre))
    .filter((value) => value > 0 && value < Infinity);
  return magnitudes.sort()[magnitudes.length >> 1] ?? 1;
}

const listSummands = (node: Expression): Expression[] =>
  foldExpression<Expression[]>(node, (part, args) => (isCall(part, '+', '-') ? args.flat() : [part]));

/**
 * The scales come from dimensional analysis. The logarithm of each subexpression's magnitude is linear in those of the
 * parameters; summands should be alike, a function's argument and an exponent about 1, and the curve like the response.
 * These conditions are solved by least squares.
 */
export function inferParameterRoles(equation: Equation, evaluate: SampleEvaluator): ParameterRole[] {
  const names = equation.parameters.map(({ name }) => name);
  const size = names.length;
  const linear = listLinearParameters(equation);
  const roles = names.map((name): ParameterRole => ({
    isLinear: linear.includes(name),
    scale: 1,
    isPeriodic: false,
    isPhase: false,
  }));
  const findRole = (node: Expression): ParameterRole | undefined =>
    node.kind === 'name' ? roles[names.indexOf(node.name)] : undefined;

  /** A logarithm of a magnitude: a coefficient for each parameter, and then a constant. */
  const createForm = (index: number, value: number): Float64Array =>
    new Float64Array(size + 1).with(index, value);
  const UNIT = createForm(size, 0);
  const measure = (values: Float64Array, centre?: number): Float64Array =>
    createForm(size, Math.log(computeTypicalMagnitude(values, centre)));
  const conditions = names.map((_, index) => createForm(index, 1e-3));
  const equate = (a: Float64Array, b: Float64Array): void => void conditions.push(addScaled(a, -1, b));
  const isData = (node: Expression): boolean => !listNames(node).some((name) => names.includes(name));

  function measureCall(node: Expression & { kind: 'call' }, [a, b, c]: Float64Array[]): Float64Array {
    const { name, args } = node;
    if (name === '*' || name === '/') return addScaled(a, name === '*' ? 1 : -1, b);
    if (name === 'abs' || name === 'sqrt') return addScaled(UNIT, name === 'abs' ? 1 : 0.5, a);
    if (name === '^' && isData(args[1])) return addScaled(UNIT, evaluate(args[1])[0], a);
    if (name === '^') return (equate(b, UNIT), a);
    if (name === 'ifelse') return (equate(b, c), b);
    if (!b) {
      equate(a, UNIT);
      if (!PERIODIC_FUNCTIONS.includes(name)) return UNIT;
      for (const inner of listNames(node))
        if (names.includes(inner)) roles[names.indexOf(inner)].isPeriodic = true;
      for (const role of listSummands(args[0]).map(findRole)) if (role) role.isPhase = true;
      return UNIT;
    }
    equate(a, b);
    const index = args.findIndex(findRole);
    const other = args[1 - index];
    if (index < 0 || !isData(other) || listNames(other).every((inner) => constants.has(inner))) return a;
    const values = evaluate(other);
    findRole(args[index])!.locations = name === '+' ? values.map((value) => -value) : values;
    return name === '-' ? measure(values, values.toSorted()[values.length >> 1]) : a;
  }

  // A phase absorbs the origin of a periodic argument, so only the spread of its data sets the frequency.
  const periodicNodes = new Set<Expression>();
  foldExpression(equation.curve, (node) => {
    if (!isCall(node, ...PERIODIC_FUNCTIONS)) return;
    foldExpression(
      node.args[0],
      (inner) =>
        listNames(inner).some((name) => equation.predictors.includes(name)) && periodicNodes.add(inner),
    );
  });
  const curveForm = foldExpression<Float64Array>(equation.curve, (node, args) => {
    if (node.kind === 'name' && names.includes(node.name)) return createForm(names.indexOf(node.name), 1);
    if (node.kind === 'call' && !isData(node)) return measureCall(node, args);
    const values = evaluate(node);
    return measure(values, periodicNodes.has(node) ? values.toSorted()[values.length >> 1] : 0);
  });
  equate(curveForm, measure(evaluate(equation.left)));

  const columns = Array.from(UNIT, (_, j) => Float64Array.from(conditions, (condition) => condition[j]));
  const solution = solveTriangle(appendRows(new Float64Array((size + 1) ** 2), columns, conditions.length));
  return roles.map((role, index) => ({ ...role, scale: Math.exp(-solution[index]) || 1 }));
}
