import { computeMaxNorm } from '../../numeric/vectors';
import { parseEnteredTheta, type EnteredValue } from '../run/parse-theta';
import { type Exercise, memoise } from './exercise';
import { mistakeSimulations, type MistakeName } from './mistakes';
import { measureSensitivity } from './rounding-sensitivity';

/** The order of summation differs between programs, so the last digits of a double are not compared. */
const RELATIVE_TOLERANCE = 1e-9;
/** Above this, a sum over the rows can overflow in one correct program and not yet in another. */
const NEAR_OVERFLOW = 1e280;

/** The same exercise under each scaling convention that applies, the selected one first. */
export type Exercises = [Exercise] | [Exercise, Exercise];

export interface ThetaMatches {
  /** The exercise under the convention that matched, or else under the selected one. */
  exercise: Exercise;
  /** The implementations that reproduce the entered θ. Correct code comes first. */
  names: MistakeName[];
  correctTheta: Float64Array;
  /** Whether θ matched only with the intercept last. */
  isInterceptLast: boolean;
  hasOverflowed: boolean;
  isStart: boolean;
  isSensitive: boolean;
  /** Whether `theta` rounds to the typed digits, in the order typed. */
  roundsToEntered(theta: Float64Array): boolean;
}

const isOverflow = (value: number): boolean => !(Math.abs(value) < NEAR_OVERFLOW);

/** Simulates each of `candidates`, and keeps those that reproduce `typed` to its digits. */
async function findMatches(
  entered: EnteredValue[],
  exercise: Exercise,
  candidates: MistakeName[],
): Promise<ThetaMatches> {
  const { start, hasIntercept } = exercise;
  const offset = start.length - entered.length;
  const hasOverflowed = entered.some(({ value }) => isOverflow(value));
  const isStart = offset === 0 && entered.every(({ value }, j) => value === start[j]);
  const { isSensitive, tolerances, correctTheta } = await memoise(exercise, 'sensitivity', () =>
    measureSensitivity(exercise),
  );

  function isMatch(
    values: EnteredValue[],
    theta: Float64Array,
    name: MistakeName,
    isTruncated = false,
  ): boolean {
    // Code with no column of ones may have no θ₀ to report.
    if (offset > 0 && name !== 'no-ones') return false;
    if (hasOverflowed || theta.some(isOverflow)) return hasOverflowed && theta.some(isOverflow);
    // "0 0" is the start itself, not any θ below 0.5.
    if (isStart && name !== 'correct') return theta.every((value, j) => value === start[j]);
    // The tolerances are those of correct code, whose θ may be far larger than a mistake's.
    const maxNoise = name === 'correct' ? Infinity : RELATIVE_TOLERANCE * computeMaxNorm(theta);
    return values.every(({ value, unit }, index) => {
      const actual = theta[index + offset];
      const midpoint = isTruncated && !isStart ? value + (Math.sign(actual) * unit) / 2 : value;
      const noise =
        RELATIVE_TOLERANCE * Math.abs(actual) + (Math.min(tolerances[index + offset], maxNoise) || 0);
      return Math.abs(actual - midpoint) <= unit / 2 + noise;
    });
  }

  const thetas = new Map<MistakeName, Float64Array>();
  for (const name of candidates) {
    const theta =
      name === 'correct'
        ? correctTheta
        : await memoise(exercise, name, () => mistakeSimulations[name](exercise));
    if (theta) thetas.set(name, theta);
  }
  // Mistakes are matched under the first interpretation of the input that has any match, and correct code under any.
  const orders =
    hasIntercept && offset === 0 ? [entered, [entered.at(-1)!, ...entered.slice(0, -1)]] : [entered];
  const interpretations = [false, true].flatMap((isTruncated) =>
    orders.map((values) => ({
      isInterceptLast: values !== entered,
      names: [...thetas]
        .filter(([name, theta]) => isMatch(values, theta, name, isTruncated))
        .map(([name]) => name),
    })),
  );
  const first = interpretations.find(({ names }) => names.length > 0) ?? interpretations[0];
  const matchesCorrectCode = interpretations.some(({ names }) => names.includes('correct'));
  return {
    ...{ ...first, exercise, correctTheta, hasOverflowed, isStart, isSensitive },
    names: matchesCorrectCode ? [...new Set(['correct' as const, ...first.names])] : first.names,
    roundsToEntered: (theta) => isMatch(entered, theta, 'correct'),
  };
}

/** Tries the other scaling convention where correct code under the selected one does not give `text`. */
export async function matchTheta(
  text: string,
  [exercise, otherExercise]: Exercises,
  candidates = Object.keys(mistakeSimulations) as MistakeName[],
): Promise<ThetaMatches> {
  const size = exercise.start.length;
  const entered = parseEnteredTheta(text, exercise.hasIntercept && size > 1 ? [size, size - 1] : [size]);
  const selected = await findMatches(entered, exercise, candidates);
  if (!otherExercise || selected.names[0] === 'correct') return selected;
  const remaining = candidates.filter((name) => name === 'correct' || selected.names.length === 0);
  const other = await findMatches(entered, otherExercise, remaining);
  const isSensitive = selected.isSensitive || other.isSensitive;
  if (other.names.length === 0) return { ...selected, isSensitive };
  return { ...other, isSensitive, names: [...other.names, ...selected.names] };
}
