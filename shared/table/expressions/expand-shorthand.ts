/** Rewrites the forms that R allows into calls of the row functions, each with its fixed number of arguments. */
import { formatQuantity } from '../../base/format';
import {
  type Call,
  createCall,
  createExpressionError,
  createNumber,
  type Expression,
  isCall,
  isMissing,
  mapExpression,
} from './expression';
import { rowFunctions } from './functions';
import { expandCut } from './expand-cut';

const aliases = new Map(Object.entries({ ln: 'log', arctan: 'atan' }));

/** The functions whose arguments may be named, in this order only. */
const parameterNames = new Map(
  Object.entries({ log: ['x', 'base'], round: ['x', 'digits'], ifelse: ['test', 'yes', 'no'] }),
);
const MAX_RANGE_LENGTH = 1000;

/** The members of `c(…)` or of a range such as `1:3`. */
export function listMembers(set: Expression): Expression[] {
  if (isCall(set, 'c')) return set.args.flatMap(listMembers);
  const [from, to] = isCall(set, ':') ? set.args.map((end) => (end.kind === 'number' ? end.value : NaN)) : [];
  const length = to - from + 1;
  return length > 0 && length <= MAX_RANGE_LENGTH
    ? Array.from({ length }, (_, i) => createNumber(from + i))
    : [set];
}

function checkArgumentNames({ name, args, argumentNames = [] }: Call): void {
  const index = argumentNames.findIndex((given, i) => given && given !== parameterNames.get(name)?.[i]);
  if (index < 0 || !rowFunctions.has(name)) return;
  const message = `${name} has no argument named ${argumentNames[index]} in this position.`;
  throw createExpressionError('expression-arguments', message, args[index].span);
}

/** Unlike a comparison, `%in%` is FALSE for a missing value. */
function expandMembership([value, set]: Expression[]): Expression {
  const members = listMembers(set);
  const isMember = members
    .filter((member) => !isMissing(member))
    .map((member): Expression => ({ ...createCall('==', value, member), span: member.span }))
    .reduce((any, test) => createCall('|', any, test), createNumber(0));
  return createCall(
    'ifelse',
    createCall('is.na', value),
    createNumber(Number(members.some(isMissing))),
    isMember,
  );
}

function expandCall(call: Call): Expression {
  const { name, args } = call;
  const [a, b] = args;
  if (aliases.has(name)) return expandCall({ ...call, name: aliases.get(name)! });
  if (name === 'cut') return expandCut(call);
  checkArgumentNames(call);
  if (name === '%in%') return expandMembership(args);
  if (args.length === 1 && ['+', 'I'].includes(name)) return a;
  if (args.length === 1 && name === 'as.numeric') return { ...call, name: '*', args: [createNumber(1), a] };
  if (args.length === 1 && name === '-') return { ...call, name: '*', args: [createNumber(-1), a] };
  if (args.length === 1 && name === 'round') return { ...call, args: [a, createNumber(0)] };
  if (args.length === 2 && name === 'log')
    return createCall('/', { ...call, args: [a] }, { ...call, args: [b] });
  if (args.length > 2 && ['pmin', 'pmax'].includes(name))
    return args.reduce((left, right) => ({ ...call, args: [left, right] }));
  return call;
}

function checkCall(node: Expression): Expression {
  if (node.kind !== 'call') return node;
  const { name, args, span } = node;
  const arity = rowFunctions.get(name)?.arity;
  if (arity === args.length) return node;
  if (arity !== undefined) {
    const message = `${name} takes ${formatQuantity(arity, 'argument')}, not ${args.length}.`;
    throw createExpressionError('expression-arguments', message, span);
  }
  const message =
    name === '='
      ? '“=” does not compare. Write “==” to test for equality.'
      : /^[~:]$/.test(name)
        ? `“${name}” has a meaning only in a model’s formula.`
        : `there is no function named ${name}.`;
  throw createExpressionError('unknown-function', message, span);
}

export const expandShorthand = (root: Expression): Expression =>
  mapExpression(
    mapExpression(root, (node) => (node.kind === 'call' ? expandCall(node) : node)),
    checkCall,
  );
