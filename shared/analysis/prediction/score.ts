import { formatQuantity, formatCount, formatNumber, formatList } from '../../base/format';
import type { Notice } from '../../base/notice';
import { forEachSlice } from '../../base/for-each-slice';
import type { TaskContext } from '../../base/task-context';
import { matchColumn, parseColumnValue } from '../../design/columns';
import type { ModelInfo } from '../../model/model-info';
import { transformsByName } from '../../formula/transforms';
import { getFamily } from '../../families/registry';
import { getPenalty } from '../../penalties/registry';
import { formatCellText } from '../../table/cells/format-cell-text';
import { quoteExcerpt } from '../../table/notices/message-parts';
import type { Column, Table } from '../../table/table';
import { formatPercentage } from '../inference/format-statistics';
import type { Measure } from '../inference/measures';
import { getResponseName } from '../inference/describe-response';
import { getErrorMeasure, ScoreAccumulator } from '../validation/model-scorer';
import type { PortableModel } from './portable-model';
import type { Predictions } from './predict-table';
import { ignoreInputError } from '../../base/ignore-input-error';
import { addStoredColumns } from '../../table/computed/stored-columns';
import { passesFilter } from '../../table/included-rows';
import { findMeasuredResponse } from '../../design/response-errors';

/** Returns a predicate for whether a row's response is in the model's domain. An unseen class is not. */
function createResponseCheck(
  { spec, classes, classLevels, responseKind }: ModelInfo,
  response: Column,
  trials?: Column,
): (row: number) => boolean {
  const { values } = response;
  if (responseKind === 'binary' || classLevels) {
    const classCodes = (classLevels ?? classes!).map((label) => parseColumnValue(response, label));
    return (row) => classCodes.some((code) => code === values[row]);
  }
  const [min, max] = getFamily(spec).meanRange;
  const transform = spec.responseTransform && transformsByName[spec.responseTransform];
  return (row) => {
    const value = trials ? values[row] / trials.values[row] : values[row];
    return value >= min && value <= max && (!transform || transform.isInDomain(value));
  };
}

function listScoreMeasures(
  { recipe: { spec, classLevels }, threshold = 0.5 }: PortableModel,
  accumulator: ScoreAccumulator,
  rows: string,
): Measure[] {
  const cost = {
    label: 'Cost J',
    number: accumulator.cost,
    value: formatNumber(accumulator.cost, 7),
    meaning: `On ${rows}${getPenalty(spec) ? ', without the penalty' : ''}.`,
  };
  const measure = getErrorMeasure(spec);
  if (!measure) return [cost];
  const number = measure.compute(accumulator);
  const [value, meaning] = measure.isFraction
    ? [
        formatPercentage(number),
        classLevels
          ? 'Each row is given its most probable class.'
          : `At a threshold of ${formatNumber(threshold)}.`,
      ]
    : [formatNumber(number), `The typical miss in ${getResponseName(spec)}.`];
  return [cost, { label: measure.label, number, value, meaning }];
}

/** Without the columns that they read, the cases have no response to score. */
async function addComputedRoles({ training }: PortableModel, cases: Table): Promise<Table> {
  const addColumns = async (): Promise<Table> =>
    addStoredColumns(cases, training.computedRoles?.columns ?? [], matchColumn);
  return (await ignoreInputError(addColumns())) ?? cases;
}

export interface FileScore {
  measures: Measure[];
  /** Says which predicted rows are not scored, and why. */
  notices: Notice<never>[];
}

/** The rows that have a prediction and a valid response, in a table with the model's columns under their own names. */
export interface ScoredRows {
  table: Table;
  rows: Int32Array;
  notices: Notice<never>[];
}

/**
 * Null where the table has no response column.
 * @param readNumbers re-reads the table's columns at these indices as numbers, with any text as a missing value.
 */
export async function selectScoredRows(
  { model, table: cases, inputs, isUnusable }: Predictions,
  readNumbers: (indices: number[]) => Promise<Column[]>,
  context: TaskContext,
): Promise<ScoredRows | null> {
  const { spec, variables } = model.recipe;
  const table = await addComputedRoles(model, cases);
  const names = [spec.response, spec.weights, spec.trials];
  const rawColumns = names.map((name) => (name === undefined ? undefined : matchColumn(table, name)));
  if (!rawColumns[0] || (spec.trials !== undefined && !rawColumns[2])) return null;
  const isLabelled = model.recipe.responseKind === 'binary' || model.recipe.classLevels !== undefined;
  const textColumns = rawColumns.filter((column, index) => column?.levels && (index > 0 || !isLabelled));
  const indices = textColumns.map((column) => table.columns.indexOf(column!));
  const numeric = indices.length > 0 ? await readNumbers(indices) : [];
  const [response, weights, trials] = rawColumns.map(
    (column, index) => column && { ...(numeric[textColumns.indexOf(column)] ?? column), name: names[index]! },
  );

  const hasResponse = createResponseCheck(model.recipe, response!, trials);
  const excluded = new Set(table.excludedRows);
  const rows = new Int32Array(context.threads.allocate(4 * table.rowCount));
  let [count, invalidCount, firstInvalidRow] = [0, 0, 0];
  await forEachSlice(table.rowCount, context, 'Scoring the rows', (start, end) => {
    for (let row = start; row < end; row++) {
      if (isUnusable(row) || excluded.has(row) || !passesFilter(table, row) || weights?.values[row] === 0)
        continue;
      if (hasResponse(row) && (!weights || weights.values[row] > 0)) rows[count++] = row;
      else if (invalidCount++ === 0) firstInvalidRow = row;
    }
  });
  const cells = rawColumns.flatMap((column) => {
    const text = column && formatCellText(column, firstInvalidRow);
    return column ? `${column.name} is ${text ? quoteExcerpt(text) : 'missing'}` : [];
  });
  const message = `${formatQuantity(invalidCount, 'row is', 'rows are')} not scored. In row ${formatCount(firstInvalidRow + 1)}, ${formatList(cells)}.`;
  const hasNoResponse = rawColumns[0].missingCount === table.rowCount;
  const notices: Notice<never>[] =
    invalidCount === 0 || hasNoResponse ? [] : [{ code: 'rows-not-scored', severity: 'warning', message }];

  const createUnitWeights = (name: string): Column => {
    const values = new Float64Array(context.threads.allocate(8 * table.rowCount)).fill(1);
    return { name, kind: 'number', values, missingCount: 0 };
  };
  const predictors = inputs.map((column, index) => ({ ...column, name: variables[index].column }));
  const rowWeights = weights ?? (spec.weights === undefined ? undefined : createUnitWeights(spec.weights));
  const measured = spec.weightsAreSigma && spec.expressionRoles ? findMeasuredResponse(spec) : undefined;
  const columns = [
    ...predictors,
    response,
    rowWeights,
    trials,
    measured && matchColumn(table, measured.column),
  ].filter((column) => !!column);
  return { table: { ...table, columns }, rows: rows.subarray(0, count), notices };
}

export async function scorePredictions(
  model: PortableModel,
  scored: ScoredRows | null,
  context: TaskContext,
): Promise<FileScore> {
  if (!scored) return { measures: [], notices: [] };
  const { table, rows, notices } = scored;
  const accumulator = new ScoreAccumulator(model.threshold);
  await accumulator.addRows(model, table, rows, context);
  if (!Number.isFinite(accumulator.cost)) return { measures: [], notices };
  const scoredCount = rows.length - accumulator.unscoredCount;
  const prefix = scoredCount === table.rowCount ? '' : `${formatCount(scoredCount)} of `;
  return {
    measures: listScoreMeasures(
      model,
      accumulator,
      `${prefix}these ${formatQuantity(table.rowCount, 'row')}`,
    ),
    notices,
  };
}
