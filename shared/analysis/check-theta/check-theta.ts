import { formatQuantity, formatNumber } from '../../base/format';
import type { ModelSpec } from '../../model/model-spec';
import { describeRateAboveLimit } from '../run/rate-marks';
import type { Deviation } from './conventions';
import type { Exercise } from './exercise';
import { explainMistake, type Explanation } from './explanations';
import { matchTheta, type Exercises, type ThetaMatches } from './match-theta';
import type { MistakeName } from './mistakes';
import { describeNearMiss } from './near-misses';

export interface MistakeMatch extends Explanation {
  name: MistakeName;
}

export interface ThetaCheck {
  /** `diverged` and `sensitive` are caused by α, independently of the code. */
  verdict: 'correct' | 'mistake' | 'several' | 'unknown' | 'diverged' | 'sensitive';
  message: string;
  /** Correct code comes first, if it matches. */
  matches: MistakeMatch[];
  /** What correct code gives. Null where that overflows or depends on rounding. */
  correctTheta: number[] | null;
  /** Whether the verdict depends on θ after one or two steps. */
  needsEarlyTheta: boolean;
}

/** A student's submission: the final θ as entered and, optionally, θ from the same code after one or two steps. */
export interface ThetaSubmission {
  theta: string;
  early?: { iterations: number; theta: string };
  deviation?: Deviation;
}

type Verdict = Pick<ThetaCheck, 'verdict' | 'message'>;

const describeEarlyRequest = ({ iterations }: Exercise): string =>
  `set your code’s step count to ${[1, 2].filter((count) => count !== iterations).join(' or ')}, and give the θ that it prints.`;

function describeMatches(
  { names, hasOverflowed, isStart, exercise }: ThetaMatches,
  isEarly: boolean,
): Verdict {
  const isCorrect = names[0] === 'correct';
  if (names.length === 0) {
    const advice =
      'Check α, the step count, the scaling and the start. There may also be two mistakes at once.';
    const subject = isEarly ? 'both of these θ.' : `this θ. ${advice}`;
    return {
      verdict: 'unknown',
      message: `Neither correct code nor any of the usual mistakes gives ${subject}`,
    };
  }
  if (isStart && !isEarly) {
    const message = 'This θ is the start. Either θ never moved, or it has too few digits to show the move.';
    return isCorrect
      ? { verdict: 'unknown', message }
      : { verdict: 'mistake', message: 'This θ is the start: it never moved.' };
  }
  const overflow = hasOverflowed ? 'Correct code does not overflow with these settings. ' : '';
  if (names.length === 1) {
    const mistake = `${overflow}One of the usual mistakes ${hasOverflowed ? 'does' : 'gives exactly this θ'}.`;
    return isCorrect
      ? { verdict: 'correct', message: 'This is the θ that correct gradient descent gives.' }
      : { verdict: 'mistake', message: mistake };
  }
  const matchSummary = isCorrect
    ? `Correct code gives this θ, but so ${names.length === 2 ? 'does' : 'do'} ${formatQuantity(names.length - 1, 'mistake')}.`
    : `${overflow}${formatQuantity(names.length, 'mistake')} ${hasOverflowed ? 'do' : 'give this θ'}.`;
  const request = isEarly
    ? 'More digits, or θ after two steps, would tell them apart.'
    : `To tell them apart, ${describeEarlyRequest(exercise)}`;
  return { verdict: 'several', message: `${matchSummary} ${request}` };
}

/** The verdict where α is too large even for correct code; else null. */
function describeRate(final: ThetaMatches): Verdict | null {
  const { learningRate, stabilityLimit, safeRate } = final.exercise;
  const fix = safeRate && safeRate < learningRate ? `Try α = ${formatNumber(safeRate)}.` : 'Try a smaller α.';
  const rate = `α = ${formatNumber(learningRate)}`;
  const overflows =
    !final.correctTheta.every(Number.isFinite) || (final.hasOverflowed && final.names[0] === 'correct');
  if (stabilityLimit !== null && learningRate > stabilityLimit) {
    const limit = describeRateAboveLimit(learningRate, stabilityLimit, 'stability limit');
    return {
      verdict: 'diverged',
      message: `${limit}, so even correct code ${overflows ? 'overflows' : 'diverges'}. ${fix}`,
    };
  }
  if (overflows)
    return { verdict: 'diverged', message: `${rate} is too large: even correct code overflows. ${fix}` };
  const message = `At ${rate} the run is sensitive to rounding: two correct programs can end at different θ. ${fix}`;
  return final.isSensitive ? { verdict: 'sensitive', message } : null;
}

/** Simulates the common mistakes on the student's data, and keeps those that reproduce θ to the digits entered. */
export async function checkSubmission(
  submission: ThetaSubmission,
  exercises: Exercises,
  spec: ModelSpec,
): Promise<ThetaCheck> {
  const { theta, early, deviation = 'sample' } = submission;
  const final = await matchTheta(theta, exercises);
  const rateVerdict = describeRate(final);
  const matchesCorrectCode = final.names[0] === 'correct';
  const isConclusive = final.isStart || !(final.isSensitive || (final.hasOverflowed && matchesCorrectCode));
  const needsEarlyTheta = !isConclusive || (final.names.length > 1 && !final.isStart);
  const isEarly = needsEarlyTheta && early !== undefined;
  const earlyExercises = exercises.map((exercise) => ({
    ...exercise,
    iterations: early?.iterations ?? 0,
  })) as Exercises;
  const decisive = isEarly
    ? await matchTheta(early.theta, earlyExercises, isConclusive ? final.names : undefined)
    : final;

  let { verdict, message } = describeMatches(decisive, isEarly && isConclusive);
  const isUndecided = !isConclusive && !isEarly;
  if (isUndecided)
    message = `This θ cannot show whether your code is right. To check it, ${describeEarlyRequest(final.exercise)}`;
  else if (!isConclusive) message = `After ${formatQuantity(early!.iterations, 'step')}: ${message}`;
  else if (final.names.length === 0 && !final.hasOverflowed)
    message = (await describeNearMiss(final)) ?? message;
  if (rateVerdict && (isUndecided || verdict === 'correct')) verdict = rateVerdict.verdict;

  const otherDeviation = deviation === 'sample' ? 'population' : 'sample';
  const conventions = [
    decisive.isInterceptLast && 'It was read with the intercept last, as w and then b.',
    decisive.exercise.problem !== exercises[0].problem &&
      `It fits scaling by the ${otherDeviation} standard deviation, which is as valid.`,
  ];
  const { correctTheta, isSensitive } = final;
  return {
    verdict,
    message: [rateVerdict?.message, message, ...(isUndecided ? [] : conventions)].filter(Boolean).join(' '),
    matches: (isUndecided ? [] : decisive.names).map((name) => ({
      name,
      ...explainMistake(name, spec, deviation),
    })),
    correctTheta: correctTheta.every(Number.isFinite) && !isSensitive ? [...correctTheta] : null,
    needsEarlyTheta,
  };
}
