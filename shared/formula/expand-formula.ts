/** The algebra of R's formulas (Wilkinson and Rogers, 1973): from a right side to its terms, in R's order. */
import { limits } from '../base/limits';
import {
  type Call,
  createExpressionError,
  createName,
  type Expression,
  isCall,
} from '../table/expressions/expression';
import { formatExpression } from '../table/expressions/format-expression';

export interface ExpandedFormula {
  /** Each term's components, in order of their first appearance in the formula. */
  terms: Expression[][];
  intercept: boolean;
  offsets: Expression[];
}

/** A term is a set of components, as a bit mask. */
type TermSet = bigint[];

const OPERATORS = ['+', '-', '*', '/', ':', '^', '%in%'];

/** @param otherColumns what `.` stands for. */
export function expandFormula(right: Expression, otherColumns: string[]): ExpandedFormula {
  const components = new Map<string, { bit: bigint; node: Expression }>();
  const offsets: Expression[] = [];
  let intercept = true;

  function encodeComponent(node: Expression): bigint {
    const key = formatExpression(node);
    if (!components.has(key)) components.set(key, { bit: 1n << BigInt(components.size), node });
    return components.get(key)!.bit;
  }

  function checkSize(terms: TermSet, { span }: Expression): TermSet {
    const distinct = [...new Set(terms)];
    if (distinct.length <= limits.terms) return distinct;
    throw createExpressionError(
      'too-many-terms',
      `this makes more than ${limits.terms} terms, which is the limit.`,
      span,
    );
  }

  const cross = (a: TermSet, b: TermSet): TermSet => a.flatMap((x) => b.map((y) => x | y));
  const merge = (terms: TermSet): bigint => terms.reduce((all, term) => all | term, 0n);

  function applyOperator(node: Call, a: TermSet, isAdded: boolean): TermSet {
    const operand = node.args.at(-1)!;
    if (node.name === '^') {
      if (operand.kind !== 'number' || !Number.isInteger(operand.value) || operand.value < 1)
        throw createExpressionError(
          'formula-syntax',
          'in a formula, ^ takes a whole order of interaction. For a power, write I(x^2).',
          operand.span,
        );
      let terms = a;
      for (let order = 1; order < Math.min(operand.value, a.length); order++)
        terms = checkSize(cross(a, terms), node);
      return terms;
    }
    const b = expand(operand, isAdded !== (node.name === '-'));
    if (node.name === '+') return [...a, ...b];
    if (node.name === '-') return a.filter((term) => !b.includes(term));
    if (node.name === ':') return cross(a, b);
    if (node.name === '*') return [...a, ...b, ...cross(a, b)];
    return node.name === '/' ? [...a, ...cross([merge(a)], b)] : cross(a, [merge(b)]);
  }

  function expandOperand(node: Expression, isAdded: boolean): TermSet {
    if (node.kind === 'name' && node.name === '.')
      return otherColumns.map((name) => encodeComponent(createName(name)));
    if (isCall(node, ...OPERATORS)) return applyOperator(node, [], isAdded);
    if (node.kind === 'number' && (node.value === 0 || node.value === 1))
      intercept = isAdded === (node.value === 1);
    else if (node.kind === 'number' || node.kind === 'text')
      throw createExpressionError(
        'formula-syntax',
        'a term must be a column or a function of one. For arithmetic, write I(…).',
        node.span,
      );
    else if (isCall(node, 'offset') && node.args.length === 1) offsets.push(node.args[0]);
    else return [encodeComponent(node)];
    return [];
  }

  /** Loops along the left operands, so that a long sum needs no deep recursion. */
  function expand(root: Expression, isAdded: boolean): TermSet {
    const chain: Call[] = [];
    let node = root;
    for (; isCall(node, ...OPERATORS) && node.args.length === 2; node = node.args[0]) chain.push(node);
    const first = expandOperand(node, isAdded);
    return chain.reduceRight((terms, call) => checkSize(applyOperator(call, terms, isAdded), call), first);
  }

  const masks = checkSize(expand(right, true), right);
  const terms = masks.map((mask) =>
    [...components.values()].flatMap(({ bit, node }) => (mask & bit ? node : [])),
  );
  return { terms: terms.sort((a, b) => a.length - b.length), intercept, offsets };
}
