import {
  type IntervalBand,
  type PredictionBands,
  computePredictionBands,
} from '../../analysis/prediction/bands';
import { checkEstimableAlong, listConstraints } from '../../analysis/prediction/estimability';
import { describeRange } from '../../analysis/prediction/variable-text';
import { formatNumber } from '../../base/format';
import type { FittedModel } from '../../estimators/best-fit';
import { createBandLayers } from '../band-layers';
import { createClassCaseFigure } from '../classes/class-case-plot';
import type { Axis, Layer } from '../plot';
import type { Figure } from './figure';

const POINT_COUNT = 120;

/** NaN, which is not drawn, where the case is not estimable. */
function computeEstimableBands(
  model: FittedModel,
  xs: number[],
  variableIndex: number,
  values: number[],
): PredictionBands {
  const { x, value, confidence, prediction } = computePredictionBands(model, xs, variableIndex, values);
  const isEstimable = checkEstimableAlong(listConstraints(model), values, variableIndex, xs);
  const maskValues = (ys: number[]): number[] => ys.map((y, index) => (isEstimable[index] ? y : NaN));
  const hasBands = isEstimable.includes(true);
  const maskBand = (band: IntervalBand | null): IntervalBand | null =>
    band && hasBands ? { lower: maskValues(band.lower), upper: maskValues(band.upper) } : null;
  return { x, value: maskValues(value), confidence: maskBand(confidence), prediction: maskBand(prediction) };
}

/** The curve spans the training range and `markedValues`. */
export function createCurveLayers(
  model: FittedModel,
  values: number[],
  variableIndex: number,
  markedValues = [values[variableIndex]],
): { axis: Axis; layers: Layer[] } {
  const { column, kind, range } = model.recipe.variables[variableIndex];
  const { minimum, maximum } = range!;
  const [low, high] = [Math.min(minimum, ...markedValues), Math.max(maximum, ...markedValues)];
  const xs = Array.from({ length: POINT_COUNT }, (_, i) => low + ((high - low) * i) / (POINT_COUNT - 1));
  const bands = computeEstimableBands(model, xs, variableIndex, values);
  const layers = createBandLayers(bands, { prediction: 'Prediction', confidence: 'Confidence' });
  layers.push({ kind: 'line', colorRole: 'best', label: 'Fit', x: bands.x, y: bands.value });
  if (low < minimum || high > maximum) {
    layers.push({
      kind: 'rule',
      colorRole: 'warning',
      x: low < minimum ? minimum : maximum,
      text: 'edge of the data',
    });
  }
  return { axis: { label: column, scale: kind === 'date' ? 'date' : 'linear' }, layers };
}

function createLevelLayers(
  model: FittedModel,
  values: number[],
  variableIndex: number,
): { axis: Axis; layers: Layer[] } {
  const { column, levels } = model.recipe.variables[variableIndex];
  const { x, value, confidence } = computeEstimableBands(model, [...levels!.keys()], variableIndex, values);
  const layers: Layer[] = [{ kind: 'points', colorRole: 'data', label: 'Fit', x, y: value }];
  if (confidence) {
    layers.unshift({
      kind: 'segments',
      colorRole: 'data',
      label: 'Confidence',
      x,
      y: confidence.lower,
      toX: x,
      toY: confidence.upper,
    });
  }
  return { axis: { label: column, categories: levels }, layers };
}

/** The prediction as one variable varies, with the others held at the case's values. */
export function createCaseFigure(
  model: FittedModel,
  values: number[],
  prediction: number,
  variableIndex: number,
): Figure {
  const { spec, variables, classLevels } = model.recipe;
  if (classLevels) return createClassCaseFigure(model, values, variableIndex);
  const variable = variables[variableIndex];
  const { axis, layers } = (variable.levels ? createLevelLayers : createCurveLayers)(
    model,
    values,
    variableIndex,
  );
  const response = model.recipe.classes ? 'Probability' : spec.response;
  const heldClause = variables.length > 1 ? ', with the other predictors as typed' : '';
  const span = variable.levels ? 'takes each level' : `runs from ${describeRange(variable)}`;
  return {
    plot: {
      title: `${response} against ${variable.column}`,
      summary: `The prediction as ${variable.column} ${span}${heldClause}. For this case it is ${formatNumber(prediction)}.`,
      note: listConstraints(model).some((constraint) => constraint.variables.includes(variableIndex))
        ? `Drawn only where the model can estimate it: redundant terms restrict ${variable.column}.`
        : undefined,
      x: axis,
      y: { label: response },
      layers: [
        ...layers,
        {
          kind: 'marker',
          colorRole: 'run0',
          shape: 'diamond',
          label: 'This case',
          x: values[variableIndex],
          y: prediction,
        },
      ],
    },
    guide: `How the prediction moves with ${variable.column}${heldClause}.`,
  };
}
