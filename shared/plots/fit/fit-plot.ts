import type { PlotWindow } from '../../analysis/landscape/grid';
import { sampleRows } from '../../analysis/landscape/row-sample';
import { replaceTheta } from '../../analysis/landscape/replace-theta';
import { formatEquation } from '../../estimators/fitted-model/equation';
import { formatQuantity } from '../../base/format';
import type { TaskContext } from '../../base/task-context';
import { type BestFit, type FittedModel } from '../../estimators/best-fit';
import { evaluateModel } from '../../estimators/fitted-model/evaluate';
import { formatColumnValue } from '../../design/columns';
import type { ModelSpec } from '../../model/model-spec';
import type { Table } from '../../table/table';
import {
  createClassCurves,
  createClassDataPlot,
  createClassFitLayers,
  createClassRegions,
  getClassX,
  predictOwnClasses,
} from '../classes/class-fit-plot';
import { getScaleTransform } from '../axis-scale';
import { createColumnAxis } from '../column-axis';
import { getRunColorRole } from '../palette';
import type { Layer, Plot } from '../plot';
import { MAX_SCATTER_POINTS } from '../scatter';
import { createDataPlot, getMeasuredX, type PlottedRows } from './data-plot';
import { createFitLayout, type FitLayout } from './layout';
import {
  createFitBandLayers,
  createBoundaryLayer,
  createCurveLayer,
  createGroupLayers,
  toResponseScale,
  predictFromColumns,
  createShadedBoundary,
} from './model-layers';
import { addErrorBars } from './error-bars';
import { createRobustnessLayers } from './robustness-layers';

/** A model's rows, drawn once, and a sample of them on which any θ can be shown quickly. */
export interface FitPlotData {
  layout: FitLayout;
  /** Null where the rows cannot be fitted. */
  fit: BestFit | null;
  data: Plot;
  /** The least-squares fit that a robust one is compared with. */
  leastSquares?: FittedModel;
  sample: { rows: Int32Array; columns: Float64Array[]; best: Float64Array; isPartial: boolean };
}

const MAX_RESIDUALS = 1000;
const RESIDUAL_SAMPLE_SIZE = 250;
/** As a fraction of the plot's height. A run's line within this distance of the best fit's would occlude it. */
const OVERLAP_TOLERANCE = 0.005;

const predictSample = (
  model: FittedModel,
  layout: FitLayout,
  { rows, columns }: Pick<FitPlotData['sample'], 'rows' | 'columns'>,
): Float64Array =>
  layout.classLevels
    ? predictOwnClasses(model, layout, rows, columns)
    : predictFromColumns(model, columns, rows.length);

export async function createFitPlotData(
  layout: FitLayout,
  plotted: PlottedRows,
  fit: BestFit | null,
  context: TaskContext,
  createAxis = createColumnAxis,
): Promise<FitPlotData> {
  const evaluated =
    fit &&
    !layout.classLevels &&
    layout.form === 'comparison' &&
    (await evaluateModel(fit, plotted.table, context, { rows: plotted.rows }));
  const data = layout.classLevels
    ? await createClassDataPlot(layout, plotted, fit!, context)
    : await createDataPlot(
        layout,
        plotted,
        evaluated ? toResponseScale(fit, evaluated.linearPredictor) : null,
        createAxis,
        context,
      );
  const spec = fit?.recipe.spec;
  if (spec?.weightsAreSigma && layout.form === 'curve') addErrorBars(data, layout, plotted, spec);
  const isPartial = plotted.rowCount > MAX_RESIDUALS;
  const rows = sampleRows(plotted, isPartial ? RESIDUAL_SAMPLE_SIZE : MAX_RESIDUALS);
  const columns = (fit?.recipe.variables ?? []).map(({ column: name, levels }) => {
    const column = layout.predictors.find((predictor) => predictor.name === name)!;
    const values = new Float64Array(rows).map((row) => column.values[row]);
    return levels ? values.map((value) => levels.indexOf(formatColumnValue(column, value))) : values;
  });
  const best = fit ? predictSample(fit, layout, { rows, columns }) : new Float64Array();
  return { layout, fit, data, sample: { rows, columns, best, isPartial } };
}

export const getPlotWindow = ({ x, y }: Plot): PlotWindow => ({ x: x.range!, y: y.range! });

/** The data and the best fit. */
export function createFitPlot(
  scene: FitPlotData,
  { window: ranges = getPlotWindow(scene.data), bands }: { window?: PlotWindow; bands?: boolean } = {},
): Plot {
  const { layout, fit, data } = scene;
  const window = { ...ranges, axes: data };
  const plot = { ...data, x: { ...data.x, range: window.x }, y: { ...data.y, range: window.y } };
  if (!fit) return plot;
  const style = {
    colorRole: 'best',
    label:
      fit.status !== 'separated'
        ? fit.recipe.spec.equation
          ? 'Best found'
          : 'Best fit'
        : (layout.classes ?? layout.classLevels)
          ? 'A separating fit'
          : 'Limiting fit',
  } as const;
  const summary = `${data.summary} ${style.label}: ${formatEquation(fit.recipe, fit.theta, { maxTermCount: 8 })}.`;
  if (layout.classLevels)
    return { ...plot, summary, layers: createClassFitLayers(layout, fit, window, data.layers, style) };
  if (layout.groups) {
    const groupLayers = createGroupLayers(fit, window, layout.groups.labels, bands);
    const [bandLayers, lines] = ['band', 'line'].map((kind) =>
      groupLayers.filter((layer) => layer.kind === kind),
    );
    return {
      ...plot,
      summary,
      layers: [...bandLayers, ...data.layers, ...createRobustnessLayers(scene, window), ...lines],
    };
  }
  if (layout.form === 'curve') {
    return {
      ...plot,
      summary,
      layers: [
        ...(bands ? createFitBandLayers(fit, window) : []),
        ...data.layers,
        ...createRobustnessLayers(scene, window),
        createCurveLayer(fit, window, style),
      ],
    };
  }
  if (layout.form === 'boundary') {
    const { fills, line } = createShadedBoundary(fit, window, style);
    return { ...plot, summary, layers: [...fills, ...data.layers, line] };
  }
  const guide: Layer = layout.classValues
    ? { kind: 'rule', colorRole: 'guide', y: 0.5, label: 'Even odds' }
    : { kind: 'rule', colorRole: 'guide', y: 0, slope: 1, label: 'Perfect prediction' };
  return { ...plot, summary, layers: [guide, ...data.layers, ...createRobustnessLayers(scene, window)] };
}

/** A run's θ over the fit plot. Only the active run shows its residuals, or its points in a comparison. */
export function createRunLayers(
  { layout, fit, data, sample }: FitPlotData,
  { slot, name, theta }: { slot: number; name: string; theta: number[] },
  { window: ranges = getPlotWindow(data), residuals }: { window?: PlotWindow; residuals?: boolean } = {},
): Layer[] {
  const window = { ...ranges, axes: data };
  const model = replaceTheta(fit!, theta);
  const predicted = predictSample(model, layout, sample);
  const { apply } = getScaleTransform(layout.classes ? undefined : data.y);
  const tolerance = OVERLAP_TOLERANCE * (layout.classes ? 1 : apply(window.y[1]) - apply(window.y[0]));
  const isOnBestFit = predicted.every(
    (value, i) => Math.abs(apply(value) - apply(sample.best[i])) < tolerance,
  );
  const style = {
    colorRole: getRunColorRole(slot),
    label: name,
    highlighted: isOnBestFit && slot === 0,
  };
  const formatSampleLabel = (label: string): string =>
    sample.isPartial ? `${label}, ${formatQuantity(sample.rows.length, 'row')}` : label;
  const createResidualLayers = (x: Float64Array): Layer[] => {
    const [y, toY] = [new Float64Array(sample.rows).map(layout.getResponse), predicted];
    return [
      {
        kind: 'segments',
        colorRole: style.colorRole,
        label: formatSampleLabel('Residuals'),
        hiddenInLegend: !sample.isPartial,
        muted: true,
        x,
        y,
        toX: x,
        toY,
      },
    ];
  };
  if (layout.classLevels && layout.form !== 'comparison')
    return layout.form === 'curve'
      ? createClassCurves(model, window, style)
      : [createClassRegions(model, window, 64, style).line];
  const showsResiduals = residuals && slot === 0 && !layout.classLevels;
  if (layout.form === 'boundary') return [createBoundaryLayer(model, window, style)];
  if (layout.form === 'curve')
    return [
      ...(showsResiduals ? createResidualLayers(sample.columns[layout.xIndex]) : []),
      // Over the groups' own curves, it would hide their colours.
      ...(layout.groups && isOnBestFit ? [] : [createCurveLayer(model, window, style)]),
    ];
  if (slot !== 0) return [];
  const x = new Float64Array(sample.rows).map((row) =>
    (layout.classLevels ? getClassX : getMeasuredX)(layout, row),
  );
  const points: Layer = {
    ...style,
    kind: 'points',
    label: formatSampleLabel(name),
    shape: 'ring',
    x,
    y: predicted,
  };
  // Points that all coincide with the best fit's would occlude them.
  return [...(showsResiduals ? createResidualLayers(x) : []), ...(isOnBestFit ? [] : [points])];
}

/** The scene of a small table that has no fit. Null where the plot needs a fit, or the table is large. */
export async function createUnfittedPlotData(
  table: Table,
  spec: ModelSpec,
  context: TaskContext,
): Promise<FitPlotData | null> {
  const layout = createFitLayout(table, spec);
  if (!layout || layout.form === 'comparison' || table.rowCount > MAX_SCATTER_POINTS) return null;
  if (!layout.classes && layout.response.levels) return null;
  const rows = new Int32Array(table.rowCount)
    .map((_, row) => row)
    .filter((row) => !table.excludedRows.includes(row));
  return createFitPlotData(layout, { table, rows, rowCount: rows.length }, null, context);
}
