/** Sums over an equation's rows, for the solvers and the landscape. */
import type { TaskContext } from '../base/task-context';
import { sumOverRows, type RowPass } from '../design/blocks/row-pass';
import { dotSlices } from '../numeric/vectors';
import { BLOCK_ROW_COUNT, BlockEvaluator } from '../table/expressions/block-evaluator';
import { createCall, type Expression } from '../table/expressions/expression';
import {
  bindExpressions,
  type BoundProgram,
  type EquationData,
  type ResidualInput,
  weightExpression,
} from './residuals';

/** The products of the first output with each of the others, summed over `rows` from `start` to `end`. */
function sumProducts(
  evaluator: BlockEvaluator,
  rows: Int32Array | null,
  start: number,
  end: number,
): Float64Array {
  const sums = new Float64Array(evaluator.outputs.length - 1);
  for (let first = start; first < end; first += evaluator.capacity) {
    const count = Math.min(evaluator.capacity, end - first);
    const outputs = evaluator.evaluate(first, count, rows);
    for (let k = 0; k < sums.length; k++) sums[k] += dotSlices(outputs[0], 0, outputs[k + 1], 0, count);
  }
  return sums;
}

export const residualSumsPass: RowPass<ResidualInput> = {
  name: 'residual-sums',
  getResultLength: ({ program }) => program.outputs.length - 1,
  estimateFlops: ({ program }) => 30 * program.steps.length,
  merge: (total, part) => part.forEach((sum, k) => (total[k] += sum)),
  prepare({ program, columns, source, rows, theta }) {
    const evaluator = new BlockEvaluator(program, columns, Math.min(BLOCK_ROW_COUNT, source.rowCount));
    evaluator.setParameters(theta);
    return (start, end) => sumProducts(evaluator, rows, start, end);
  },
};

/** For the residual r = y − f, gives Σ w·r² and then Σ w·r·e for each expression e. */
export class ResidualSums {
  readonly stepCount: number;
  private readonly rowCount: number;
  private readonly bound: BoundProgram;
  private readonly evaluator: BlockEvaluator;

  constructor(
    private readonly data: EquationData,
    expressions: Expression[],
  ) {
    const { equation, table, rows } = data;
    const residual = createCall('-', equation.left, equation.curve);
    const weighted = weightExpression(data, weightExpression(data, residual));
    this.bound = bindExpressions([weighted, residual, ...expressions], equation, table.columns);
    const { program, columns } = this.bound;
    this.stepCount = program.steps.length;
    this.rowCount = rows?.length ?? table.rowCount;
    this.evaluator = new BlockEvaluator(program, columns, Math.min(BLOCK_ROW_COUNT, this.rowCount));
  }

  /** Over the table rows `rows`, by default all of the equation's, on this thread. */
  compute(theta: ArrayLike<number>, rows = this.data.rows): Float64Array {
    this.evaluator.setParameters(theta);
    return sumProducts(this.evaluator, rows, 0, rows?.length ?? this.rowCount);
  }

  /** The same over all the rows, with checkpoints and threads. */
  computeInSlices(theta: Float64Array, context: TaskContext): Promise<Float64Array> {
    const source = { rowCount: this.rowCount, termCount: theta.length };
    const input = { ...this.bound, source, rows: this.data.rows, theta };
    return sumOverRows(residualSumsPass, input, context, 'Evaluating the equation');
  }
}
