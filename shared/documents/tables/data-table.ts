/** The open table as CSV, with the best fit's values for each row. */
import { diagnoseRows } from '../../analysis/diagnostics/row-diagnostics';
import type { TaskContext } from '../../base/task-context';
import type { BestFit } from '../../estimators/best-fit';
import { evaluateModel } from '../../estimators/fitted-model/evaluate';
import { evaluateClasses } from '../../estimators/fitted-model/evaluate-classes';
import type { Design } from '../../model/design';
import { getUserFilter, passesFilter } from '../../table/included-rows';
import { findUnusedName } from '../../table/names';
import type { Column, Table } from '../../table/table';
import { createValueReader } from '../predictions/copied-cells';
import { printRows } from '../predictions/row-printer';
import { formatCsvLine } from './csv';

/** One value for each row of the design. */
type FitColumn = Pick<Column, 'name' | 'values' | 'levels'>;

const CELLS_PER_BATCH = 1 << 16;

async function listClassColumns(
  { table, rows }: Design,
  fit: BestFit,
  context: TaskContext,
): Promise<FitColumn[]> {
  const predictions = await evaluateClasses(fit, table, context, rows);
  const levels = fit.recipe.classLevels!;
  const classes = Float64Array.from({ length: predictions.rowCount }, (_, index) =>
    predictions.getClassIndex(index),
  );
  return [
    { name: 'fitted_class', levels, values: classes.map((index) => (index < 0 ? NaN : index)) },
    ...predictions
      .listProbabilityColumns()
      .map((values, index) => ({ name: `probability_${levels[index]}`, values })),
  ];
}

/** As R's `fitted`, `residuals(type = "response")`, `rstandard`, `hatvalues` and `cooks.distance`. */
async function listFitColumns(design: Design, fit: BestFit, context: TaskContext): Promise<FitColumn[]> {
  if (fit.recipe.classLevels) return listClassColumns(design, fit, context);
  const { rows, fitted, standardised, influence } = await diagnoseRows(design, fit, context);
  const { response } = await evaluateModel(fit, design.table, context, { rows, response: true });
  return Object.entries({
    fitted,
    residual: fitted.map((value, index) => response![index] - value),
    standardised_residual: standardised,
    leverage: influence?.leverage,
    cooks_distance: influence?.cooksDistance,
  }).flatMap(([name, values]) => (values ? { name, values } : []));
}

/** Says why a row that is not in the fit was left out. */
function createOmissionDescriber({ table, recipe: { spec } }: Design): (row: number) => string {
  const excludedRows = new Set(table.excludedRows);
  const weights = table.columns.filter(({ name }) => name === spec.weights || name === spec.trials);
  return (row) => {
    if (excludedRows.has(row)) return 'excluded';
    if (!passesFilter({ filter: getUserFilter(table) }, row)) return 'filtered out';
    if (!passesFilter(table, row)) return 'test set';
    return weights.some(({ values }) => values[row] === 0) ? 'zero weight' : 'missing value';
  };
}

/**
 * Yields every row, in the file's order and with its edits and labels. With `fitted`, a row that is not in the fit has
 * empty fitted values, as under R's `na.exclude`, and its `status` gives the reason.
 */
export async function* writeDataTable(
  table: Table,
  fitted: { design: Design; fit: BestFit } | undefined,
  context: TaskContext,
): AsyncGenerator<Uint8Array> {
  const fitColumns = fitted ? await listFitColumns(fitted.design, fitted.fit, context) : [];
  const names = table.columns.map(({ name }) => name);
  for (const name of fitted ? [...fitColumns.map((column) => column.name), 'status'] : [])
    names.push(findUnusedName(name, names));
  yield new TextEncoder().encode(formatCsvLine(names));

  const readers = table.columns.map(createValueReader);
  const describeOmission = fitted && createOmissionDescriber(fitted.design);
  const usedRows = fitted?.design.rows;
  const batchSize = Math.ceil(CELLS_PER_BATCH / names.length);
  for (let [start, nextIndex] = [0, 0]; start < table.rowCount; start += batchSize) {
    const rowCount = Math.min(batchSize, table.rowCount - start);
    /** By row of the batch, its index in the design, or −1. */
    const indices = new Float64Array(rowCount).map((_, offset) =>
      !usedRows || usedRows[nextIndex] === start + offset ? nextIndex++ : -1,
    );
    const columns = readers.map((readCells) => readCells(start, rowCount));
    for (const column of fitColumns) {
      const values = indices.map((index) => (index < 0 ? NaN : column.values[index]));
      columns.push(createValueReader({ ...column, kind: 'number', missingCount: 0, values })(0, rowCount));
    }
    if (describeOmission)
      columns.push(
        Array.from(indices, (index, offset) => (index < 0 ? describeOmission(start + offset) : 'used')),
      );
    const fields = columns.map((cells, index) => ({ cells, after: index < columns.length - 1 ? ',' : '\n' }));
    yield await context.threads.run(0, printRows, { fields, rowCount });
    await context.checkpoint('Writing the table', start / table.rowCount);
  }
}
