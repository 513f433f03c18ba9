/** The rows of a model, with their axes: the part of the fit plot that no θ but the best fit's can alter. */
import { getQuasiRandom } from '../../numeric/random';
import { formatQuantity } from '../../base/format';
import type { TaskContext } from '../../base/task-context';
import type { Design } from '../../model/design';
import { listClassStyles } from '../classes/class-styles';
import type { AxisFactory } from '../column-axis';
import { computeAxisRange } from '../drawing/frame';
import type { Axis, Layer, Plot } from '../plot';
import { MAX_SCATTER_POINTS, createScatter, type PointSource } from '../scatter';
import type { FitLayout } from './layout';
import { passesFilter } from '../../table/included-rows';

export type PlottedRows = Pick<Design, 'rows' | 'rowCount' | 'table'>;

const createProbabilityAxis = ({ response, classes, classValues }: FitLayout): Axis => ({
  label: classValues ? `P(${response.name} = ${classes![1]})` : `P(${classes![1]})`,
  range: [-0.1, 1.1],
  ticks: [0, 0.25, 0.5, 0.75, 1].map((value) => ({ value, label: String(value) })),
});

/** A row's x coordinate in a comparison: its measured response, jittered if it is a class. */
export const getMeasuredX = ({ classValues, getResponse }: FitLayout, row: number): number =>
  getResponse(row) + (classValues ? 0.6 * (getQuasiRandom(row) - 0.5) : 0);

function createAxes(layout: FitLayout, createAxis: AxisFactory): Pick<Plot, 'title' | 'x' | 'y'> {
  const { form, response, predictors, classes, classValues } = layout;
  if (form === 'boundary')
    return {
      title: 'Decision boundary',
      x: createAxis(predictors[0]),
      y: createAxis(predictors[1]),
    };
  const y = classes ? createProbabilityAxis(layout) : createAxis(response);
  if (form === 'curve') return { title: 'Data and fit', x: createAxis(predictors[layout.xIndex]), y };
  const label = `Measured ${response.name}`;
  return {
    title: 'Predicted against measured',
    x: classValues ? { label, categories: classes } : { ...y, label },
    y: { ...y, label: `Predicted ${y.label}` },
  };
}

function listPointStyles({ form, response, classes, classValues, groups }: FitLayout): PointSource['styles'] {
  if (groups) return listClassStyles(groups.labels);
  if (!classes || (!classValues && form !== 'boundary')) {
    return [{ colorRole: 'data', label: form === 'comparison' ? 'Best fit' : 'Measured' }];
  }
  return classes.map((name, index) => ({
    colorRole: index ? 'class1' : 'class0',
    label: classValues ? `${response.name} = ${name}` : `Mostly ${name}`,
  }));
}

/** `predicted` holds the best fit's prediction for each row of a comparison. */
export async function createDataPlot(
  layout: FitLayout,
  { rows, rowCount, table }: PlottedRows,
  predicted: Float64Array | null,
  createAxis: AxisFactory,
  context: TaskContext,
): Promise<Plot> {
  const { form, predictors, classValues, getResponse } = layout;
  const [first, second] = predictors.slice(layout.xIndex).map(({ values }) => values);
  const { title, x, y } = createAxes(layout, createAxis);
  const getStyleIndex = layout.groups?.getGroup ?? ((row: number): number => +(getResponse(row) > 0.5));
  const getRow = rows ? (index: number): number => rows[index] : (index: number): number => index;
  // Without jitter, the density of binary outcomes would be two rows of cells.
  const jitter = classValues && rowCount > MAX_SCATTER_POINTS ? 0.12 : 0;
  const getRowX =
    form === 'comparison'
      ? (row: number): number => getMeasuredX(layout, row)
      : (row: number): number => first[row];
  const getRowY = (row: number): number =>
    form === 'boundary' ? second[row] : getResponse(row) + (jitter && jitter * (getQuasiRandom(row) - 0.5));
  const styles = listPointStyles(layout);
  const { layers, note } = await createScatter(
    {
      ...{ count: rowCount, styles, getRow, axes: { x, y } },
      getX: (index) => getRowX(getRow(index)),
      getY: predicted ? (index) => predicted[index] : (index) => getRowY(getRow(index)),
      getStyleIndex: styles.length > 1 ? (index) => getStyleIndex(getRow(index)) : undefined,
    },
    context,
  );
  const excludedRows =
    form === 'comparison'
      ? []
      : table.excludedRows.filter((row) => passesFilter(table, row)).slice(0, MAX_SCATTER_POINTS);
  const excluded: Layer = {
    kind: 'points',
    colorRole: 'guide',
    shape: 'cross',
    label: 'Excluded',
    x: excludedRows.map(getRowX),
    y: excludedRows.map(getRowY),
    rows: excludedRows,
  };
  const summary = `${y.label} against ${x.label}, for ${formatQuantity(rowCount, 'row')}.`;
  const plot: Plot = {
    title,
    summary,
    note,
    x,
    y,
    layers: excludedRows.length ? [...layers, excluded] : layers,
  };
  return {
    ...plot,
    x: { ...x, range: computeAxisRange(plot, 'x') },
    y: { ...y, range: computeAxisRange(plot, 'y') },
  };
}
