import { formatQuantity } from '../../base/format';
import { type Exercise, getReportedTheta, memoise, runLoop, takeStep } from './exercise';
import type { ThetaMatches } from './match-theta';

/** The number of values of θ, over all steps, up to which a trajectory is stored for the next check. */
const MAX_STORED_VALUES = 250_000;

/** Calls `visit` with the reported θ of correct code after each step. */
async function visitTrajectory(exercise: Exercise, visit: (theta: Float64Array) => void): Promise<void> {
  const simulate = (onStep: typeof visit): Promise<unknown> =>
    runLoop(exercise, async (theta) => {
      await takeStep(exercise, theta);
      onStep(getReportedTheta(exercise, theta));
    });
  if (exercise.iterations * exercise.start.length > MAX_STORED_VALUES) return void (await simulate(visit));
  const trajectory = await memoise(exercise, 'trajectory', async () => {
    const thetas: Float64Array[] = [];
    await simulate((theta) => thetas.push(theta.slice()));
    return thetas;
  });
  trajectory.forEach(visit);
}

/** Describes how correct code gives a θ that matches no mistake (reversed order, another step count); else null. */
export async function describeNearMiss(matches: ThetaMatches): Promise<string | null> {
  const { exercise, correctTheta, roundsToEntered } = matches;
  if (roundsToEntered(correctTheta.toReversed()))
    return 'These are the right values in the reverse order. Give θ₀ first, then θ₁, θ₂ and so on.';
  // Covers a step count ten times too large, and the counts that courses use.
  const iterations = Math.min(10 * exercise.iterations, exercise.iterations + 20_000);
  let [step, first, last] = [0, 0, 0];
  await visitTrajectory({ ...exercise, iterations }, (theta) => {
    step++;
    if (roundsToEntered(theta)) [first, last] = [first || step, step];
  });
  if (first === 0) return null;
  const stated = formatQuantity(exercise.iterations, 'step');
  if (first < last && last === iterations)
    return `This is where descent ends up in the long run, but ${stated} at this α do not get there. Did it come from the normal equation, or from a longer run?`;
  const count = `${first === last ? '' : 'about '}${formatQuantity(Math.round((first + last) / 2), 'step')}`;
  return `Correct code gives this θ after ${count}, not after ${stated}. Check your loop’s count, and α.`;
}
