import { findOutOfRange } from '../../base/find-out-of-range';
import type { Notice } from '../../base/notice';
import { findCellProblem } from '../notices/cell-problems';
import { getColumnOptions } from '../column-options';
import type { ImportChange } from '../data-spec';
import type { ColumnPlan } from '../import-plan';
import { maskMissingCodes, flagLikelyCodes } from '../missing-codes';
import type { ImportMetadata } from '../import-metadata';
import { MAX_INVALID_CELLS } from '../scanner/scanner';
import type { Column, InvalidCell } from '../table';

/** How the column `name` of a matrix is read: by the stored plan, or else by the user's options. */
export function planMatrixColumn(name: string, metadata: ImportMetadata): ColumnPlan {
  const { type, straysAsMissing, missingCodes } = getColumnOptions(name, metadata);
  const stored = metadata.plan?.columns.find((column) => column.name === name);
  return (
    stored ?? { name, kind: type === 'label' ? type : 'number', field: 0, straysAsMissing, missingCodes }
  );
}

/** Takes ownership of `values`, and sets its infinities to NaN. They are a `problem` unless the plan accepts them. */
export function buildMatrixColumn(
  name: string,
  values: Float64Array,
  metadata: ImportMetadata,
): [Column, Notice<ImportChange>[]] {
  const plan = planMatrixColumn(name, metadata);
  maskMissingCodes(values, plan.missingCodes ?? [], 'point');
  let [missingCount, infinityCount] = [0, 0];
  let [minimum, maximum] = [Infinity, -Infinity];
  const invalidCells: InvalidCell[] = [];
  const { length } = values;
  for (let row = 0; (row = findOutOfRange(values, row, length, minimum, maximum)) < length; row++) {
    const value = values[row];
    if (Number.isFinite(value)) {
      minimum = Math.min(minimum, value);
      maximum = Math.max(maximum, value);
      continue;
    }
    if (!Number.isNaN(value) && !plan.straysAsMissing && ++infinityCount <= MAX_INVALID_CELLS)
      invalidCells.push({ row, line: row + 1, text: 'Inf' });
    values[row] = NaN;
    missingCount++;
  }

  const column: Column = { name, kind: plan.kind, values, missingCount };
  if (infinityCount > 0) column.problem = findCellProblem(metadata, plan, invalidCells, infinityCount);
  if (infinityCount > 0 && infinityCount === invalidCells.length) column.invalidCells = invalidCells;
  return flagLikelyCodes(column, [minimum, maximum], metadata);
}
