/** Names the first row, and the operation, at which an equation has no finite value or slope. */
import { formatCount, formatList, formatNumber } from '../base/format';
import { InputError } from '../base/notice';
import type { TaskContext } from '../base/task-context';
import { BlockEvaluator } from '../table/expressions/block-evaluator';
import { type Expression, foldExpression } from '../table/expressions/expression';
import { formatExpression } from '../table/expressions/format-expression';
import { infixPrecedence } from '../table/expressions/syntax';
import { bindExpressions, type EquationData, listDerivatives } from './residuals';

/** The innermost operation that turns finite arguments into a value that is not. */
function describeOperation(
  { equation, table }: EquationData,
  root: Expression,
  theta: Float64Array,
  row: number,
): string {
  const nodes: Expression[] = [];
  foldExpression(root, (node) => nodes.push(node));
  const { program, columns } = bindExpressions(nodes, equation, table.columns);
  const evaluator = new BlockEvaluator(program, columns, 1);
  evaluator.setParameters(theta);
  const values = new Map(evaluator.evaluate(row, 1).map(([value], index) => [nodes[index], value]));
  const isFinite = (node: Expression): boolean => Number.isFinite(values.get(node));
  let node = root;
  while (node.kind === 'call' && !node.args.every(isFinite)) node = node.args.find((arg) => !isFinite(arg))!;
  if (node.kind !== 'call') return `${formatExpression(node)} is not finite`;
  const args = node.args.map((arg) => formatNumber(values.get(arg), 6));
  const operation = infixPrecedence.has(node.name)
    ? args.map((arg) => (arg.startsWith('−') ? `(${arg})` : arg)).join(` ${node.name} `)
    : `${node.name}(${args.join(', ')})`;
  const isOverflow = !Number.isNaN(values.get(node)) && !node.args.some((arg) => values.get(arg) === 0);
  return `${formatExpression(node).replaceAll('-1 * ', '-')} is ${operation}, which is ${isOverflow ? 'too large to compute' : 'undefined'}`;
}

/** @param lead how the message introduces θ. */
export async function checkDefined(
  data: EquationData,
  theta: Float64Array,
  lead: string,
  context: TaskContext,
): Promise<void> {
  const { equation, table, rows } = data;
  const { left, curve, parameters } = equation;
  const { program, columns } = bindExpressions(
    [left, curve, ...listDerivatives(equation)],
    equation,
    table.columns,
  );
  const evaluator = new BlockEvaluator(program, columns);
  evaluator.setParameters(theta);
  const rowCount = rows?.length ?? table.rowCount;
  for (let start = 0; start < rowCount; start += evaluator.capacity) {
    const count = Math.min(evaluator.capacity, rowCount - start);
    const outputs = evaluator.evaluate(start, count, rows);
    await context.checkpoint('Checking the equation', start / rowCount);
    for (const [output, values] of outputs.entries()) {
      let index = 0;
      while (index < count && values[index] - values[index] === 0) index++;
      if (index === count) continue;
      const row = rows ? rows[start + index] : start + index;
      const cause =
        output < 2
          ? describeOperation(data, output === 0 ? left : curve, theta, row)
          : `its slope along ${parameters[output - 2].name} is not finite`;
      const point = formatList(parameters.map(({ name }, j) => `${name} = ${formatNumber(theta[j], 6)}`));
      const subject = output === 0 ? 'The left side' : `${lead} ${point}, the equation`;
      throw new InputError(
        'equation-undefined',
        `${subject} is undefined in row ${formatCount(row + 1)}: ${cause}.`,
      );
    }
  }
}
