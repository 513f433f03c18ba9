import { formatQuantity, formatCount, formatNumber } from '../base/format';
import { InputError, type Fix, type Notice } from '../base/notice';
import type { TaskContext } from '../base/task-context';
import type { Column, Table } from '../table/table';
import { sumOverRows } from './blocks/row-pass';
import { createRemovePredictorFix, formatShortList, findTrustedColumn } from './columns';
import type { DesignChange, DesignSpec } from './design-spec';
import { missingValuesPass } from './missing-values-pass';
import { applyFilter } from '../table/included-rows';

export interface RowSelection {
  rowCount: number;
  /** Null where every row is used. */
  rows: Int32Array | null;
  rowsDropped: number;
  rowsExcluded: number;
  notices: Notice<DesignChange>[];
}

const USED = 0;
const OMITTED = 1;

/** Marks the rows still in use whose weight is 0, and counts them. */
function markZeroWeights(rowStates: Uint8Array, weights: Float64Array): number {
  let count = 0;
  for (let row = 0; row < rowStates.length; row++) {
    if (weights[row] !== 0 || rowStates[row] !== USED) continue;
    rowStates[row] = OMITTED;
    count++;
  }
  return count;
}

async function markMissing(
  marks: Uint8Array,
  incompleteColumns: Column[],
  context: TaskContext,
): Promise<number> {
  if (incompleteColumns.length === 0) return 0;
  const source = { rowCount: marks.length, termCount: incompleteColumns.length };
  const input = { source, columns: incompleteColumns.map(({ values }) => values), marks, mark: OMITTED };
  return (await sumOverRows(missingValuesPass, input, context, 'Finding complete rows'))[0];
}

function listUsedRows(rowStates: Uint8Array, rows: Int32Array): Int32Array {
  // Branchless: an omitted row is overwritten by the next.
  for (let row = 0, count = 0; count < rows.length; row++) {
    rows[count] = row;
    count += OMITTED - rowStates[row];
  }
  return rows;
}

function listMissingValueFixes(
  spec: DesignSpec,
  incompleteColumns: Column[],
  remainingRowCount: number,
): Fix<DesignChange>[] {
  const [worst] = incompleteColumns.toSorted((a, b) => b.missingCount - a.missingCount);
  const helps =
    worst?.missingCount > remainingRowCount && spec.predictors.some(({ column }) => column === worst.name);
  return helps ? [createRemovePredictorFix(spec, worst.name)] : [];
}

/**
 * The rows that the model can use. As in R, a row of weight 0 counts for nothing, not even a degree of freedom.
 * @param otherColumns must have a value too.
 */
export async function selectRows(
  table: Table,
  spec: DesignSpec,
  context: TaskContext,
  unfilteredRows?: Int32Array,
  otherColumns: Column[] = [],
): Promise<RowSelection> {
  const candidateRows = applyFilter(table, unfilteredRows);
  const weighting = [spec.weights, spec.trials].flatMap((name) =>
    name === undefined ? [] : findTrustedColumn(table, name),
  );
  const modelled = [...spec.predictors.map(({ column }) => column), spec.response].map((name) =>
    findTrustedColumn(table, name),
  );
  const incompleteColumns = [...modelled, ...otherColumns, ...weighting].filter(
    ({ missingCount }) => missingCount > 0,
  );
  if (table.rowCount === 0) throw new InputError('no-rows', 'There are no rows yet. Add some points to fit.');
  const candidateCount = candidateRows?.length ?? table.rowCount;
  if (candidateCount > 0 && incompleteColumns.length + weighting.length + table.excludedRows.length === 0) {
    const rows = candidateCount < table.rowCount ? candidateRows! : null;
    return { rowCount: candidateCount, rows, rowsDropped: 0, rowsExcluded: 0, notices: [] };
  }

  // Shared memory is garbage-collected slowly, so it is allocated only where other threads may need it.
  const memory =
    incompleteColumns.length > 0 ? context.threads.allocate(table.rowCount) : new ArrayBuffer(table.rowCount);
  const rowStates = new Uint8Array(memory).fill(candidateRows ? OMITTED : USED);
  if (candidateRows)
    for (let index = 0; index < candidateRows.length; index++) rowStates[candidateRows[index]] = USED;
  const excluded = table.excludedRows.filter((row) => rowStates[row] === USED);
  for (const row of excluded) rowStates[row] = OMITTED;
  const missing = await markMissing(rowStates, incompleteColumns, context);
  const zeroWeightCount = (spec.weightsAreSigma ? [] : weighting).reduce(
    (sum, { values }) => sum + markZeroWeights(rowStates, values),
    0,
  );
  const rowCount = candidateCount - excluded.length - missing - zeroWeightCount;

  const causes = {
    missing:
      missing > 0 &&
      `${formatQuantity(missing, 'row')} with a missing value in ${formatShortList(incompleteColumns.map(({ name }) => name)).replace(/ and (?!\d+ more$)/, ' or ')}`,
    weightless:
      zeroWeightCount > 0 &&
      `${formatQuantity(zeroWeightCount, 'row')} where ${weighting.map(({ name }) => name).join(' or ')} is 0`,
  };
  const fixes = listMissingValueFixes(spec, incompleteColumns, rowCount);
  if (rowCount === 0) {
    const filteredCount = (unfilteredRows?.length ?? table.rowCount) - candidateCount;
    const all = [
      filteredCount > 0 &&
        `${formatQuantity(filteredCount, 'row')} left out by the filter ${table.filter!.expression}`,
      excluded.length > 0 && formatQuantity(excluded.length, 'excluded row'),
      causes.missing,
      causes.weightless,
    ];
    throw new InputError(
      'no-rows',
      `No row is left to fit, after ${formatShortList(all.filter((cause) => cause !== false))}.`,
      fixes,
    );
  }
  const dropped = [causes.missing, causes.weightless].filter((cause) => cause !== false);
  const notice: Notice<DesignChange> = {
    code: 'rows-dropped',
    severity: missing > rowCount ? 'warning' : 'info',
    message: `The fit leaves out ${dropped.join(' and ')}, and uses ${formatCount(rowCount)}.`,
    fixes,
  };
  return {
    rowCount,
    rows:
      rowCount === table.rowCount
        ? null
        : rowCount === candidateRows?.length
          ? candidateRows
          : listUsedRows(rowStates, new Int32Array(context.threads.allocate(4 * rowCount))),
    rowsDropped: missing + zeroWeightCount,
    rowsExcluded: excluded.length,
    notices: dropped.length > 0 ? [notice] : [],
  };
}

/** Describes the first of `rows` that fails `isValid`, and their count; null where all pass. A text column fails. */
export function describeInvalidValues(
  { name, values, levels }: Column,
  rows: Int32Array | null,
  isValid: (value: number, row: number) => boolean,
): string | null {
  if (levels) return `${name} holds text`;
  let first = -1;
  let count = 0;
  for (let index = 0, end = (rows ?? values).length; index < end; index++) {
    const row = rows ? rows[index] : index;
    if (!isValid(values[row], row) && count++ === 0) first = row;
  }
  if (count === 0) return null;
  const others = count > 1 ? ` (the first of ${formatQuantity(count, 'such row')})` : '';
  return `${name} is ${formatNumber(values[first], 6)} in row ${formatCount(first + 1)}${others}`;
}
