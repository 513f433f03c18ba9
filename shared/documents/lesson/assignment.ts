import { toBase64url } from '@exodus/bytes/base64.js';
import { formatList, formatNumber, formatQuantity } from '../../base/format';
import type { Lesson, LessonStep } from './lesson';
import type { Question } from './question';

const DEFAULT_GOAL_POINTS = 1;

const ID_BYTES = 9;

/** A random identifier for a lesson or a question. */
export const createId = (): string => toBase64url(crypto.getRandomValues(new Uint8Array(ID_BYTES)));

export const isAssignment = ({ mode }: Lesson): boolean => mode === 'assignment';

/** Whether a student must give an ID before the first step. */
export const needsStudentId = (lesson: Lesson): boolean =>
  isAssignment(lesson) || lesson.studentData !== undefined;

export const isHandOut = ({ fingerprint }: Lesson): boolean => fingerprint !== undefined;

export const getGoalPoints = ({ goal, goalPoints = DEFAULT_GOAL_POINTS }: LessonStep): number =>
  goal.length > 0 ? goalPoints : 0;

export const listQuestions = ({ steps }: Lesson): Question[] => steps.flatMap((step) => step.questions ?? []);

/** Questions are numbered through the whole lesson, from 1. */
export const getQuestionNumber = (lesson: Lesson, question: Question): number =>
  listQuestions(lesson).indexOf(question) + 1;

export const formatPoints = (points: number): string =>
  `${formatNumber(points, 6)} ${points === 1 ? 'point' : 'points'}`;

/** "5 questions and 1 goal, for 10 points." Empty if the lesson has neither. */
export function describeTasks(lesson: Lesson): string {
  const questionPoints = listQuestions(lesson).map(({ points }) => points);
  const goalPoints = lesson.steps.filter(({ goal }) => goal.length > 0).map(getGoalPoints);
  const counts = Object.entries({ question: questionPoints, goal: goalPoints }).flatMap(
    ([noun, { length }]) => (length > 0 ? formatQuantity(length, noun) : []),
  );
  const total = [...questionPoints, ...goalPoints].reduce((sum, points) => sum + points, 0);
  return counts.length > 0 ? `${formatList(counts)}, for ${formatPoints(total)}.` : '';
}

/** Removes an assignment's keys and the explanations of its goals. A practice lesson needs both for feedback. */
export function removeKeys(lesson: Lesson): Lesson {
  if (!isAssignment(lesson)) return lesson;
  const steps = lesson.steps.map((step) => ({
    ...step,
    explanation: '',
    questions: step.questions?.map((question) => ({ ...question, key: undefined })),
  }));
  return { ...lesson, steps };
}
