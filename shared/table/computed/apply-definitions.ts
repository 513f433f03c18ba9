/** The last stages of a table: its computed columns, from left to right, and then its filter. */
import { limits } from '../../base/limits';
import { InputError, type Notice } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { freezeAggregates } from '../expressions/aggregates';
import {
  allocateBuffer,
  allocateValues,
  computeColumn,
  computeColumnInSlices,
} from '../expressions/compute-column';
import { createCall, createExpressionError, type Expression, listNames } from '../expressions/expression';
import { formatExpression } from '../expressions/format-expression';
import { parseExpression } from '../expressions/parse-expression';
import { applyFilter, listIncludedRows } from '../included-rows';
import { recodeColumn } from '../levels/recode';
import type { Column, RowFilter, Table } from '../table';
import { type ColumnDefinition, type Definitions, listReferences } from './definitions';

/** Throws for an invalid expression, with its position. Aggregates are over the rows that are not excluded. */
function freezeDefinition(
  expression: string,
  table: Table,
): { frozen: Expression } & Pick<Column, 'definition' | 'problem'> {
  const root = parseExpression(expression);
  const frozen = freezeAggregates(root, table, () => listIncludedRows({ ...table, filter: undefined }));
  const names = listNames(root);
  return {
    frozen,
    definition: { expression, frozenExpression: formatExpression(frozen) },
    problem: table.columns.find((column) => column.problem && names.includes(column.name))?.problem,
  };
}

export function evaluateDefinition(
  { name, expression }: ColumnDefinition,
  table: Table,
  values?: Float64Array,
): Column {
  const { frozen, ...metadata } = freezeDefinition(expression, table);
  return { ...computeColumn(name, frozen, table, values), ...metadata };
}

/** `evaluateDefinition` with checkpoints. */
export async function evaluateDefinitionInSlices(
  { name, expression }: ColumnDefinition,
  table: Table,
  context: TaskContext,
  values?: Float64Array,
): Promise<Column> {
  const { frozen, ...metadata } = freezeDefinition(expression, table);
  return { ...(await computeColumnInSlices(name, frozen, table, context, values)), ...metadata };
}

/** As in R's `subset`, a row where the condition is missing is left out. Throws for an invalid condition. */
export async function evaluateFilter(
  expression: string,
  table: Table,
  context: TaskContext,
): Promise<RowFilter & { missingCount: number }> {
  const column = await evaluateDefinitionInSlices(
    { name: '', expression },
    table,
    context,
    new Float64Array(table.rowCount),
  );
  const { values, levels, missingCount, problem, definition } = column;
  // A column of TRUE and FALSE is text.
  const trueValue = levels ? levels.findIndex((level) => /^true$/i.test(level)) : 1;
  let isCondition = levels?.every((level) => /^(true|false)$/i.test(level)) ?? true;
  let count = 0;
  for (let row = 0; row < values.length; row++) {
    count += +(values[row] === trueValue);
    if (Math.abs(values[row] * (values[row] - 1)) > 0) isCondition = false;
  }
  if (!isCondition) {
    const message = 'a filter needs a condition that is true or false in each row, such as age >= 18.';
    throw createExpressionError('expression-type', message, { start: 0, end: expression.length });
  }
  const rows = new Int32Array(allocateBuffer(table, 4 * count));
  // Branchless: a row that fails is overwritten by the next.
  for (let row = 0, index = 0; index < count; row++) {
    rows[index] = row;
    index += +(values[row] === trueValue);
  }
  return { ...definition!, rows, missingCount, problem };
}

function describeFailure(subject: string, error: unknown): Notice<never> {
  if (!(error instanceof InputError)) throw error;
  return { code: error.notice.code, severity: 'error', message: `${subject} ${error.message}` };
}

async function tryFilter(
  expression: string,
  table: Table,
  subject: string,
  context: TaskContext,
): Promise<RowFilter & { missingCount?: number }> {
  try {
    return await evaluateFilter(expression, table, context);
  } catch (error) {
    const problem = describeFailure(`${subject} cannot be applied.`, error);
    return { expression, frozenExpression: 'NA', rows: new Int32Array(), problem };
  }
}

/** Narrows the filter to the training rows, which include those where `expression` is missing. */
async function holdOutRows(table: Table, expression: string, context: TaskContext): Promise<Table> {
  const { filter } = table;
  const subject = 'The test set’s condition';
  const test = await tryFilter(expression, table, subject, context);
  const failed = [filter, test].find((condition) => condition?.problem);
  if (failed) return { ...table, filter: failed, testSet: { expression, rows: new Int32Array(), filter } };
  const root = parseExpression(expression);
  const negation = createCall('!', root);
  const isTraining = test.missingCount ? createCall('|', createCall('is.na', root), negation) : negation;
  const combined = filter ? createCall('&', parseExpression(filter.expression), isTraining) : isTraining;
  return {
    ...table,
    filter: await tryFilter(formatExpression(combined), table, subject, context),
    testSet: { expression, rows: applyFilter(table, test.rows)!, filter },
  };
}

interface CacheEntry {
  key: string;
  inputs: Float64Array[];
  column: Column;
}

/** By the table as it was read, the columns last computed for it, so that an edit recomputes only what it affects. */
const cache = new WeakMap<Table, CacheEntry[]>();

async function computeEntry(
  definition: ColumnDefinition,
  table: Table,
  previousEntries: CacheEntry[],
  context: TaskContext,
): Promise<CacheEntry> {
  const names = listReferences(definition.expression);
  const columns = table.columns.filter(({ name }) => names.includes(name));
  const key = JSON.stringify([definition, columns.map(({ name }) => name), table.excludedRows]);
  const inputs = columns.map(({ values }) => values);
  const cached = previousEntries.find(
    (entry) => entry.key === key && entry.inputs.every((values, index) => values === inputs[index]),
  );
  if (cached && inputs.length > 0) return cached;
  let column = await evaluateDefinitionInSlices(definition, table, context);
  const { values } = column;
  for (const levels of definition.recodings ?? [])
    column = recodeColumn(column, levels, limits.levels, () => values) ?? column;
  return { key, inputs, column };
}

/** A definition that fails keeps its position and gets a `problem`, which stops only the models that depend on it. */
export async function applyDefinitions(
  table: Table,
  { columns, filter, testCondition }: Definitions,
  original: Table,
  context: TaskContext,
): Promise<Table> {
  if (columns.length === 0 && (filter ?? testCondition) === undefined) return table;
  const result = { ...table, columns: [...table.columns], notices: [...table.notices] };
  const [previousEntries, entries]: CacheEntry[][] = [cache.get(original) ?? [], []];
  for (const { name, expression, recodings } of columns) {
    try {
      entries.push(await computeEntry({ name, expression, recodings }, result, previousEntries, context));
      result.columns.push(entries.at(-1)!.column);
    } catch (error) {
      const problem = describeFailure(`The column ${name} cannot be computed.`, error);
      const definition = { expression, frozenExpression: 'NA' };
      const values = allocateValues(table).fill(NaN);
      result.columns.push({ name, kind: 'number', values, missingCount: values.length, definition, problem });
      result.notices.push({ ...problem, severity: 'warning' });
    }
  }
  // A cancelled edit leaves the previous entries for the next one.
  cache.set(original, entries);
  const filtered = {
    ...result,
    filter: filter === undefined ? undefined : await tryFilter(filter, result, 'The row filter', context),
  };
  return testCondition === undefined ? filtered : holdOutRows(filtered, testCondition, context);
}
