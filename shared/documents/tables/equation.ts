/** The tables of an equation's parameters as unformatted cells, for the window, export and reports. */
import type { DerivedQuantity } from '../../analysis/equation/derived-quantities';
import type { Interval } from '../../analysis/inference/coefficients';
import { formatConfidenceLevel } from '../../analysis/inference/format-statistics';
import type { ExportedTable } from './formats';

const listEndHeadings = (level?: number): string[] =>
  ['lower', 'upper'].map((end) => `${formatConfidenceLevel(level)} ${end}`);

export const createCorrelationTable = (names: string[], correlations: number[][]): ExportedTable => ({
  header: ['Parameter', ...names],
  rows: correlations.map((row, j) => [names[j], ...row]),
});

export const createProfileTable = (
  names: string[],
  intervals: Interval[],
  level?: number,
): ExportedTable => ({
  header: ['Parameter', ...listEndHeadings(level)],
  rows: intervals.map((interval, j) => [names[j], ...interval]),
});

/** A quantity that cannot be computed has an empty row, and its error as a note. */
export const createQuantityTable = (
  quantities: (DerivedQuantity | { name: string; error: string })[],
  level?: number,
): ExportedTable => ({
  header: ['Quantity', 'Estimate', 'Standard error', ...listEndHeadings(level)],
  rows: quantities.map((quantity) =>
    'error' in quantity
      ? [quantity.name, null, null, null, null]
      : [
          quantity.name,
          quantity.estimate,
          quantity.standardError,
          ...(quantity.confidenceInterval ?? [null, null]),
        ],
  ),
  notes: quantities.flatMap((quantity) => ('error' in quantity ? `${quantity.name}: ${quantity.error}` : [])),
});
