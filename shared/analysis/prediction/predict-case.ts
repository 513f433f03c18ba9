import { formatNumber } from '../../base/format';
import type { Notice } from '../../base/notice';
import { noopContext } from '../../base/task-context';
import { createCaseTable } from '../../design/derived-columns';
import { getLoss } from '../../families/registry';
import type { ModelVariable } from '../../model/model-info';
import { computeClassBreakdown, listClassCaseMeasures } from '../classes/class-prediction';
import { formatConfidenceLevel, formatInterval } from '../inference/format-statistics';
import type { Measure } from '../inference/measures';
import { describeModelledEvent } from '../inference/describe-response';
import { type PredictionBreakdown, computePredictionBreakdown } from './breakdown';
import { findEstimableCase } from './estimability';
import type { Prediction } from './intervals';
import type { PortableModel } from './portable-model';
import { type Predictions, predictTable } from './predict-table';
import type { CaseValue } from './typed-case';
import { getSignificantDigits } from './variable-text';

export interface CasePrediction {
  /** One for each variable: the entered value, or else a typical value that keeps the case estimable. */
  inputs: { variable: ModelVariable; value: number | string }[];
  /** The same, with a category as an index into its levels. */
  values: number[];
  prediction: Prediction | null;
  measures: Omit<Measure, 'number'>[];
  arithmetic: PredictionBreakdown | null;
  notices: Notice<never>[];
}

/** The entered value, a category as an index into its levels. Undefined where it is absent or of the wrong type. */
function findEnteredValue({ column, levels }: ModelVariable, enteredValues: CaseValue[]): number | undefined {
  const value = enteredValues.find((entry) => entry.column === column)?.value;
  if (typeof value !== 'string') return levels ? undefined : value;
  return levels?.includes(value) ? levels.indexOf(value) : undefined;
}

function getTypicalValue({ kind, levels, range }: ModelVariable): number {
  if (levels) return 0;
  // Dates and indicators take integer values only.
  const isInteger =
    kind === 'date' || (Number.isInteger(range!.minimum) && range!.maximum === range!.minimum + 1);
  const rounded = isInteger
    ? Math.round(range!.mean)
    : Number(range!.mean.toPrecision(getSignificantDigits(range!) - 1));
  return Math.min(range!.maximum, Math.max(range!.minimum, rounded));
}

function listCaseMeasures(
  { model, linearPredictor, classPredictions, getClass }: Predictions,
  prediction: Prediction,
): CasePrediction['measures'] {
  const { recipe, threshold } = model;
  if (classPredictions) return listClassCaseMeasures(recipe, classPredictions);
  const { spec, classes } = recipe;
  const { value, confidenceInterval, predictionInterval } = prediction;
  const centre = classes
    ? 'probability'
    : `${spec.responseTransform ? 'median' : 'average'} ${spec.response}`;
  const label = classes ? `Probability that ${describeModelledEvent(recipe)}` : `Predicted ${spec.response}`;
  const level = formatConfidenceLevel(model.confidenceLevel);
  const noIntervalsNote = confidenceInterval ? '' : ' This fit has no classical errors, so no intervals.';
  return [
    {
      label,
      value: formatNumber(value, 6),
      meaning: `The model’s estimate of the ${centre} for such cases.${noIntervalsNote}`,
    },
    confidenceInterval && {
      label: `${level} confidence interval`,
      value: formatInterval(confidenceInterval),
      meaning: `Where the true ${centre} of such cases probably lies.`,
    },
    predictionInterval && {
      label: `${level} prediction interval`,
      value: formatInterval(predictionInterval),
      meaning: `Where one new case${spec.weights === undefined ? '' : ' of weight 1'} will probably fall.`,
    },
    classes && {
      label: 'Predicted class',
      value: getClass(0),
      meaning: `${threshold === undefined ? 'The more probable of the two' : `At a threshold of ${formatNumber(threshold)}`}. The probability of ${classes[0]} is ${formatNumber(Math.exp(-getLoss(spec).computeLoss(linearPredictor[0], 0)), 6)}.`,
    },
  ].filter((measure) => !!measure);
}

function listCaseNotices(note: string, isPredicted: boolean): Notice<never>[] {
  if (!note) return [];
  if (!isPredicted)
    return [{ code: 'not-predicted', severity: 'error', message: `There is no prediction: ${note}.` }];
  const message = `This is an extrapolation: ${note}. The model may not hold there, and the intervals assume that it does.`;
  return [{ code: 'outside-range', severity: 'warning', message }];
}

/** Predicts an entered case as a one-row table, so that it always agrees with the prediction of a file. */
export async function predictEnteredCase(
  model: PortableModel,
  enteredValues: CaseValue[],
): Promise<CasePrediction> {
  const { variables } = model.recipe;
  const parsedValues = variables.map((variable) => findEnteredValue(variable, enteredValues));
  const values = findEstimableCase(
    model,
    variables.map((variable, index) => parsedValues[index] ?? getTypicalValue(variable)),
    parsedValues.map((value) => value !== undefined),
  );
  const inputs = variables.map((variable, index) => ({
    variable,
    value: variable.levels?.[values[index]] ?? values[index],
  }));
  const columns = values.map((value) => Float64Array.of(value));
  const predictions = await predictTable(model, createCaseTable(model.recipe, columns, 1), noopContext);
  const prediction = predictions.getPrediction(0);
  const [sum] = predictions.linearPredictor;
  return {
    inputs,
    values,
    prediction,
    measures: prediction ? listCaseMeasures(predictions, prediction) : [],
    arithmetic:
      prediction &&
      (predictions.classPredictions
        ? computeClassBreakdown(model, values, predictions.classPredictions)
        : computePredictionBreakdown(model, values, sum, prediction.value)),
    notices: listCaseNotices(predictions.getNote(0), prediction !== null),
  };
}
