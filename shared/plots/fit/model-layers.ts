/** The layers that draw a θ on the fit plot. */
import { formatConfidenceLevel } from '../../analysis/inference/format-statistics';
import { type PlotWindow } from '../../analysis/landscape/grid';
import { computePredictionBands } from '../../analysis/prediction/bands';
import type { FittedModel } from '../../estimators/best-fit';
import { evaluateColumns } from '../../estimators/fitted-model/evaluate';
import { getLink } from '../../families/registry';
import { transformsByName } from '../../formula/transforms';
import { createBandLayers, formatBandLabel } from '../band-layers';
import { createIsolineTracer } from '../isolines';
import type { ColorRole } from '../palette';
import type { AxisRange, ContoursLayer, Layer, LineLayer } from '../plot';
import { hasProducts } from '../../formula/terms';
import { computeEffectCurves } from '../../analysis/effects/effect-curves';
import { createAxisSpace, getScaleTransform } from '../axis-scale';
import { listClassStyles } from '../classes/class-styles';
import { createCurveLayers } from '../effects/curve-layers';
import type { PointSource } from '../scatter';
import { findCurveVariable, listCurveCases } from './curve-groups';

/** The visible ranges, with the scales of their axes: linear by default. */
export type FitWindow = PlotWindow & Pick<PointSource, 'axes'>;

interface Style {
  colorRole: ColorRole;
  label?: string;
  highlighted?: boolean;
}

/** The probabilities of a class at which its fill becomes more opaque. */
const SHADING_LEVELS = [0.5, 0.75, 0.95];

/** Linear predictors as probabilities, or in the response's own units. */
export function toResponseScale({ recipe: { spec } }: FittedModel, etas: Float64Array): Float64Array {
  const { invert } = spec.responseTransform ? transformsByName[spec.responseTransform] : getLink(spec);
  return etas.map(invert);
}

/** `columns` holds one array for each of the model's variables. */
export const predictFromColumns = (
  model: FittedModel,
  columns: Float64Array[],
  rowCount?: number,
): Float64Array => toResponseScale(model, evaluateColumns(model, columns, { rowCount }).linearPredictor);

/** Whether the linear predictor is a plane over the predictors. */
const isStraight = ({ recipe }: FittedModel): boolean =>
  !hasProducts(recipe.terms) &&
  !recipe.derivedVariables &&
  recipe.variables.every(({ transform }) => !transform);

/** One line, with a break between the curves of any groups. */
export function createCurveLayer(model: FittedModel, window: FitWindow, style: Style): LineLayer {
  const { variables } = model.recipe;
  const xs = createAxisSpace(window.axes?.x, window.x, isStraight(model) ? 161 : 321);
  const curves = listCurveCases(variables).map((values) =>
    predictFromColumns(
      model,
      values.map((value, index) => (variables[index].levels ? xs.map(() => value) : xs)),
    ),
  );
  const joinCurves = (parts: Float64Array[]): Float64Array =>
    Float64Array.from(parts.flatMap((part) => [NaN, ...part]).slice(1));
  return {
    ...style,
    kind: 'line',
    x: joinCurves(curves.map(() => xs)),
    y: joinCurves(curves),
    excludedFromRange: true,
  };
}

/** The best fit's curve for each group, in the colour of its points, over any confidence bands. */
export function createGroupLayers(
  model: FittedModel,
  window: FitWindow,
  labels: string[],
  hasBands?: boolean,
): Layer[] {
  const { variables } = model.recipe;
  const xs = [...createAxisSpace(window.axes?.x, window.x, 161)];
  const styles = listClassStyles(labels);
  const curves = listCurveCases(variables).map((values, group) => {
    const [{ value, confidence }] = computeEffectCurves(model, values, findCurveVariable(variables), xs);
    return { value, confidence: hasBands ? confidence : null, style: styles[group] };
  });
  return createCurveLayers(curves, xs, false, formatBandLabel(model));
}

export function createFitBandLayers(model: FittedModel, { x, axes }: FitWindow): Layer[] {
  const bands = computePredictionBands(model, createAxisSpace(axes?.x, x, 121));
  const level = formatConfidenceLevel(model.confidenceLevel);
  return createBandLayers(bands, { prediction: `${level} prediction`, confidence: formatBandLabel(model) });
}

/** Traces the regions of `window` where a class has at least `probability`. `sign` is 1 for the modelled class, −1 for the other. */
function createRegionTracer(
  model: FittedModel,
  window: FitWindow,
  size: number,
): (sign: number, probability: number) => Float64Array[] {
  const [xs, ys] = [
    createAxisSpace(window.axes?.x, window.x, size),
    createAxisSpace(window.axes?.y, window.y, size),
  ];
  const scales = [window.axes?.x, window.axes?.y].map(getScaleTransform);
  const [x, y] = [window.x, window.y].map((range, side) => range.map(scales[side].apply) as AxisRange);
  const cells = new Float64Array(size * size);
  const columns = [
    cells.map((_, cell) => xs[cell % size]),
    cells.map((_, cell) => ys[Math.floor(cell / size)]),
  ];
  const etas = evaluateColumns(model, columns).linearPredictor;
  return (sign, probability) => {
    const level = getLink(model.recipe.spec).apply(sign > 0 ? probability : 1 - probability);
    return createIsolineTracer({ x, y, size, values: etas.map((eta) => -sign * eta) })(-sign * level).map(
      (line) => line.map((value, i) => scales[i & 1].invert(value)),
    );
  };
}

const createBoundaryContours = (lines: Float64Array[], style: Style): ContoursLayer => ({
  ...style,
  kind: 'contours',
  contours: [{ value: 0.5, text: '', lines }],
});

/** The decision boundary, at probability 0.5. */
export const createBoundaryLayer = (model: FittedModel, window: FitWindow, style: Style): Layer =>
  createBoundaryContours(createRegionTracer(model, window, isStraight(model) ? 40 : 96)(1, 0.5), style);

/** The decision boundary, and a fill for each class whose opacity rises with its probability. */
export function createShadedBoundary(
  model: FittedModel,
  window: FitWindow,
  style: Style,
): { fills: Layer[]; line: Layer } {
  const traceRegions = createRegionTracer(model, window, isStraight(model) ? 120 : 160);
  const [below, above] = [-1, 1].map((sign) =>
    SHADING_LEVELS.map((value) => ({ value, text: '', lines: traceRegions(sign, value) })),
  );
  return {
    fills: [below, above].map((contours, index) => ({
      kind: 'contours',
      colorRole: index ? 'class1' : 'class0',
      contours,
      filled: true,
      muted: true,
    })),
    line: createBoundaryContours(above[0].lines, style),
  };
}
