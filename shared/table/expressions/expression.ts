/** The syntax tree of the one language of formulas, computed columns, filters and equations. It is R's. */
import { InputError, type Fix } from '../../base/notice';

/** Offsets into the source text. A node that the program made has none. */
export interface Span {
  start: number;
  end: number;
}

/** As in R, an operator is a call: `a + b` calls "+". */
export interface Call {
  kind: 'call';
  name: string;
  args: Expression[];
  /** The name of each argument that has one, as in `df = 4`. */
  argumentNames?: (string | null)[];
  span?: Span;
}

/** TRUE is 1, FALSE is 0 and NA is NaN. `keyword` is how such a constant was written. */
export type Expression =
  | { kind: 'number'; value: number; keyword?: string; span?: Span }
  | { kind: 'text'; value: string; span?: Span }
  | { kind: 'name'; name: string; span?: Span }
  | Call;

export const createNumber = (value: number): Expression => ({ kind: 'number', value });
export const createName = (name: string): Expression => ({ kind: 'name', name });
export const createCall = (name: string, ...args: Expression[]): Call => ({ kind: 'call', name, args });

export const isCall = (
  node: Expression,
  ...names: string[]
): node is Call & { args: [Expression, ...Expression[]] } =>
  node.kind === 'call' && names.includes(node.name);

export const isMissing = (node: Expression): boolean => node.kind === 'number' && Number.isNaN(node.value);

/** Reduces a tree from its leaves. It keeps its own stack, since a long sum is thousands of levels deep. */
export function foldExpression<Result>(
  root: Expression,
  reduce: (node: Expression, args: Result[]) => Result,
  results = new Map<Expression, Result>(),
): Result {
  for (const stack = [root]; stack.length > 0;) {
    const node = stack.at(-1)!;
    const args = node.kind === 'call' ? node.args : [];
    const pending = args.filter((arg) => !results.has(arg));
    if (pending.length > 0) stack.push(...pending.reverse());
    else if (!results.has(stack.pop()!))
      results.set(
        node,
        reduce(
          node,
          args.map((arg) => results.get(arg)!),
        ),
      );
  }
  return results.get(root)!;
}

/** The distinct names, in order of first appearance. */
export function listNames(root: Expression): string[] {
  const names = new Set<string>();
  foldExpression(root, (node) => node.kind === 'name' && names.add(node.name));
  return [...names];
}

/** The tree with each node replaced by `replace`'s result, from the leaves up. */
export const mapExpression = (root: Expression, replace: (node: Expression) => Expression): Expression =>
  foldExpression<Expression>(root, (node, args) => replace(node.kind === 'call' ? { ...node, args } : node));

/** An error whose message starts with its position, and whose notice has the `span` to mark. */
export function createExpressionError(
  code: string,
  message: string,
  span: Span | undefined,
  fixes?: Fix[],
): InputError {
  const error = new InputError(code, span ? `At character ${span.start + 1}: ${message}` : message, fixes);
  error.notice.span = span;
  return error;
}
