/** The tables of the Statistics view as unformatted cells, for export and reports. */

import type { ConfusionMatrix } from '../../analysis/diagnostics/classification';
import type { InflationFactor } from '../../analysis/diagnostics/inflation-factor';
import type { InfluentialRow } from '../../analysis/diagnostics/row-diagnostics';
import type { Inference } from '../../analysis/inference/inference';
import type { PredictionBreakdown } from '../../analysis/prediction/breakdown';
import type { ValidationScore } from '../../analysis/validation/validate';
import type { ExportedTable } from './formats';

/** Removes the columns in which every cell is null. */
function removeEmptyColumns({ header, rows }: ExportedTable): ExportedTable {
  const isFilled = (_: unknown, column: number): boolean => rows.some((row) => row[column] !== null);
  return { header: header.filter(isFilled), rows: rows.map((row) => row.filter(isFilled)) };
}

export const createMeasureTable = ({ measures }: Inference): ExportedTable => ({
  header: ['Statistic', 'Value'],
  rows: measures.map(({ label, number }) => [label, number]),
});

export const createNotableRowTable = (rows: InfluentialRow[]): ExportedTable =>
  removeEmptyColumns({
    header: ['Row', 'Residual', 'Leverage', 'Cook’s distance'],
    rows: rows.map(({ row, residual, leverage, cooksDistance }) => [
      row + 1,
      residual,
      leverage,
      cooksDistance,
    ]),
  });

export const createInflationTable = (inflation: InflationFactor[]): ExportedTable => ({
  header: ['Term', 'VIF'],
  rows: inflation.map(({ label, factor }) => [label, factor]),
});

export const createConfusionTable = (
  confusion: ConfusionMatrix,
  [negativeClass, positiveClass]: [string, string],
): ExportedTable => ({
  header: ['Outcome', `Predicted ${positiveClass}`, `Predicted ${negativeClass}`],
  rows: [
    [`Actually ${positiveClass}`, confusion.truePositives, confusion.falseNegatives],
    [`Actually ${negativeClass}`, confusion.falsePositives, confusion.trueNegatives],
  ],
});

export const createValidationTable = (scores: ValidationScore[]): ExportedTable => ({
  header: ['Measure', 'Training rows', 'Held-out rows'],
  rows: scores.map(({ label, training, heldOut }) => [label, training, heldOut]),
});

export const createArithmeticTable = ({ steps, totals }: PredictionBreakdown): ExportedTable => ({
  header: ['Term', 'θ', 'Value', 'Contribution'],
  rows: [
    ...steps.map(({ label, theta, value, contribution }) => [label, theta, value, contribution]),
    ...totals.map(({ label, value }) => [label, null, null, value]),
  ],
});
