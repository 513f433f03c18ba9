import { findFirstIndex } from '../../base/find-first-index';
import { formatNumber } from '../../base/format';
import { findColumn } from '../../design/columns';
import type { Design } from '../../model/design';
import { formatCellText } from '../../table/cells/format-cell-text';
import type { RowDiagnostics } from './row-diagnostics';

export interface RowDetail {
  label: string;
  text: string;
}

const MAX_PREDICTORS = 5;

/** The cells of table row `row` and, if the fit uses it, its diagnostics. */
export function listRowDetails(
  { table, recipe: { spec, classLevels } }: Design,
  diagnostics: RowDiagnostics,
  row: number,
): RowDetail[] {
  const names = [...spec.predictors.slice(0, MAX_PREDICTORS).map(({ column }) => column), spec.response];
  const label = table.columns.find(({ kind }) => kind === 'label');
  const cells = [
    ...new Set([...(label ? [label] : []), ...names.map((name) => findColumn(table, name))]),
  ].map((column) => ({ label: column.name, text: formatCellText(column, row) || 'missing' }));

  const { rows, fitted, residuals, influence } = diagnostics;
  const designIndex = rows ? findFirstIndex(rows.length, (index) => rows[index] >= row) : row;
  if (rows && rows[designIndex] !== row) return [...cells, { label: 'In the fit', text: 'no' }];
  const valuesByLabel = {
    [classLevels ? 'Probability of its class' : 'Fitted']: fitted,
    Residual: residuals,
    Leverage: influence?.leverage,
    'Cook’s distance': influence?.cooksDistance,
  };
  return [
    ...cells,
    ...Object.entries(valuesByLabel).flatMap(([name, values]) =>
      values ? { label: name, text: formatNumber(values[designIndex]) } : [],
    ),
  ];
}
