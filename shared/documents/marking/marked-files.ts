/** What the engine computes from an assignment and the returned files, before the teacher's decisions apply. */
import { getGoalPoints } from '../lesson/assignment';
import { describeCondition } from '../lesson/goal';
import type { Lesson, StepSetup } from '../lesson/lesson';
import type { Question } from '../lesson/question';

/** A question or a goal: one column of the gradebook. */
export interface MarkItem {
  id: string;
  /** Such as "Q3" or "Goal 2". */
  label: string;
  stepIndex: number;
  /** Markdown with maths. */
  prompt: string;
  maxPoints: number;
  /** Absent for a goal. */
  question?: Question;
}

export interface AutomaticMark {
  /** `unmarked` needs the teacher: a text answer, or one that could not be checked. */
  status: 'correct' | 'incorrect' | 'unreadable' | 'blank' | 'unmarked';
  /** The text that was typed, or that of the selected choice. Empty for a goal. */
  answer: string;
  answerChecksum: number;
  /** The right answer for this student, formatted. */
  expected?: string;
  /** The number that `answer` was read as. */
  value?: number;
  mistakes: { title: string; why: string }[];
  /** Why a goal is not met, or why an answer could not be checked. */
  reason?: string;
  /** The submitted state of a goal. */
  setup?: StepSetup;
}

export interface MarkedSubmission {
  /** Relative to what was given, through any directories and archives. */
  path: string;
  checksum: number;
  /** As typed. */
  studentId: string;
  savedAt: string;
  fingerprint: string;
  isOutdated: boolean;
  notes: string;
  /** One for each item. */
  marks: AutomaticMark[];
}

/** A file that does not count, and the cause. */
export interface RejectedFile {
  path: string;
  kind: 'damaged' | 'duplicate' | 'foreign' | 'outdated' | 'stray';
  message: string;
  studentId?: string;
  /** Present where the teacher can make it count. */
  submission?: MarkedSubmission;
}

export interface MarkedFiles {
  title: string;
  items: MarkItem[];
  submissions: MarkedSubmission[];
  rejectedFiles: RejectedFile[];
}

/** Questions are numbered through the lesson, and a goal takes the number of its step. */
export function listMarkItems({ steps }: Lesson): MarkItem[] {
  let questionCount = 0;
  return steps.flatMap((step, stepIndex): MarkItem[] => {
    const goal = {
      // A question's ID cannot contain a colon.
      id: `goal:${stepIndex}`,
      label: `Goal ${stepIndex + 1}`,
      stepIndex,
      prompt: step.goal.map(describeCondition).join('; '),
      maxPoints: getGoalPoints(step),
    };
    const questions = (step.questions ?? []).map((question) => {
      const { id, prompt, points: maxPoints } = question;
      return { id, label: `Q${++questionCount}`, stepIndex, prompt, maxPoints, question };
    });
    return step.goal.length > 0 ? [goal, ...questions] : questions;
  });
}
