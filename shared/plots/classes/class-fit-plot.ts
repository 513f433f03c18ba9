/** The fit plot of a model of several classes. See fit/fit-plot.ts, which has the same three forms. */

import { createLinearSpace, type PlotWindow } from '../../analysis/landscape/grid';
import { getQuasiRandom } from '../../numeric/random';
import { formatQuantity } from '../../base/format';
import type { TaskContext } from '../../base/task-context';
import type { BestFit, FittedModel } from '../../estimators/best-fit';
import { evaluateClassColumns, evaluateClasses } from '../../estimators/fitted-model/evaluate-classes';
import { computeAxisRange } from '../drawing/frame';
import { createColumnAxis } from '../column-axis';
import type { PlottedRows } from '../fit/data-plot';
import type { FitLayout } from '../fit/layout';
import { createIsolineTracer } from '../isolines';
import type { ColorRole } from '../palette';
import type { Layer, Plot } from '../plot';
import { createScatter } from '../scatter';
import { listClassStyles, PROBABILITY_AXIS } from './class-styles';

/** The probabilities of a class at which its region's fill becomes more opaque. */
const SHADING_LEVELS = [0.6, 0.8, 0.95];
const CURVE_POINTS = 161;
/** The height of the strip, below a probability of 0, that holds the rows of a curve. */
const STRIP_HEIGHT = 0.24;

type Style = { colorRole: ColorRole; label?: string; highlighted?: boolean };

/** A row's x coordinate in a comparison: its class, jittered. */
export const getClassX = ({ getResponse }: FitLayout, row: number): number =>
  getResponse(row) + 0.7 * (getQuasiRandom(row) - 0.5);

/** `createDataPlot`. A comparison has the probability that the best fit gives to each row's own class. */
export async function createClassDataPlot(
  layout: FitLayout,
  { rows, rowCount, table }: PlottedRows,
  fit: BestFit,
  context: TaskContext,
): Promise<Plot> {
  const { form, response, predictors, getResponse } = layout;
  const classLevels = fit.recipe.classLevels!;
  const getRow = (index: number): number => rows?.[index] ?? index;
  const getClass = (index: number): number => getResponse(getRow(index));
  const predictions = form === 'comparison' ? await evaluateClasses(fit, table, context, rows) : null;
  const getY = {
    boundary: (index: number): number => predictors[1].values[getRow(index)],
    curve: (index: number): number =>
      -0.03 - (STRIP_HEIGHT * (getClass(index) + 0.2 + 0.6 * getQuasiRandom(index))) / classLevels.length,
    comparison: (index: number): number => predictions!.getProbabilities(index)[getClass(index)],
  }[form];
  const { layers, note } = await createScatter(
    {
      count: rowCount,
      styles: listClassStyles(classLevels).map((style) => ({
        ...style,
        ...(predictions && { hiddenInLegend: true }),
      })),
      getRow,
      getX: (index) => (predictions ? getClassX(layout, getRow(index)) : predictors[0].values[getRow(index)]),
      getY,
      getStyleIndex: getClass,
    },
    context,
  );
  const axes: Pick<Plot, 'title' | 'x' | 'y'> =
    form === 'comparison'
      ? {
          title: 'Probability of each row’s own class',
          x: { label: `Measured ${response.name}`, categories: classLevels },
          y: PROBABILITY_AXIS,
        }
      : form === 'curve'
        ? {
            title: 'Data and fit',
            x: createColumnAxis(predictors[0]),
            y: { ...PROBABILITY_AXIS, range: [-0.06 - STRIP_HEIGHT, 1.04] },
          }
        : {
            title: 'Decision regions',
            x: createColumnAxis(predictors[0]),
            y: createColumnAxis(predictors[1]),
          };
  const summary = `${axes.y.label} against ${axes.x.label}, for ${formatQuantity(rowCount, 'row')} in ${classLevels.length} classes.`;
  const plot = { ...axes, summary, note, layers };
  return {
    ...plot,
    x: { ...plot.x, range: computeAxisRange(plot, 'x') },
    y: { ...plot.y, range: computeAxisRange(plot, 'y') },
  };
}

/** The probability of each class along the one predictor, in the class's colour unless `style` is given. */
export function createClassCurves(model: FittedModel, window: PlotWindow, style?: Style): Layer[] {
  const x = createLinearSpace(window.x, CURVE_POINTS);
  const styles = listClassStyles(model.recipe.classLevels!);
  return evaluateClassColumns(model, [x])
    .listProbabilityColumns()
    .map((y, k) => ({ ...(style ?? styles[k]), kind: 'line', x, y, excludedFromRange: true }));
}

/** The region of the two predictors in which each class is the most probable, and the boundaries between them. */
export function createClassRegions(
  model: FittedModel,
  window: PlotWindow,
  size: number,
  style: Style,
): { createFills(): Layer[]; line: Layer } {
  const [xs, ys] = [createLinearSpace(window.x, size), createLinearSpace(window.y, size)];
  const cells = new Float64Array(size * size);
  const columns = [
    cells.map((_, cell) => xs[cell % size]),
    cells.map((_, cell) => ys[Math.floor(cell / size)]),
  ];
  // Logarithms are nearly linear in the predictors, so the contours are smooth however sharp the boundary is.
  const logs = evaluateClassColumns(model, columns)
    .listProbabilityColumns()
    .map((probabilities) => probabilities.map((probability) => Math.log(probability + 1e-300)));
  const [first, second] = [0, 1].map(() => cells.map(() => -Infinity));
  for (const values of logs) {
    values.forEach((value, cell) => {
      second[cell] = Math.max(second[cell], Math.min(first[cell], value));
      first[cell] = Math.max(first[cell], value);
    });
  }
  const deficits = logs.map((values) =>
    values.map((value, cell) => (value === first[cell] ? second[cell] : first[cell]) - value),
  );
  const regions = deficits.map((values) => createIsolineTracer({ ...window, size, values })(-1e-12));
  const styles = listClassStyles(model.recipe.classLevels!);
  function createFill(values: Float64Array, k: number): Layer {
    const traceOdds = createIsolineTracer({
      ...window,
      size,
      values: values.map((value) => Math.log1p(1e-15 - Math.exp(value)) - value),
    });
    const shades = SHADING_LEVELS.map((value) => ({
      value,
      text: '',
      lines: traceOdds(Math.log((1 - value) / value)),
    }));
    const contours = [{ value: 0, text: '', lines: regions[k] }, ...shades];
    return { kind: 'contours', colorRole: styles[k].colorRole, contours, filled: true, muted: true };
  }
  return {
    createFills: () => logs.map(createFill),
    line: { ...style, kind: 'contours', contours: [{ value: 0, text: '', lines: regions.flat() }] },
  };
}

/** The best fit's layers, with the rows' `points` among them. */
export function createClassFitLayers(
  { form }: FitLayout,
  fit: BestFit,
  window: PlotWindow,
  points: Layer[],
  style: Style,
): Layer[] {
  if (form === 'curve') return [...points, ...createClassCurves(fit, window)];
  if (form === 'comparison')
    return [
      { kind: 'rule', colorRole: 'guide', y: 1 / fit.recipe.classLevels!.length, label: 'Guessing' },
      ...points,
    ];
  const { createFills, line } = createClassRegions(fit, window, 140, style);
  return [...createFills(), ...points, line];
}

/** The probability that `model` gives to the own class of each of `rows`, whose predictors are in `columns`. */
export function predictOwnClasses(
  model: FittedModel,
  { getResponse }: FitLayout,
  rows: Int32Array,
  columns: Float64Array[],
): Float64Array {
  const predictions = evaluateClassColumns(model, columns, rows.length);
  return Float64Array.from(rows, (row, index) => predictions.getProbabilities(index)[getResponse(row)]);
}
