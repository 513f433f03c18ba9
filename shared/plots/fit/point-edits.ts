/** Converts a position on the fit plot to cells of the table. */
import type { PlotWindow } from '../../analysis/landscape/grid';
import { parseColumnValue } from '../../design/columns';
import { getFamily } from '../../families/registry';
import type { ModelSpec } from '../../model/model-spec';
import type { EditedCell } from '../../table/data-spec';
import type { Table } from '../../table/table';
import type { AxisRange } from '../plot';
import type { FitLayout } from './layout';

export interface PointEditing {
  /** The column along x and, for a boundary, the one along y. */
  predictors: string[];
  response: string;
  weights?: string;
  /** The response takes non-negative integers only. */
  isCount: boolean;
  /** The label and the cell value of each class, the modelled one second. */
  classes?: { label: string; value: EditedCell['value'] }[];
}

/** Null where a point does not determine a row: in a comparison, among groups, among successes out of trials, or with a filter or a computed column. */
export function getPointEditing(
  { form, predictors, response, classes, classValues, classLevels, groups }: FitLayout,
  spec: ModelSpec,
  table: Table,
): PointEditing | null {
  if (form === 'comparison' || groups || (classes && !classValues?.every(Number.isFinite))) return null;
  const names = [...predictors, response].map(({ name }) => name);
  if (
    table.filter ||
    table.columns.some(
      ({ name, definition }) => definition && (names.includes(name) || name === spec.weights),
    )
  )
    return null;
  const levels = table.columns.find(({ name }) => name === response.name)?.levels;
  if (classLevels && form === 'curve') return null;
  return {
    predictors: predictors.map(({ name }) => name),
    response: response.name,
    weights: spec.weights,
    isCount: getFamily(spec).hasCounts === true,
    classes:
      classLevels?.map((label) => ({ label, value: levels ? label : parseColumnValue(response, label) })) ??
      classes?.map((label, index) => ({
        label,
        value: levels?.[classValues![index]] ?? classValues![index],
      })),
  };
}

/** Clamps `value` to the range, and rounds it to about the pointer's resolution. */
function roundToResolution(value: number, [low, high]: AxisRange): number {
  const unit = 10 ** Math.floor(Math.log10((high - low) / 400));
  return Number((Math.round(Math.min(high, Math.max(low, value)) / unit) * unit).toPrecision(15));
}

/** The cells that put a row at (x, y). On a sigmoid, the nearer class is taken. */
export function createPointCells(
  { predictors, response, classes, isCount }: PointEditing,
  window: PlotWindow,
  x: number,
  y: number,
): EditedCell[] {
  const xCell = { column: predictors[0], value: roundToResolution(x, window.x) };
  if (predictors.length > 1) return [xCell, { column: predictors[1], value: roundToResolution(y, window.y) }];
  const value = isCount
    ? Math.max(0, Math.round(roundToResolution(y, window.y)))
    : roundToResolution(y, window.y);
  return [xCell, { column: response, value: classes ? classes[+(y > 0.5)].value : value }];
}

/** The cells of a new row. `classIndex` applies only to a boundary plot, where (x, y) does not determine the class. */
export function createNewRowCells(
  editing: PointEditing,
  window: PlotWindow,
  x: number,
  y: number,
  classIndex: number,
): EditedCell[] {
  const { predictors, response, classes, weights } = editing;
  return [
    ...createPointCells(editing, window, x, y),
    ...(predictors.length > 1 ? [{ column: response, value: classes![classIndex].value }] : []),
    ...(weights === undefined ? [] : [{ column: weights, value: 1 }]),
  ];
}
