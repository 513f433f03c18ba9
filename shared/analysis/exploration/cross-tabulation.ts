import { forEachSlice } from '../../base/for-each-slice';
import type { TaskContext } from '../../base/task-context';
import { computeChiSquaredTail } from '../../numeric/distributions';
import { sumValues } from '../../numeric/vectors';
import type { Grouping } from './grouping';

export interface CrossTabulation {
  rowName: string;
  columnName: string;
  rowLabels: string[];
  columnLabels: string[];
  counts: number[][];
  rowTotals: number[];
  columnTotals: number[];
  /** Of the rows that have both values. */
  total: number;
  /** Pearson's test of independence, as R's `chisq.test`. Null where either column has one level. */
  test: { statistic: number; df: number; pValue: number; isCorrected: boolean; minExpected: number } | null;
}

export async function crossTabulate(
  down: Grouping,
  across: Grouping,
  { rows, rowCount }: { rows: Int32Array | null; rowCount: number },
  context: TaskContext,
): Promise<CrossTabulation> {
  const counts = down.labels.map(() => across.labels.map(() => 0));
  await forEachSlice(rowCount, context, 'Counting the rows', (start, end) => {
    for (let index = start; index < end; index++) {
      const row = rows ? rows[index] : index;
      const i = down.getGroup(row);
      const j = across.getGroup(row);
      if (i >= 0 && j >= 0) counts[i][j]++;
    }
  });
  const rowTotals = counts.map(sumValues);
  const columnTotals = across.labels.map((_, j) => sumValues(counts.map((cells) => cells[j])));
  const total = sumValues(rowTotals);
  const cells = counts
    .flatMap((row, i) =>
      row.map((observed, j) => ({ observed, expected: (rowTotals[i] * columnTotals[j]) / total })),
    )
    .filter(({ expected }) => expected > 0);
  const [rowDf, columnDf] = [rowTotals, columnTotals].map((totals) =>
    Math.max(0, totals.filter(Boolean).length - 1),
  );
  const df = rowDf * columnDf;
  const isCorrected = df === 1;
  const statistic = sumValues(
    cells.map(
      ({ observed, expected }) =>
        Math.max(0, Math.abs(observed - expected) - (isCorrected ? 0.5 : 0)) ** 2 / expected,
    ),
  );
  const minExpected = Math.min(...cells.map(({ expected }) => expected));
  return {
    ...{ rowName: down.name, columnName: across.name, rowLabels: down.labels, columnLabels: across.labels },
    ...{ counts, rowTotals, columnTotals, total },
    test:
      df > 0
        ? { statistic, df, pValue: computeChiSquaredTail(statistic, df), isCorrected, minExpected }
        : null,
  };
}
