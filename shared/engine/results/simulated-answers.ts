/** The answers that the usual mistakes give. */
import { memoise } from '../../analysis/check-theta/exercise';
import { explainMistake } from '../../analysis/check-theta/explanations';
import { type MistakeName, mistakeSimulations } from '../../analysis/check-theta/mistakes';
import { ignoreInputError } from '../../base/ignore-input-error';
import type { TaskContext } from '../../base/task-context';
import { answerQuantities, answerQuantityNames } from '../../documents/lesson/answer-quantities';
import type { AnswerQuantity } from '../../documents/lesson/question';
import { listParameters } from '../../model/parameter-layout';
import { solvers } from '../../solvers/solvers';
import { estimateStepFlops } from '../../solvers/stopping/stopping-criteria';
import type { CacheKind, Session } from '../session';
import { findParameterIndex, readSourceValues, type StepState } from './answer-quantity';
import { createExercises } from './exercises';
import { getDesign, getObjective } from './fit';
import { getRun } from './run';

export interface AnswerMistake {
  /** A `MistakeName` of Check my θ, or `other-quantity:NAME`. */
  name: string;
  title: string;
  why: string;
}

/** `mistake` is null for correct code under another convention. */
export interface SimulatedAnswer {
  value: number;
  mistake: AnswerMistake | null;
}

/** The cost of one simulated run, above which its mistakes are not simulated. All of them then take a few seconds. */
const MAX_SIMULATION_FLOPS = 2e8;

const simulatedAnswers: CacheKind<SimulatedAnswer[]> = { capacity: 50 };

/** Empty unless the step's run is the batch gradient descent that Check my θ simulates. */
async function simulateDescents(
  session: Session,
  { data, model, run: requested, deviation = 'sample' }: StepState,
  quantity: AnswerQuantity,
  context: TaskContext,
): Promise<SimulatedAnswer[]> {
  const { followsGradient, isMemoryless } = solvers[requested.solver];
  if (!followsGradient || !isMemoryless || model.firth) return [];
  const run = await getRun(session, { data, model, run: requested }, context);
  const objective = await getObjective(session, { data, model }, requested.scale, context);
  const { steps: iterations = run.iterations } = quantity;
  if (iterations * estimateStepFlops(objective) > MAX_SIMULATION_FLOPS) return [];
  const scaledFeatures = quantity.name === 'scaledTheta' ? 'scaled' : 'converted';
  const exercises = await ignoreInputError(
    createExercises(
      session,
      {
        ...{ data, model, iterations, deviation },
        features: requested.scale ? scaledFeatures : 'raw',
        learningRate: run.settings.learningRate!,
        start: run.trace.thetas.subarray(0, objective.size).join(' '),
      },
      context,
    ),
  );
  if (!exercises) return [];

  const { recipe } = await getDesign(session, { data, model }, context);
  const readValue = async (theta: Float64Array): Promise<number> =>
    answerQuantities[quantity.name].hasParameter
      ? theta[findParameterIndex(listParameters(recipe), quantity)]
      : (await objective.evaluate(objective.fromDataUnits(theta), context)).cost;
  const answers: SimulatedAnswer[] = [];
  for (const exercise of exercises) {
    for (const name of Object.keys(mistakeSimulations) as MistakeName[]) {
      const theta =
        (name === 'correct' || exercise === exercises[0]) &&
        (await memoise(exercise, name, () => mistakeSimulations[name](exercise)));
      if (!theta || !theta.every(Number.isFinite)) continue;
      const { title, why } = explainMistake(name, model, deviation);
      answers.push({
        value: await readValue(theta),
        mistake: name === 'correct' ? null : { name, title, why },
      });
    }
  }
  return answers;
}

async function listOtherQuantities(
  session: Session,
  state: StepState,
  quantity: AnswerQuantity,
  context: TaskContext,
): Promise<SimulatedAnswer[]> {
  const { values } = await readSourceValues(session, state, quantity, context);
  return answerQuantityNames.flatMap((name) => {
    const value = values[name] ?? null;
    if (value === null || name === quantity.name) return [];
    const title = `Another quantity: ${answerQuantities[name].label}`;
    const why = `The question asks for “${answerQuantities[quantity.name].label}”.`;
    return { value, mistake: { name: `other-quantity:${name}`, title, why } };
  });
}

export function getSimulatedAnswers(
  session: Session,
  state: StepState,
  quantity: AnswerQuantity,
  context: TaskContext,
): Promise<SimulatedAnswer[]> {
  const { data, model, run, statistics, deviation } = state;
  const key = [data, model, run, statistics, deviation, quantity];
  return session.getCache(simulatedAnswers).get(key, context, async (context) => {
    const isOfRun = answerQuantities[quantity.name].source === 'run';
    const descents = isOfRun ? await simulateDescents(session, state, quantity, context) : [];
    return descents.length > 0 ? descents : listOtherQuantities(session, state, quantity, context);
  });
}
