import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { evaluationPass, type EvaluationInput } from '../../design/blocks/evaluation-pass';
import { sumOverRows } from '../../design/blocks/row-pass';
import {
  isWeighted,
  createResponseSource,
  createTableSource,
  type RowSource,
} from '../../design/blocks/row-source';
import { packLowerTriangle } from '../../design/blocks/whitening';
import { parseColumnValue } from '../../design/columns';
import { createCaseTable, getVariableColumn } from '../../design/derived-columns';
import { listAllVariables } from '../../design/design-info';
import type { ModelVariable } from '../../formula/term-spec';
import { transformsByName } from '../../formula/transforms';
import type { ModelInfo } from '../../model/model-info';
import type { Column, Table } from '../../table/table';
import type { FittedModel } from '../best-fit';
import { scorePass } from './score-pass';

export interface EvaluationOptions {
  /** Table rows, in memory from `Threads.allocate` if they are many; all of them by default. */
  rows?: Int32Array | null;
  variance?: boolean;
  /** Also reads the response and the weights, as the model codes them. */
  response?: boolean;
}

/** One value per row. An output that was not requested is null. */
export interface Evaluation {
  /** η = θᵀx. NaN for a missing value, an unseen level, or a value that a transform does not accept. */
  linearPredictor: Float64Array;
  /** xᵀ(XᵀWX)⁻¹x. Null too where the model has no standard errors. */
  variance: Float64Array | null;
  response: Float64Array | null;
  /** The row's weight times its trials. Null too where all are 1. */
  weights: Float64Array | null;
}

function createEvaluationInput(
  { recipe, basis }: FittedModel,
  source: RowSource,
  variance: boolean | undefined,
  allocate: (byteLength: number) => ArrayBufferLike,
): EvaluationInput {
  if (recipe.classLevels) {
    const message = `This needs a model with one linear predictor, and the ${recipe.spec.family} model has several.`;
    throw new InputError('several-classes', message);
  }
  const allocateOutput = (isRequested: unknown): Float64Array | null =>
    isRequested ? new Float64Array(allocate(8 * source.rowCount)) : null;
  const whitening = variance && basis.whitening ? packLowerTriangle(basis.whitening) : null;
  return {
    source,
    coefficients: Float64Array.from(basis.coefficients),
    whitening,
    outputs: {
      linearPredictor: allocateOutput(true)!,
      variance: allocateOutput(whitening),
      response: allocateOutput(source.outcome),
      weights: allocateOutput(isWeighted(source)),
    },
  };
}

/** The predicate for a column's valid values. Null where invalid values propagate as NaN without a check. */
function createValueValidator(
  { levels, transform }: ModelVariable,
  column: Column,
): ((value: number) => boolean) | null {
  if (!levels) return transform ? transformsByName[transform].isInDomain : null;
  const known = new Set(levels.map((level) => parseColumnValue(column, level)));
  known.delete(NaN);
  return (value) => known.has(value);
}

/** The variables that the fitted terms use, derived ones too. One that is only in redundant terms plays no part. */
export const listUsedVariables = ({ terms }: ModelInfo): number[] => [
  ...new Set(terms.flatMap(({ factors }) => factors.map(({ variable }) => variable))),
];

function markInvalidRows(
  variable: ModelVariable,
  column: Column,
  rows: Int32Array | null,
  { linearPredictor, variance }: Evaluation,
): void {
  const isValid = createValueValidator(variable, column);
  for (let index = 0; isValid && index < linearPredictor.length; index++) {
    if (isValid(column.values[rows ? rows[index] : index])) continue;
    linearPredictor[index] = NaN;
    if (variance) variance[index] = NaN;
  }
}

/** Evaluates a model on a table that has its columns, by name. A number's column must hold numbers. */
export async function evaluateModel(
  model: FittedModel,
  table: Table,
  context: TaskContext,
  options: EvaluationOptions = {},
): Promise<Evaluation> {
  const { recipe, basis } = model;
  const rows = options.rows ?? null;
  const source = createTableSource(
    recipe,
    basis,
    table,
    rows,
    options.response ? createResponseSource(recipe, table) : null,
  );
  const input = createEvaluationInput(model, source, options.variance, (byteLength) =>
    context.threads.allocate(byteLength),
  );
  if (source.rowCount > 0) await sumOverRows(evaluationPass, input, context, 'Predicting');
  for (const index of listUsedVariables(recipe)) {
    markInvalidRows(
      listAllVariables(recipe)[index],
      getVariableColumn(recipe, table, index),
      rows,
      input.outputs,
    );
    await context.checkpoint('Predicting', null);
  }
  return input.outputs;
}

/** Weighted sums over the rows with valid values. Unlike `evaluateModel`, it stores nothing per row. */
export async function scoreRows(
  { recipe, basis }: FittedModel,
  table: Table,
  rows: Int32Array,
  context: TaskContext,
  threshold = 0.5,
): Promise<{ count: number; weight: number; loss: number; correct: number }> {
  for (const index of listUsedVariables(recipe)) {
    const column = getVariableColumn(recipe, table, index);
    const isValid = createValueValidator(listAllVariables(recipe)[index], column);
    if (!isValid) continue;
    const isAccepted = (row: number): boolean => isValid(column.values[row]);
    if (!rows.every(isAccepted)) rows = rows.filter(isAccepted);
    await context.checkpoint('Scoring the rows', null);
  }
  const input = {
    source: createTableSource(recipe, basis, table, rows),
    spec: recipe.spec,
    threshold,
    coefficients: Float64Array.from(basis.coefficients),
  };
  const [count, weight, loss, correct] =
    rows.length > 0 ? await sumOverRows(scorePass, input, context, 'Scoring the rows') : [0, 0, 0, 0];
  return { count, weight, loss, correct };
}

/** Evaluates a few cases at once: an array for each variable, holding indices into `levels` for a category. */
export function evaluateColumns(
  model: FittedModel,
  values: Float64Array[],
  { variance, rowCount = values[0]?.length ?? 1 }: { variance?: boolean; rowCount?: number } = {},
): Evaluation {
  const { recipe, basis } = model;
  const table = createCaseTable(recipe, values, rowCount);
  const source = createTableSource(recipe, basis, table, null, null);
  const input = createEvaluationInput(model, source, variance, (byteLength) => new ArrayBuffer(byteLength));
  evaluationPass.prepare(input)(0, rowCount);
  for (const index of listUsedVariables(recipe))
    markInvalidRows(
      listAllVariables(recipe)[index],
      getVariableColumn(recipe, table, index),
      null,
      input.outputs,
    );
  return input.outputs;
}
