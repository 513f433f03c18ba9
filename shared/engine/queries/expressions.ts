import { formatCount, formatNumber, formatQuantity } from '../../base/format';
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { formatShortList } from '../../design/columns';
import { changeModel } from '../../model/change-model';
import { createFormulaChange } from '../../model/formula-change';
import type { ModelSpec } from '../../model/model-spec';
import { formatCellText } from '../../table/cells/format-cell-text';
import { evaluateDefinitionInSlices, evaluateFilter } from '../../table/computed/apply-definitions';
import { listReferences } from '../../table/computed/definitions';
import { passesFilter } from '../../table/included-rows';
import { summariseColumn } from '../../table/summarise-column';
import type { Column, Table } from '../../table/table';
import type { DataRequest, ModelRequest } from '../requests';
import { getDesign } from '../results/fit';
import { getTable } from '../results/table';
import type { Session } from '../session';

export interface DefinitionRequest extends DataRequest {
  /** `column` is the computed column that is being redefined. */
  target: { kind: 'filter' } | { kind: 'column'; column?: string };
  expression: string;
}

export interface DefinitionPreview {
  inputNames: string[];
  /** The first rows of the inputs, and then of the result. */
  rows: string[][];
  summary: string;
}

const [PREVIEW_ROW_COUNT, PREVIEW_INPUT_COUNT] = [5, 3];

function formatCell(column: Column, row: number): string {
  const value = column.values[row];
  if (Number.isNaN(value)) return 'missing';
  return column.kind === 'number' ? formatNumber(value, 6) : formatCellText(column, row);
}

async function describeColumn(column: Column, table: Table, context: TaskContext): Promise<string> {
  const { levels, missingCount } = column;
  const { spread, counts } = await summariseColumn(column, table, context);
  const levelCounts = counts.map((count, index) => `${levels?.[index]} (${formatCount(count)})`);
  return [
    spread &&
      `From ${formatNumber(spread.minimum)} to ${formatNumber(spread.maximum)}, with mean ${formatNumber(spread.mean)}.`,
    levels?.length && `Categories: ${formatShortList(levelCounts, 4)}.`,
    missingCount > 0 && `It has no value in ${formatQuantity(missingCount, 'row')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Evaluates a computed column or a filter without adding it. Throws for an invalid one, with the span to mark. */
export async function previewDefinition(
  session: Session,
  { data, target, expression }: DefinitionRequest,
  context: TaskContext,
): Promise<DefinitionPreview> {
  const table = await getTable(session, data, context);
  const names = listReferences(expression);
  const inputs = names
    .flatMap((name) => table.columns.find((column) => column.name === name) ?? [])
    .slice(0, PREVIEW_INPUT_COUNT);
  const createPreview = (formatResult: (row: number) => string, summary: string): DefinitionPreview => ({
    inputNames: inputs.map(({ name }) => name),
    rows: Array.from({ length: Math.min(PREVIEW_ROW_COUNT, table.rowCount) }, (_, row) => [
      ...inputs.map((column) => formatCell(column, row)),
      formatResult(row),
    ]),
    summary,
  });

  if (target.kind === 'filter') {
    const filter = await evaluateFilter(expression, table, context);
    const unknown =
      filter.missingCount > 0
        ? ` It leaves out ${formatQuantity(filter.missingCount, 'row')} where a missing value decides it.`
        : '';
    const summary = `The condition holds in ${formatCount(filter.rows.length)} of ${formatQuantity(table.rowCount, 'row')}.${unknown}`;
    return createPreview((row) => (passesFilter({ filter }, row) ? 'yes' : 'no'), summary);
  }
  const index = table.columns.findIndex(({ name }) => name === target.column);
  const later = index < 0 ? undefined : table.columns.slice(index).find(({ name }) => names.includes(name));
  if (later)
    throw new InputError(
      'unknown-name',
      `${target.column} can use only the columns to its left, and ${later.name} is not one.`,
    );
  const column = await evaluateDefinitionInSlices(
    { name: 'the column', expression },
    table,
    context,
    new Float64Array(table.rowCount),
  );
  return createPreview((row) => formatCell(column, row), await describeColumn(column, table, context));
}

/** The change of the model that `formula` states. Throws unless the model that results can be built. */
export async function checkFormula(
  session: Session,
  { data, model, formula }: ModelRequest & { formula: string },
  context: TaskContext,
): Promise<Partial<ModelSpec>> {
  const change = createFormulaChange(await getTable(session, data, context), model, formula);
  await getDesign(session, { data, model: changeModel(model, change) }, context);
  return change;
}
