/** Effect plots: the prediction against each data column that the model reads. */
import { computeEffectCurves } from '../../analysis/effects/effect-curves';
import { formatConfidenceLevel } from '../../analysis/inference/format-statistics';
import { sampleRows } from '../../analysis/landscape/row-sample';
import { findEstimableCase } from '../../analysis/prediction/estimability';
import { getSignificantDigits } from '../../analysis/prediction/variable-text';
import { formatNumber } from '../../base/format';
import type { TaskContext } from '../../base/task-context';
import { findColumn, formatShortList, listDistinctValues } from '../../design/columns';
import { listInputs } from '../../design/design-info';
import type { BestFit } from '../../estimators/best-fit';
import { computeClassicalCovariance } from '../../estimators/covariance-factor';
import {
  deriveComputedPredictors,
  listTiedPredictors,
} from '../../estimators/fitted-model/computed-predictors';
import { getFamily } from '../../families/registry';
import type { Design } from '../../model/design';
import type { ModelInfo, ModelVariable } from '../../model/model-info';
import { computeQuantile, listPresentValues } from '../../table/expressions/aggregates';
import { createAxisSpace } from '../axis-scale';
import { formatBandLabel } from '../band-layers';
import { listClassStyles, PROBABILITY_AXIS } from '../classes/class-styles';
import type { AxisFactory } from '../column-axis';
import { computeAxisRange } from '../drawing/frame';
import { formatDate } from '../drawing/ticks';
import type { Axis, AxisRange, Layer, Plot } from '../plot';
import { createCurveLayers, type StyledCurve } from './curve-layers';
import type { FigureSeries } from './figure-series';

const VERTEX_COUNT = 101;
const MAX_CURVES = 6;
/** The bands of several classes cost an evaluation for each parameter. */
const MAX_CLASS_BAND_PARAMETERS = 120;
/** With more variables, a note under every plot would crowd it, so the guide lists the held values once. */
const MAX_VARIABLES_WITH_NOTES = 3;
const MAX_LISTED_VALUES = 12;
const QUARTILE_SAMPLE_SIZE = 100_000;

const formatValue = ({ levels, kind, range }: ModelVariable, value: number): string =>
  levels?.[value] ??
  (kind === 'date' ? formatDate(value) : formatNumber(value, getSignificantDigits(range!)));

function createResponseAxis(
  { table }: Design,
  { spec, classes, classLevels, responseKind }: ModelInfo,
  createAxis: AxisFactory,
): Axis {
  if (classLevels) return PROBABILITY_AXIS;
  if (!classes) return createAxis(findColumn(table, spec.response));
  return { label: responseKind === 'binary' ? `P(${spec.response} = ${classes[1]})` : `P(${classes[1]})` };
}

/** The range of every curve and error bar, and of all but the widest ends of the bands, which would flatten the rest. */
function computeSharedRange(plots: Plot[]): AxisRange {
  const layers = plots.flatMap((plot) => plot.layers);
  const bands = layers.filter((layer) => layer.kind === 'band');
  const y = (['low', 'high'] as const).map((side) => {
    const ends = Float64Array.from(bands.flatMap((band) => Array.from(band[side])))
      .filter(Number.isFinite)
      .sort();
    return computeQuantile(ends, side === 'low' ? 0.02 : 0.98);
  });
  const bandEnds: Layer = { kind: 'line', colorRole: 'guide', x: [], y };
  return computeAxisRange(
    { ...plots[0], layers: [bandEnds, ...layers.filter(({ kind }) => kind !== 'band')] },
    'y',
  );
}

export async function createEffectFigures(
  design: Design,
  fit: BestFit,
  createAxis: AxisFactory,
  context: TaskContext,
): Promise<FigureSeries> {
  const { table, rows } = design;
  const model = deriveComputedPredictors(fit, design, listTiedPredictors(fit, design));
  const { variables, terms, classLevels, spec } = model.recipe;
  const columns = variables.map(({ column }) => findColumn(table, column));
  /** Every level, or the two values of a number that has only two. Null for any other number. */
  const discreteValues = variables.map(({ levels }, index) => {
    const values = levels ? [...levels.keys()] : listDistinctValues(columns[index], rows, 3);
    return levels || values.length < 3 ? values : null;
  });
  const typicalValues = variables.map(({ range }, index) => discreteValues[index]?.[0] ?? range!.mean);
  const heldValues = findEstimableCase(model, typicalValues, []);
  const hasClassBands =
    classLevels &&
    fit.standardErrors &&
    fit.theta.length <= MAX_CLASS_BAND_PARAMETERS &&
    getFamily(spec).classLoss!.coding !== 'each';
  const classCovariance = hasClassBands ? await computeClassicalCovariance(design, fit, context) : null;
  const y = createResponseAxis(design, model.recipe, createAxis);
  const bandLabel = formatBandLabel(fit);
  const termInputs = terms.map(({ factors }) =>
    listInputs(
      model.recipe,
      factors.map(({ variable }) => variable),
    ),
  );

  const describeValue = (index: number, value: number): string =>
    `${variables[index].column}=${formatValue(variables[index], value)}`;
  const hasHeldNotes = variables.length <= MAX_VARIABLES_WITH_NOTES;

  /** The first variable that shares a term with this one, and the values at which to draw a curve. */
  function findModerator(variedIndex: number): { index: number; values: number[] } | null {
    if (classLevels || spec.equation) return null;
    const index = termInputs
      .filter((inputs) => inputs.includes(variedIndex))
      .flat()
      .find((other) => other !== variedIndex && (discreteValues[other]?.length ?? 0) <= MAX_CURVES);
    if (index === undefined) return null;
    const sorted = listPresentValues(columns[index].values, sampleRows(design, QUARTILE_SAMPLE_SIZE)).sort();
    const quartiles = [0.25, 0.5, 0.75].map((probability) => computeQuantile(sorted, probability));
    return { index, values: discreteValues[index] ?? [...new Set(quartiles)] };
  }

  function createPlot(variedIndex: number): Plot {
    const variable = variables[variedIndex];
    const discrete = discreteValues[variedIndex];
    const x: Axis = discrete
      ? { label: variable.column, categories: discrete.map((value) => formatValue(variable, value)) }
      : createAxis(columns[variedIndex]);
    const xs = discrete ?? [
      ...createAxisSpace(x, [variable.range!.minimum, variable.range!.maximum], VERTEX_COUNT),
    ];
    const moderator = findModerator(variedIndex);
    const labels = classLevels ?? moderator?.values.map((value) => describeValue(moderator.index, value));
    const styles = labels ? listClassStyles(labels) : [{ colorRole: 'data', label: 'Fit' } as const];
    const curves = (moderator?.values.map((value) => heldValues.with(moderator.index, value)) ?? [heldValues])
      .flatMap((values) => computeEffectCurves(model, values, variedIndex, xs, classCovariance))
      .map((curve, index): StyledCurve => ({ ...curve, style: styles[index] }));
    const held = heldValues.flatMap((value, index) =>
      index === variedIndex || index === moderator?.index ? [] : describeValue(index, value),
    );
    const heldText = held.length > 0 ? `Held at ${formatShortList(held, MAX_LISTED_VALUES)}.` : undefined;
    const [{ value: values, style }] = curves;
    const isEstimable = curves.some(({ value }) => value.filter(Number.isFinite).length > 1);
    const redundancy = `${variable.column} cannot vary alone: other predictors determine it.`;
    const [from, to] = [0, -1].map(
      (end) => `${formatNumber(values.at(end))} at ${formatValue(variable, xs.at(end)!)}`,
    );
    return {
      title: `Effect of ${variable.column}`,
      summary: isEstimable
        ? `${labels ? `For ${style.label}, the` : 'The'} prediction goes from ${from} to ${to}. ${heldText ?? ''}`.trim()
        : redundancy,
      note: isEstimable ? (hasHeldNotes ? heldText : undefined) : redundancy,
      exportNote: heldText,
      x,
      y,
      layers: isEstimable
        ? createCurveLayers(curves, discrete ? [...xs.keys()] : xs, !!discrete, bandLabel)
        : [],
    };
  }

  const hasBands = classLevels ? classCovariance : fit.basis.whitening && fit.dispersion !== null;
  const bandText = hasBands
    ? `Bands: ${formatConfidenceLevel(fit.confidenceLevel)} confidence, from ${fit.isRobust ? 'robust (HC3)' : 'classical'} errors.`
    : 'There are no bands, since this fit has no joint standard errors.';
  const heldList = formatShortList(
    heldValues.map((value, index) => describeValue(index, value)),
    MAX_LISTED_VALUES,
  );
  const subject =
    variables.length === 1
      ? `${variables[0].column} varies`
      : `one predictor varies, with other numbers at their means and categories at their first level${hasHeldNotes ? '' : `: ${heldList}`}`;
  return {
    names: variables.map(({ column }) => column),
    guide: `The prediction as ${subject}. ${bandText}`,
    async createFigures(indices) {
      const plots = [];
      for (const index of indices) {
        plots.push(createPlot(index));
        await context.checkpoint('Drawing the effects', null);
      }
      // With one range for y, the sizes of the effects can be compared.
      const range = computeSharedRange(plots);
      return plots.map((plot) => ({ plot: { ...plot, y: { ...y, range } } }));
    },
  };
}
