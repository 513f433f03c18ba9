/** The arguments of a basis after its variable, which are lists of numbers such as `c(25, 40)` or `quantile(x, 0.5)`. */
import { limits } from '../../base/limits';
import { computeQuantile, freezeAggregates, listPresentValues } from '../../table/expressions/aggregates';
import { type ColumnSet, computeColumn } from '../../table/expressions/compute-column';
import {
  type Call,
  createCall,
  type Expression,
  isCall,
  listNames,
} from '../../table/expressions/expression';
import { formatExpression } from '../../table/expressions/format-expression';
import { constants } from '../../table/expressions/functions';
import { type BasisArguments, BasisError, type BasisKind } from './basis-kind';

const LITERALS = new Map(Object.entries({ T: 1, F: 0, Inf: Infinity, '-Inf': -Infinity }));
const QUARTILES = [0, 0.25, 0.5, 0.75, 1];

/** Matches a call's arguments to `parameters`, by name and then by position. */
export function matchArguments(
  { name: callee, args, argumentNames = [] }: Call,
  parameters: string[],
): Partial<Record<string, Expression>> {
  const unnamed = parameters.filter((name) => !argumentNames.includes(name));
  const entries = args.map((node, index) => {
    const name = argumentNames[index] ?? unnamed.shift();
    if (name && parameters.includes(name)) return [name, node];
    throw new BasisError(`the arguments of ${callee} are ${parameters.join(', ')}`);
  });
  return Object.fromEntries(entries);
}

function createSequence(from: number, to: number, step: number): number[] {
  const length = Math.floor((to - from) / step + 1e-10) + 1;
  if (length < 1 || length > limits.terms)
    throw new BasisError(`a sequence must have from 1 to ${limits.terms} numbers`);
  return Array.from({ length }, (_, index) => (step > 0 ? Math.min : Math.max)(to, from + index * step));
}

/** Quantiles and other aggregates are over `rows`. */
function evaluateList(node: Expression, table: ColumnSet, rows: Int32Array | null): number[] {
  const evaluate = (part: Expression): number[] => evaluateList(part, table, rows);
  const evaluateNumber = (part?: Expression): number | undefined => part && evaluate(part)[0];
  if (isCall(node, 'c')) return node.args.flatMap(evaluate);
  if (isCall(node, 'range')) return ['min', 'max'].flatMap((name) => evaluate({ ...node, name }));
  if (isCall(node, ':', 'seq')) {
    const args = matchArguments(node, ['from', 'to', 'by', 'length.out']);
    const [from = 1, to = 1, by, count] = [args.from, args.to, args.by, args['length.out']].map(
      evaluateNumber,
    );
    if (from === to) return [from];
    return createSequence(from, to, by ?? (count ? (to - from) / (count - 1) : Math.sign(to - from)));
  }
  if (isCall(node, 'quantile')) {
    const { x = node, probs } = matchArguments(node, ['x', 'probs', 'na.rm']);
    const column = computeColumn(
      '',
      freezeAggregates(createCall('*', x, { kind: 'number', value: 1 }), table, rows),
      table,
    );
    const sorted = listPresentValues(column.values, rows).sort();
    return (probs ? evaluate(probs) : QUARTILES).map(
      (probability) => computeQuantile(sorted, probability) ?? NaN,
    );
  }
  const text = formatExpression(node);
  if (LITERALS.has(text)) return [LITERALS.get(text)!];
  const frozen = freezeAggregates(node, table, rows);
  const column = listNames(frozen).every((name) => constants.has(name))
    ? computeColumn('', frozen, { rowCount: 1, columns: [] })
    : null;
  if (!column || column.levels) throw new BasisError(`${text} stands where a fixed number should be`);
  return [column.values[0]];
}

export interface BasisCall {
  /** The expression that the basis is a function of. */
  argument: Expression;
  args: BasisArguments;
  /** The names of a category's levels. */
  labels?: string[];
}

export function readBasisCall(
  call: Call,
  kind: BasisKind,
  table: ColumnSet,
  rows: Int32Array | null,
): BasisCall {
  const { x: argument, labels, ...rest } = matchArguments(call, ['x', ...kind.parameters]);
  if (!argument) throw new BasisError(`${call.name} needs a variable`);
  const args = Object.entries(rest).map(([name, node]) => [name, evaluateList(node!, table, rows)]);
  return {
    argument,
    args: Object.fromEntries(args),
    labels:
      labels &&
      (isCall(labels, 'c') ? labels.args : [labels]).map((node) =>
        node.kind === 'text' ? node.value : formatExpression(node),
      ),
  };
}
