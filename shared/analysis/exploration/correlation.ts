/** Correlations over the rows that have both values, as R's `cor(use = "pairwise.complete.obs")`. */
import type { TaskContext } from '../../base/task-context';
import { sortIndices } from '../diagnostics/sort-indices';

export interface Correlation {
  /** Null where either column is constant in those rows. */
  value: number | null;
  rowCount: number;
}

function correlateValues(xs: Float64Array, ys: Float64Array): Correlation {
  const first = xs.findIndex((x, i) => !Number.isNaN(x + ys[i]));
  // Measured from the first pair, a constant column is exactly 0.
  const xOrigin = +xs[first];
  const yOrigin = +ys[first];
  // Sums that start from a destructured array would be boxed in every iteration.
  let rowCount = 0;
  let xMean = 0;
  let yMean = 0;
  for (let i = 0; i < xs.length; i++) {
    if (Number.isNaN(xs[i] + ys[i])) continue;
    rowCount++;
    xMean += xs[i] - xOrigin;
    yMean += ys[i] - yOrigin;
  }
  xMean /= rowCount;
  yMean /= rowCount;
  let xx = 0;
  let xy = 0;
  let yy = 0;
  for (let i = 0; i < xs.length; i++) {
    const x = xs[i] - xOrigin - xMean;
    const y = ys[i] - yOrigin - yMean;
    if (Number.isNaN(x + y)) continue;
    xx += x * x;
    xy += x * y;
    yy += y * y;
  }
  const value = xy / (Math.sqrt(xx) * Math.sqrt(yy));
  return { value: Number.isFinite(value) ? Math.max(-1, Math.min(1, value)) : null, rowCount };
}

/** A column's distinct values, ascending. */
interface TieGroups {
  /** By row; −1 where the value is missing. */
  groups: Int32Array;
  sizes: Int32Array;
  missingRows: number[];
}

function groupTies(values: Float64Array, order: Int32Array): TieGroups {
  // Each random access has a loop of its own, so that its cache misses overlap.
  const sorted = new Float64Array(order.length);
  for (let position = 0; position < order.length; position++) sorted[position] = values[order[position]];
  const sizes = new Int32Array(order.length);
  const missingRows: number[] = [];
  let group = -1;
  let previous = NaN;
  for (let position = 0; position < order.length; position++) {
    const value = sorted[position];
    if (Number.isNaN(value)) {
      missingRows.push(order[position]);
      sorted[position] = -1;
      continue;
    }
    group += Number(value !== previous);
    previous = value;
    sorted[position] = group;
    sizes[group]++;
  }
  const groups = new Int32Array(order.length);
  for (let position = 0; position < order.length; position++) groups[order[position]] = sorted[position];
  return { groups, sizes: sizes.subarray(0, group + 1), missingRows };
}

/** Ranks among the rows other than `omittedRows`, whose own ranks mean nothing. Ties share their mean rank. */
function computeRanks({ groups, sizes }: TieGroups, omittedRows: number[]): Float64Array {
  // Each group's size, and then twice its mean rank.
  const table = sizes.slice();
  for (const row of omittedRows) if (groups[row] >= 0) table[groups[row]]--;
  for (let group = 0, start = 0; group < table.length; group++) {
    const end = start + table[group];
    table[group] = start + end + 1;
    start = end;
  }
  const ranks = new Float64Array(groups.length);
  for (let row = 0; row < ranks.length; row++) ranks[row] = groups[row] < 0 ? NaN : table[groups[row]] / 2;
  return ranks;
}

/** The symmetric matrix, by row. */
export async function computeCorrelations(
  columns: Float64Array[],
  method: 'pearson' | 'spearman',
  context: TaskContext,
): Promise<Correlation[][]> {
  const rankings: (TieGroups & { ranks: Float64Array })[] = [];
  for (const values of method === 'spearman' ? columns : []) {
    const ties = groupTies(values, await sortIndices(values, context));
    rankings.push({ ...ties, ranks: computeRanks(ties, []) });
  }
  function getValues(own: number, other: number): Float64Array {
    if (method === 'pearson') return columns[own];
    const { missingRows } = rankings[other];
    return own === other || missingRows.length === 0
      ? rankings[own].ranks
      : computeRanks(rankings[own], missingRows);
  }
  const matrix = columns.map((): Correlation[] => []);
  for (let i = 0; i < columns.length; i++) {
    for (let j = 0; j <= i; j++) {
      matrix[i][j] = matrix[j][i] = correlateValues(getValues(i, j), getValues(j, i));
      await context.checkpoint('Correlating the columns', (i / columns.length) ** 2);
    }
  }
  return matrix;
}

/** "0.87", "−0.05". One near 1 gets up to four decimals. */
export function formatCorrelation(value: number | null): string {
  if (value === null) return '–';
  const magnitude = Math.abs(value);
  const digitCount =
    [2, 3, 4].find((digits) => Number(magnitude.toFixed(digits)) < 1) ?? (magnitude > 1 - 1e-12 ? 0 : 4);
  const text = magnitude.toFixed(digitCount);
  return value < 0 && Number(text) > 0 ? `−${text}` : text;
}
