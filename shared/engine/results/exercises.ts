import type { Deviation } from '../../analysis/check-theta/conventions';
import { createExercise, getSwappedModel } from '../../analysis/check-theta/create-exercise';
import type { Exercise, FeatureScaling } from '../../analysis/check-theta/exercise';
import type { Exercises } from '../../analysis/check-theta/match-theta';
import { parseTheta } from '../../analysis/run/parse-theta';
import { ignoreInputError } from '../../base/ignore-input-error';
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { getFamily } from '../../families/registry';
import type { Objective } from '../../objective/objective';
import { lasso } from '../../penalties/lasso';
import { hasL1Penalty } from '../../penalties/registry';
import type { ModelRequest } from '../requests';
import type { CacheKind, Session } from '../session';
import { getDesign, getObjective } from './fit';
import { getSolverModel } from './run';

export interface ExerciseRequest extends ModelRequest {
  features: FeatureScaling;
  learningRate: number;
  iterations: number;
  /** As typed; zeros by default. */
  start?: string;
  deviation?: Deviation;
}

const simulationMemos: CacheKind<Exercise['memo']> = { capacity: 8 };

/** The gradient descent that a student's code should perform. Throws an `InputError` for a model that it does not fit. */
export async function createExercises(
  session: Session,
  request: ExerciseRequest,
  context: TaskContext,
): Promise<Exercises> {
  if (hasL1Penalty(request.model)) {
    const message = 'This check repeats plain gradient descent, which does not apply to the lasso.';
    throw new InputError('needs-smooth-cost', message, [
      { label: 'Remove the lasso', change: { model: lasso.removal } },
    ]);
  }
  const { data, features, learningRate, iterations, deviation = 'sample' } = request;
  const getSolverObjective = (model: ModelRequest['model'], scale: boolean): Promise<Objective> =>
    getObjective(session, { data, model: getSolverModel(model, scale) }, scale, context);
  if (getFamily(request.model).classLoss)
    throw new InputError(
      'several-classes',
      'This check knows the mistakes of models with one linear predictor. For several classes, try your θ in the cost calculator.',
    );
  if (request.model.equation)
    throw new InputError(
      'needs-linear-predictor',
      'This check knows the mistakes of models with a linear predictor. For an equation, try your θ in the cost calculator.',
    );
  const model = { ...request.model, firth: false };
  const design = await getDesign(session, { data, model }, context);
  const swappedModel = getSwappedModel(design.recipe);
  const objectives = {
    raw: await getSolverObjective(model, false),
    scaled: await getSolverObjective(model, true),
    swapped: swappedModel && (await ignoreInputError(getSolverObjective(swappedModel, features !== 'raw'))),
  };
  const { size } = objectives.raw;
  const start = request.start ? Float64Array.from(parseTheta(request.start, size)) : new Float64Array(size);
  const settings = { features, learningRate, iterations, start };
  const createDeviationExercise = async (deviation: Deviation): Promise<Exercise> => {
    const memo = await session
      .getCache(simulationMemos)
      .get([data, model, settings, deviation], context, async () => new Map());
    return createExercise(design, objectives, { ...settings, memo }, deviation, context);
  };
  const exercises: Exercises = [await createDeviationExercise(deviation)];
  if (features !== 'raw')
    exercises.push(await createDeviationExercise(deviation === 'sample' ? 'population' : 'sample'));
  return exercises;
}
