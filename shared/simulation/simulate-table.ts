import { formatNumber } from '../base/format';
import { InputError } from '../base/notice';
import type { TaskContext } from '../base/task-context';
import { getFamily } from '../families/registry';
import { BLOCK_ROW_COUNT, BlockEvaluator } from '../table/expressions/block-evaluator';
import type { ColumnSet } from '../table/expressions/compute-column';
import type { Expression } from '../table/expressions/expression';
import { parseExpression } from '../table/expressions/parse-expression';
import { compileProgram } from '../table/expressions/program';
import type { SimulatedPredictor, Simulation } from '../table/generated-data';
import type { Column, Table } from '../table/table';
import { predictorDistributions } from './distributions';
import { portableFunctions } from './portable-functions';
import { RandomStream } from './random-stream';
import { createSimulationError, type ResolvedSimulation, resolveSimulation } from './resolve-simulation';

const SIMULATED_FILE_NAME = 'Simulated data.csv';
const PROGRESS_LABEL = 'Simulating';
/** Values are rounded to this many significant digits of their column's variation. */
const SIGNIFICANT_DIGITS = 5;

function evaluateExpression(expression: Expression, { columns, rowCount }: ColumnSet): Float64Array {
  const findColumn = (name: string): Column | undefined => columns.find((column) => column.name === name);
  const program = compileProgram([expression], { findColumn });
  if (program.outputs[0].isText) throw createSimulationError('The result is text, where a number is needed.');
  const inputs = program.columnNames.map((name) => findColumn(name)!.values);
  const evaluator = new BlockEvaluator(
    program,
    inputs,
    Math.min(rowCount, BLOCK_ROW_COUNT),
    portableFunctions,
  );
  const values = new Float64Array(rowCount);
  for (let start = 0; start < rowCount; start += evaluator.capacity) {
    const count = Math.min(evaluator.capacity, rowCount - start);
    values.set(evaluator.evaluate(start, count)[0].subarray(0, count), start);
  }
  return values;
}

/** The true mean of the response in each row of `predictors`. */
export const computeTrueMeans = (resolved: ResolvedSimulation, predictors: ColumnSet): Float64Array =>
  evaluateExpression(resolved.linearPredictor, predictors).map((eta) => resolved.invertLink(eta));

const getDecimalExponent = (value: number): number => Number(value.toExponential().split('e')[1]);

/** Fills a column from `drawValue`, and rounds it. `noise` is a scale of variation that rounding must preserve. */
async function drawColumn(
  name: string,
  rowCount: number,
  drawValue: (row: number) => number,
  context: TaskContext,
  noise = Infinity,
): Promise<Column> {
  const values = new Float64Array(context.threads.allocate(8 * rowCount));
  let [min, max] = [Infinity, -Infinity];
  for (let row = 0; row < rowCount; row++) {
    if (row % BLOCK_ROW_COUNT === 0) await context.checkpoint(PROGRESS_LABEL, null);
    const value = (values[row] = drawValue(row));
    if (!Number.isFinite(value))
      throw createSimulationError(`${name} is not a finite number in row ${row + 1}.`);
    [min, max] = [Math.min(min, value), Math.max(max, value)];
  }
  const scale = Math.min(max - min, noise);
  const extraDigits =
    scale > 0 ? getDecimalExponent(Math.max(max, -min)) - getDecimalExponent(scale) : Infinity;
  const digits = Math.min(15, SIGNIFICANT_DIGITS + (extraDigits > 0 ? extraDigits : 0));
  for (let row = 0; row < rowCount; row++) {
    if (row % BLOCK_ROW_COUNT === 0) await context.checkpoint(PROGRESS_LABEL, null);
    if (!Number.isInteger(values[row])) values[row] = Number(values[row].toPrecision(digits));
  }
  return { name, kind: 'number', values, missingCount: 0 };
}

function drawPredictor(
  { name, distribution: distributionName, parameters }: SimulatedPredictor,
  earlier: ColumnSet,
  stream: RandomStream,
  context: TaskContext,
): Promise<Column> {
  const distribution = predictorDistributions[distributionName];
  const [a, b = a] = distribution.parameters.map(({ label }, index) => {
    try {
      return evaluateExpression(parseExpression(parameters[index] ?? ''), earlier);
    } catch (error) {
      throw error instanceof InputError
        ? createSimulationError(`${name}, “${label}”. ${error.message}`)
        : error;
    }
  });
  const { rowCount } = earlier;
  function drawValue(row: number): number {
    if (!distribution.isValid(a[row], b[row]))
      throw createSimulationError(`For ${name}, ${distribution.requirement}.`);
    return distribution.draw(stream, a[row], b[row], row / Math.max(1, rowCount - 1));
  }
  return drawColumn(name, rowCount, drawValue, context);
}

/**
 * The predictors and then the response. Each column has its own stream, so a change to one leaves the others as they
 * were. `key` selects another sample for the same seed.
 */
export async function simulateTable(
  simulation: Simulation,
  context: TaskContext,
  key: (string | number)[] = [],
): Promise<Table> {
  const { rowCount, seed, noise } = simulation;
  const resolved = resolveSimulation(simulation);
  const { distribution, response, familySpec } = resolved;
  const columns: Column[] = [];
  for (const [index, predictor] of simulation.predictors.entries())
    columns.push(
      await drawPredictor(predictor, { columns, rowCount }, new RandomStream(seed, index, ...key), context),
    );

  const means = computeTrueMeans(resolved, { columns, rowCount });
  const { meanRange, labels, hasClasses } = getFamily(familySpec);
  const [min, max] = meanRange;
  const stream = new RandomStream(seed, 'response', ...key);
  function drawResponse(row: number): number {
    const mean = means[row];
    // A probability may round to 0 or 1.
    if (hasClasses ? mean >= min && mean <= max : mean > min && mean < max)
      return distribution.draw(stream, mean, noise);
    const position = columns.map(({ name, values }) => `${name} = ${formatNumber(values[row])}`).join(', ');
    const problem = Number.isFinite(mean)
      ? `${formatNumber(mean)}, and must be ${mean <= min ? `above ${min}` : `below ${max}`}`
      : 'not a finite number';
    throw createSimulationError(`At ${position}, the ${labels.mean} of ${response} is ${problem}.`);
  }
  const noiseScale = distribution.noise?.isAdditive ? noise : undefined;
  columns.push(await drawColumn(response, rowCount, drawResponse, context, noiseScale));
  return { name: SIMULATED_FILE_NAME, rowCount, columns, hasHeader: true, excludedRows: [], notices: [] };
}

/** The CSV of a table from `simulateTable`, whose names and numbers need no quotes. */
export async function formatSimulatedCsv(
  { columns, rowCount }: Table,
  context: TaskContext,
): Promise<Uint8Array> {
  const lines = [columns.map(({ name }) => name).join()];
  for (let row = 0; row < rowCount; row++) {
    if (row % BLOCK_ROW_COUNT === 0) await context.checkpoint(PROGRESS_LABEL, row / rowCount);
    lines.push(columns.map(({ values }) => values[row]).join());
  }
  return new TextEncoder().encode(`${lines.join('\n')}\n`);
}
