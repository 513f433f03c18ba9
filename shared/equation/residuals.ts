/** The least-squares problem of an equation on a table's rows. */
import type { TaskContext } from '../base/task-context';
import { type RowPass, sumOverRows } from '../design/blocks/row-pass';
import { appendRows, computeColumnNorm, getColumns, getOrder } from '../numeric/triangular-factor';
import { BLOCK_ROW_COUNT, BlockEvaluator } from '../table/expressions/block-evaluator';
import { createCall, createName, type Expression } from '../table/expressions/expression';
import { compileProgram, type Program } from '../table/expressions/program';
import type { Column, Table } from '../table/table';
import { differentiate } from '../table/expressions/differentiate';
import type { Equation } from './equation';
import type { Linearisation, ResidualProblem } from './trust-region';

/** The rows that an equation is fitted to. */
export interface EquationData {
  equation: Equation;
  table: Table;
  /** Null where every row is used. */
  rows: Int32Array | null;
  /** The column of the rows' weights. */
  weights?: string;
  /** The known standard deviation of the left side. */
  sigma?: Expression;
}

/** A program with the columns that it reads. It is plain data. */
export interface BoundProgram {
  program: Program;
  columns: Float64Array[];
}

export function bindExpressions(
  expressions: Expression[],
  { parameters }: Pick<Equation, 'parameters'>,
  columns: Column[],
): BoundProgram {
  const findColumn = (name: string): Column | undefined => columns.find((column) => column.name === name);
  const program = compileProgram(expressions, { findColumn, parameters: parameters.map(({ name }) => name) });
  return { program, columns: program.columnNames.map((name) => findColumn(name)!.values) };
}

export const listDerivatives = ({ curve, parameters }: Equation): Expression[] =>
  parameters.map(({ name }) => differentiate(curve, name));

/** `expression` times the square root of the row's weight. */
export function weightExpression({ weights, sigma }: EquationData, expression: Expression): Expression {
  if (sigma !== undefined) return createCall('/', expression, sigma);
  return weights === undefined
    ? expression
    : createCall('*', expression, createCall('sqrt', createName(weights)));
}

/** The columns of [J r] for the parameters at `indices`, each times √weight. */
function bindResiduals(data: EquationData, indices: number[]): BoundProgram {
  const { equation, table } = data;
  const derivatives = listDerivatives(equation);
  const expressions = [
    ...indices.map((index) => derivatives[index]),
    createCall('-', equation.left, equation.curve),
  ];
  return bindExpressions(
    expressions.map((expression) => weightExpression(data, expression)),
    equation,
    table.columns,
  );
}

export interface ResidualInput extends BoundProgram {
  source: { rowCount: number; termCount: number };
  rows: Int32Array | null;
  theta: Float64Array;
}

/** The triangular factor of the program's outputs. */
export const triangularFactorPass: RowPass<ResidualInput> = {
  name: 'triangular-factor',
  getResultLength: ({ program }) => program.outputs.length ** 2,
  estimateFlops: ({ program }) => 20 * program.steps.length + 8 * program.outputs.length ** 2,
  merge: (total, part) => void appendRows(total, getColumns(part), getOrder(part)),
  prepare(input) {
    const { program, columns, source } = input;
    const evaluator = new BlockEvaluator(program, columns, Math.min(BLOCK_ROW_COUNT, source.rowCount));
    const { capacity } = evaluator;
    const copies = program.outputs.map(() => new Float64Array(capacity));
    return (start, end) => {
      const triangle = new Float64Array(copies.length ** 2);
      evaluator.setParameters(input.theta);
      for (let first = start; first < end; first += capacity) {
        const count = Math.min(capacity, end - first);
        evaluator.evaluate(first, count, input.rows).forEach((values, j) => copies[j].set(values));
        appendRows(triangle, copies, count);
      }
      return triangle;
    };
  },
};

/** Up to this many rows, an evaluation runs at once on this thread. */
export const MAX_DIRECT_ROW_COUNT = 4096;
const DIRECT_FLOPS_PER_CHECKPOINT = 1e7;

/** @param indices the parameters whose derivatives are taken; by default all. With none, only `squares` is computed. */
export function createResidualProblem(
  data: EquationData,
  context: TaskContext,
  indices = data.equation.parameters.map((_, index) => index),
): ResidualProblem {
  const { equation, table, rows } = data;
  const source = { rowCount: rows?.length ?? table.rowCount, termCount: indices.length };
  const input: ResidualInput = { ...bindResiduals(data, indices), source, rows, theta: new Float64Array() };
  const runDirectly = source.rowCount <= MAX_DIRECT_ROW_COUNT && triangularFactorPass.prepare(input);
  const flopCount = (source.rowCount + 50) * triangularFactorPass.estimateFlops(input);
  let flopsSinceCheckpoint = 0;

  async function linearise(theta: Float64Array): Promise<Linearisation> {
    if ((flopsSinceCheckpoint += flopCount) > DIRECT_FLOPS_PER_CHECKPOINT) {
      flopsSinceCheckpoint = 0;
      await context.checkpoint('Fitting the equation', null);
    }
    input.theta = theta;
    const triangle = runDirectly
      ? runDirectly(0, source.rowCount)
      : await sumOverRows(triangularFactorPass, { ...input }, context, 'Fitting the equation');
    const squares = triangle.every(Number.isFinite)
      ? computeColumnNorm(triangle, indices.length) ** 2
      : Infinity;
    return { theta, triangle, squares };
  }
  return {
    lower: Float64Array.from(equation.parameters, ({ lower }) => lower ?? -Infinity),
    upper: Float64Array.from(equation.parameters, ({ upper }) => upper ?? Infinity),
    flopCount,
    linearise,
  };
}
