/** The expected answer of a number question, computed from the setup of its step. */
import type { Coefficient } from '../../analysis/inference/coefficients';
import { predictTable } from '../../analysis/prediction/predict-table';
import { predictEnteredCase } from '../../analysis/prediction/predict-case';
import { computePointAtStep } from '../../analysis/run/point-at-step';
import { getInferenceSettings } from '../../analysis/statistics-settings';
import { formatQuantity } from '../../base/format';
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { createCaseTable } from '../../design/derived-columns';
import {
  type AnswerQuantityName,
  answerQuantities,
  type QuantitySource,
} from '../../documents/lesson/answer-quantities';
import type { AnswerQuantity } from '../../documents/lesson/question';
import { findParameter } from '../../documents/lesson/question-references';
import type { Workspace } from '../../documents/workspace/workspace';
import { getQualifiedName, listParameters } from '../../model/parameter-layout';
import { getInference } from '../queries/statistics/inference';
import type { Session } from '../session';
import { getBestFit, getDesign, getObjective } from './fit';
import { getPortableModel } from './prediction';
import { getRun } from './run';

/** The part of a step's workspace that its answers depend on. */
export type StepState = Pick<Workspace, 'data' | 'model' | 'run' | 'statistics' | 'deviation'>;

/** The quantities of one source. `caveat` explains those that are null. */
interface SourceValues {
  values: Partial<Record<AnswerQuantityName, number | null>>;
  caveat?: string | null;
}

type SourceReader = (
  session: Session,
  state: StepState,
  quantity: AnswerQuantity,
  context: TaskContext,
) => Promise<SourceValues>;

const createUndefinedError = (message: string): InputError => new InputError('answer-undefined', message);

export function findParameterIndex(
  parameters: Pick<Coefficient, 'name' | 'class'>[],
  quantity: AnswerQuantity,
): number {
  const { parameter: name, class: className } = quantity;
  const parameter = findParameter(parameters, quantity);
  if (parameter) return parameters.indexOf(parameter);
  throw new InputError(
    'answer-term-missing',
    name === undefined
      ? 'Choose a term.'
      : `This step’s model has no term ${getQualifiedName({ name, class: className })}.`,
  );
}

const readCoefficient: SourceReader = async (session, { data, model, statistics }, quantity, context) => {
  const isInterval = quantity.name === 'intervalLower' || quantity.name === 'intervalUpper';
  // Profile and bootstrap intervals are slow.
  const settings = { ...getInferenceSettings(statistics), ...(!isInterval && { intervals: undefined }) };
  const { terms, caveat } = await getInference(session, { data, model, ...settings }, context);
  const term = terms[findParameterIndex(terms, quantity)];
  const { estimate, standardError, statistic, pValue, ratio, confidenceInterval } = term;
  if (estimate === null || term.diverges) throw createUndefinedError(`${term.label}: ${term.sentence}`);
  const [intervalLower, intervalUpper] = confidenceInterval ?? [];
  return {
    values: { estimate, standardError, statistic, pValue, ratio, intervalLower, intervalUpper },
    caveat: quantity.name === 'ratio' ? null : caveat,
  };
};

const readFit: SourceReader = async (session, { data, model }, _, context) => {
  const { statistics, caveat } = await getInference(session, { data, model }, context);
  const { rowCount } = await getDesign(session, { data, model }, context);
  const { cost, status } = await getBestFit(session, { data, model }, context);
  const hasOptimum = status === 'converged';
  const { rSquared, adjustedRSquared, pseudoRSquared, residualStandardDeviation, fStatistic, fPValue } =
    statistics;
  return {
    values: {
      ...{
        rSquared,
        adjustedRSquared,
        pseudoRSquared,
        residualStandardDeviation,
        fStatistic,
        fPValue,
        rowCount,
      },
      aic: statistics.responseScaleAic,
      bic: statistics.responseScaleBic,
      deviance: hasOptimum ? statistics.deviance : null,
      bestCost: hasOptimum ? cost : null,
    },
    caveat,
  };
};

const readPrediction: SourceReader = async (session, { data, model, statistics }, quantity, context) => {
  const fitted = await getPortableModel(
    session,
    { data, model, confidenceLevel: statistics.confidenceLevel },
    context,
  );
  const { values: entered = [], class: className } = quantity;
  const { inputs, values, prediction, notices } = await predictEnteredCase(fitted, entered);
  // A typical value would depend on each student's data, and no student could know it.
  for (const {
    variable: { column },
    value,
  } of inputs) {
    const enteredValue = entered.find((entry) => entry.column === column)?.value;
    if (enteredValue === value) continue;
    throw new InputError(
      'answer-term-missing',
      enteredValue === undefined
        ? `The case has no value for ${column}.`
        : `In this step’s model, ${column} cannot be ${enteredValue}.`,
    );
  }
  if (!prediction) throw createUndefinedError(notices[0].message);
  const { classLevels } = fitted.recipe;
  if (classLevels) {
    const classIndex = classLevels.indexOf(className!);
    if (classIndex < 0)
      throw new InputError(
        'answer-term-missing',
        className === undefined ? 'Choose a class.' : `The response has no class ${className}.`,
      );
    const table = createCaseTable(
      fitted.recipe,
      values.map((value) => Float64Array.of(value)),
      1,
    );
    const { classPredictions } = await predictTable(fitted, table, context);
    return { values: { prediction: classPredictions!.getProbabilities(0)[classIndex] } };
  }
  const [confidenceLower, confidenceUpper] = prediction.confidenceInterval ?? [];
  const [predictionLower, predictionUpper] = prediction.predictionInterval ?? [];
  return {
    values: {
      prediction: prediction.value,
      confidenceLower,
      confidenceUpper,
      predictionLower,
      predictionUpper,
    },
  };
};

const readRun: SourceReader = async (session, { data, model, run: settings }, quantity, context) => {
  let run = await getRun(session, { data, model, run: settings }, context);
  const { steps = run.iterations } = quantity;
  if (steps > run.iterations && (run.stopReason === 'step-limit' || run.stopReason === 'too-slow'))
    run = await getRun(session, { data, model, run: { ...settings, iterations: steps } }, context);
  if (run.status === 'diverged' && (quantity.steps ?? Infinity) > run.iterations)
    throw createUndefinedError(
      `The run diverges after ${formatQuantity(run.iterations, 'step')}. Ask about an earlier step.`,
    );
  const objective = await getObjective(session, { data, model }, settings.scale, context);
  const { theta, cost } = await computePointAtStep(run, objective, steps, context);
  if (!answerQuantities[quantity.name].hasParameter) return { values: { cost } };
  const { recipe } = await getDesign(session, { data, model }, context);
  const index = findParameterIndex(listParameters(recipe), quantity);
  return {
    values: { theta: objective.toDataUnits(theta)[index], scaledTheta: settings.scale ? theta[index] : null },
    caveat: 'Its run is not scaled.',
  };
};

const sourceReaders: Record<QuantitySource, SourceReader> = {
  coefficient: readCoefficient,
  fit: readFit,
  prediction: readPrediction,
  run: readRun,
};

/** `quantity`, and the others that have its source, term, case and step. */
export const readSourceValues: SourceReader = (session, state, quantity, context) =>
  sourceReaders[answerQuantities[quantity.name].source](session, state, quantity, context);

/** Throws an `InputError` that gives the reason where `quantity` is undefined in `state`. */
export async function computeAnswerQuantity(
  session: Session,
  state: StepState,
  quantity: AnswerQuantity,
  context: TaskContext,
): Promise<number> {
  const { values, caveat } = await readSourceValues(session, state, quantity, context);
  const value = values[quantity.name] ?? NaN;
  if (Number.isFinite(value)) return value;
  throw createUndefinedError(
    `“${answerQuantities[quantity.name].label}” does not apply to this step. ${caveat ?? ''}`.trim(),
  );
}
