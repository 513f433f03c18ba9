import type { TaskContext } from '../../base/task-context';
import { answerQuantities } from '../../documents/lesson/answer-quantities';
import type { NumberQuestion, Question } from '../../documents/lesson/question';
import { isWithinTolerance, parseAnswer } from '../../documents/lesson/typed-answer';
import type { Session } from '../session';
import { computeAnswerQuantity, type StepState } from './answer-quantity';
import { type AnswerMistake, getSimulatedAnswers } from './simulated-answers';

export interface AnswerCheck {
  /** `unmarked` is an answer to a text question, or to a question without a key. */
  status: 'correct' | 'incorrect' | 'unreadable' | 'blank' | 'unmarked';
  /** The number that was typed, or the index of the choice. */
  value: number | null;
  expected: number | null;
  /** The likely causes of an incorrect number. Several are listed where they give the same value. */
  mistakes: AnswerMistake[];
}

/** Simulated mistakes whose values differ by less than this fraction are indistinguishable. */
const TIE_TOLERANCE = { kind: 'relative', value: 1e-9 } as const;

async function checkNumber(
  session: Session,
  state: StepState,
  { quantity, tolerance }: NonNullable<NumberQuestion['key']>,
  text: string,
  context: TaskContext,
): Promise<AnswerCheck> {
  const expected = await computeAnswerQuantity(session, state, quantity, context);
  const values = parseAnswer(text, answerQuantities[quantity.name].isFraction);
  const findMatch = (target: number): number | undefined =>
    values.find((value) => isWithinTolerance(value, target, tolerance));
  const value = findMatch(expected) ?? values.at(0) ?? null;
  const check = { value, expected, mistakes: [] };
  if (value === null) return { ...check, status: text.trim() ? 'unreadable' : 'blank' };
  if (findMatch(expected) !== undefined) return { ...check, status: 'correct' };

  const getDistance = (target: number): number => Math.abs(findMatch(target)! - target);
  const matches = (await getSimulatedAnswers(session, state, quantity, context))
    .filter((answer) => findMatch(answer.value) !== undefined)
    .sort((a, b) => getDistance(a.value) - getDistance(b.value));
  if (matches.some(({ mistake }) => !mistake)) return { ...check, status: 'correct' };
  const nearest = matches.filter((answer) =>
    isWithinTolerance(answer.value, matches[0].value, TIE_TOLERANCE),
  );
  return { ...check, status: 'incorrect', mistakes: nearest.map(({ mistake }) => mistake!) };
}

/**
 * Checks `text` as typed; for a choice it is the option's index. Throws an `InputError` where the question's quantity
 * is undefined in `state`.
 */
export async function checkAnswer(
  session: Session,
  state: StepState,
  question: Question,
  text: string,
  context: TaskContext,
): Promise<AnswerCheck> {
  if (question.kind === 'number' && question.key)
    return checkNumber(session, state, question.key, text, context);
  const expected = question.kind === 'choice' ? (question.key?.choiceIndex ?? null) : null;
  const check = { value: null, expected, mistakes: [] };
  if (text.trim() === '') return { ...check, status: 'blank' };
  if (question.kind !== 'choice' || expected === null) return { ...check, status: 'unmarked' };
  const value = question.choices.findIndex((_, index) => String(index) === text);
  if (value < 0) return { ...check, status: 'unreadable' };
  return { ...check, value, status: value === expected ? 'correct' : 'incorrect' };
}
