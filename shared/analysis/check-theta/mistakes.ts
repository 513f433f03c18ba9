import { getReportedTheta, runDescent, runLoop, type Exercise } from './exercise';

/** Gives the θ that a student would report, or null where the exercise does not allow the mistake. */
type MistakeSimulation = (exercise: Exercise) => Promise<Float64Array> | null;

/** Multiplies the loss gradient by `factor`, and leaves the penalty's unchanged. */
const runWithFactor = (exercise: Exercise, factor: number): Promise<Float64Array> =>
  runDescent(exercise, (loss, penalty) => factor * loss + penalty);

const getPenaltyWeight = ({ penalties }: Exercise): number => penalties.at(-1)!;

/** The simulation of each implementation. The titles and corrections are in explanations.ts. */
export const mistakeSimulations = {
  correct: (exercise) => runDescent(exercise),

  unmoved: (exercise) => runDescent({ ...exercise, iterations: 0 }),

  'sequential-update': (exercise) => {
    const { problem, penalties, learningRate } = exercise;
    if (penalties.length < 2) return null;
    return runLoop(exercise, async (theta) => {
      for (let j = 0; j < theta.length; j++)
        theta[j] -= learningRate * ((await problem.computeLossGradient(theta))[j] + penalties[j] * theta[j]);
    }).then((theta) => getReportedTheta(exercise, theta));
  },

  // The intercept's partial derivative is the mean error.
  'not-multiplied-by-x': (exercise) => {
    if (!exercise.hasIntercept || exercise.start.length < 2) return null;
    let meanError = 0;
    return runDescent(exercise, (loss, penalty, j) => (j === 0 ? (meanError = loss) : meanError + penalty));
  },

  'sum-never-reset': (exercise) => {
    const sums = new Float64Array(exercise.start.length);
    return runDescent(exercise, (loss, penalty, j) => (sums[j] += loss + penalty));
  },

  'two-over-m': (exercise) => runWithFactor(exercise, 2),
  'missing-one-over-m': (exercise) => runWithFactor(exercise, exercise.rowCount),
  'one-over-two-m': (exercise) => runWithFactor(exercise, 0.5),
  'wrong-sign': (exercise) => runWithFactor(exercise, -1),

  'no-ones': (exercise) =>
    exercise.hasIntercept
      ? runDescent({ ...exercise, start: exercise.start.with(0, 0) }, (loss, penalty, j) =>
          j === 0 ? 0 : loss + penalty,
        )
      : null,

  'stale-predictions': (exercise) => {
    const firstSlopes: number[] = [];
    return runDescent(exercise, (loss, penalty, j) => (firstSlopes[j] ??= loss) + penalty);
  },

  'one-step-more': (exercise) => runDescent({ ...exercise, iterations: exercise.iterations + 1 }),
  'one-step-fewer': (exercise) => runDescent({ ...exercise, iterations: exercise.iterations - 1 }),

  'swapped-x-and-y': (exercise) => exercise.swapped && runDescent({ ...exercise, problem: exercise.swapped }),

  'scaled-read-as-raw': (exercise) => {
    const { features, problem, otherScaling } = exercise;
    if (features === 'scaled') return null;
    return runDescent({
      ...exercise,
      features: 'scaled',
      problem: features === 'raw' ? otherScaling : problem,
    });
  },

  'not-scaled': (exercise) =>
    exercise.features === 'raw' ? null : runDescent({ ...exercise, problem: exercise.otherScaling }),

  'penalised-intercept': (exercise) =>
    getPenaltyWeight(exercise) > 0 && exercise.hasIntercept
      ? runDescent({ ...exercise, penalties: exercise.penalties.with(0, getPenaltyWeight(exercise)) })
      : null,

  'no-penalty': (exercise) => (getPenaltyWeight(exercise) > 0 ? runDescent(exercise, (loss) => loss) : null),

  'no-sigmoid': (exercise) =>
    exercise.withoutInverseLink && runDescent({ ...exercise, problem: exercise.withoutInverseLink }),
} satisfies Record<string, MistakeSimulation>;

export type MistakeName = keyof typeof mistakeSimulations;
