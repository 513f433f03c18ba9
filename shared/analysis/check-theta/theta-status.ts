import { formatCount, formatList, formatQuantity } from '../../base/format';
import { computeMaxNorm } from '../../numeric/vectors';
import { parseEnteredTheta } from '../run/parse-theta';
import type { ThetaCheck } from './check-theta';
import type { MistakeName } from './mistakes';

/** From the best outcome to the worst. */
export const thetaStatuses = ['correct', 'mistake', 'unknown', 'unreadable'] as const;

/** The outcome of a check where the student cannot be asked for an early θ or for more digits. */
export interface ThetaOutcome {
  status: (typeof thetaStatuses)[number];
  /** Empty unless `status` is `mistake`. */
  mistakes: { name: MistakeName; title: string }[];
  message: string;
}

/** A θ whose rounding error exceeds this fraction of the largest |θⱼ| is too coarse to count as correct. */
const MAX_ROUNDING_ERROR = 0.1;

function isTooCoarse(text: string, correctTheta: number[]): boolean {
  // Sorted, since the intercept may have been entered last.
  const entered = Float64Array.from(
    parseEnteredTheta(text, [correctTheta.length]),
    ({ value }) => value,
  ).sort();
  const expected = Float64Array.from(correctTheta).sort();
  const errors = entered.map((value, j) => value - expected[j]);
  return computeMaxNorm(errors) > MAX_ROUNDING_ERROR * computeMaxNorm(expected);
}

/** Throws an `InputError` if `text` matches nothing and lacks a value. */
export function summariseThetaCheck(text: string, check: ThetaCheck): ThetaOutcome {
  const { verdict, matches, correctTheta, message } = check;
  if (verdict === 'unknown' || matches.length === 0) {
    if (correctTheta) parseEnteredTheta(text, [correctTheta.length]);
    return { status: 'unknown', mistakes: [], message };
  }
  if (matches[0].name !== 'correct') {
    const mistakes = matches.map(({ name, title }) => ({ name, title }));
    return { status: 'mistake', mistakes, message: mistakes.map(({ title }) => title).join(', or: ') };
  }
  if (correctTheta && isTooCoarse(text, correctTheta))
    return { status: 'unknown', mistakes: [], message: 'This θ has too few digits to check.' };
  return {
    status: 'correct',
    mistakes: [],
    message: verdict === 'several' ? 'Some mistakes give these digits too.' : '',
  };
}

/** "4 students: 2 correct, 1 with a usual mistake and 1 unreadable." */
export function describeStatusCounts(outcomes: ThetaOutcome[]): string {
  const counts = thetaStatuses.flatMap((status) => {
    const { length } = outcomes.filter((outcome) => outcome.status === status);
    return length > 0
      ? `${formatCount(length)} ${status === 'mistake' ? 'with a usual mistake' : status}`
      : [];
  });
  return `${formatQuantity(outcomes.length, 'student')}: ${formatList(counts)}.`;
}
