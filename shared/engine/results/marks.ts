/** Computes every mark from the teacher's workbook and the student's ID. Nothing in a submission is trusted. */
import { overrideProgress } from '../../base/fixed-progress';
import { formatNumber } from '../../base/format';
import { computeJsonChecksum } from '../../base/json-checksum';
import { InputError } from '../../base/notice';
import { CancelledError, type TaskContext } from '../../base/task-context';
import { createTimedContext, TimeoutError } from '../../base/timed-context';
import { applySetup } from '../../documents/lesson/changes';
import type { LessonStep } from '../../documents/lesson/lesson';
import type { Question } from '../../documents/lesson/question';
import {
  type AutomaticMark,
  listMarkItems,
  type MarkedFiles,
  type MarkedSubmission,
  type MarkItem,
  type RejectedFile,
} from '../../documents/marking/marked-files';
import { readReturnedFiles, type ReturnedFile } from '../../documents/marking/returned-files';
import { normaliseStudentId } from '../../documents/submission/student-id';
import type { Submission } from '../../documents/submission/submission';
import type { Workspace } from '../../documents/workspace/workspace';
import type { Session } from '../session';
import { checkAnswer } from './answers';
import {
  type Assignment,
  type AssignmentVersion,
  checkMarkable,
  createVersionFinder,
} from './assignment-versions';
import { checkGoal } from './goal-check';

/** The time for one goal. A submission that has exceeded it gets `repeatMs` for each further goal. Tests vary it. */
export const goalTimeouts = { firstMs: 2000, repeatMs: 100 };
/** With large data, the timeout grows by this multiple of the time that the step's own setup takes. */
const SETUP_TIME_FACTOR = 20;
const EXPECTED_DIGITS = 7;

interface PendingSubmission {
  submission: Submission;
  result: MarkedSubmission;
  hasTimedOut?: boolean;
}

/** The submissions that have the same data. */
interface DataGroup {
  version: AssignmentVersion;
  members: PendingSubmission[];
}

/** Any failure but a cancellation concerns one answer only. */
function describeFailure(error: unknown): string {
  if (error instanceof CancelledError) throw error;
  if (error instanceof TimeoutError) return 'Its state takes too long to compute.';
  return error instanceof InputError ? error.message : `Slopewise met an internal error: ${String(error)}`;
}

async function markAnswer(
  session: Session,
  stepWorkspace: Workspace,
  question: Question,
  { answers }: Submission,
  context: TaskContext,
): Promise<AutomaticMark> {
  const text = answers.find(({ questionId }) => questionId === question.id)?.text ?? '';
  const mark = { answer: text, answerChecksum: computeJsonChecksum(text.trim()), mistakes: [] };
  try {
    const { status, value, expected, mistakes } = await checkAnswer(
      session,
      stepWorkspace,
      question,
      text,
      context,
    );
    if (question.kind === 'choice')
      return {
        ...mark,
        status,
        answer: question.choices[value ?? -1] ?? text,
        expected: question.choices[expected ?? -1],
      };
    const formatted = expected === null ? undefined : formatNumber(expected, EXPECTED_DIGITS);
    return { ...mark, status, mistakes, value: value ?? undefined, expected: formatted };
  } catch (error) {
    return { ...mark, status: text.trim() ? 'unmarked' : 'blank', reason: describeFailure(error) };
  }
}

async function markGoal(
  session: Session,
  workspace: Workspace,
  { stepIndex }: MarkItem,
  pending: PendingSubmission,
  getSetupTime: (step: LessonStep) => Promise<number>,
  context: TaskContext,
): Promise<AutomaticMark> {
  const step = workspace.lesson!.steps[stepIndex];
  const setup = pending.submission.goals.find((goal) => goal.stepIndex === stepIndex)?.setup;
  const mark = { answer: '', answerChecksum: computeJsonChecksum(setup ?? null), mistakes: [], setup };
  if (!setup) return { ...mark, status: 'blank' };
  const timeoutMs =
    goalTimeouts[pending.hasTimedOut ? 'repeatMs' : 'firstMs'] +
    SETUP_TIME_FACTOR * (await getSetupTime(step));
  try {
    const { work } = createTimedContext(context, timeoutMs);
    const { isMet, reason } = await checkGoal(session, { workspace, step, setup }, work);
    return { ...mark, status: isMet ? 'correct' : 'incorrect', reason };
  } catch (error) {
    pending.hasTimedOut ||= error instanceof TimeoutError;
    return {
      ...mark,
      status: error instanceof InputError ? 'incorrect' : 'unmarked',
      reason: describeFailure(error),
    };
  }
}

/** It changes the sources of `session`, and so evicts its results. */
export async function markReturnedFiles(
  session: Session,
  { data, lesson, files }: Assignment & { files: ReturnedFile[] },
  context: TaskContext,
): Promise<MarkedFiles> {
  checkMarkable(lesson);
  const items = listMarkItems(lesson);
  const submissions: MarkedSubmission[] = [];
  const rejectedFiles: RejectedFile[] = [];
  let markCount = 0;
  const markContext = overrideProgress(
    context,
    'Marking',
    () => markCount / (submissions.length * items.length || 1),
  );
  const findVersion = createVersionFinder(session, { data, lesson }, markContext);

  const groups = new Map<string, DataGroup>();
  for await (const entry of readReturnedFiles(session.files, files, context)) {
    if ('kind' in entry) {
      rejectedFiles.push(entry);
      continue;
    }
    const { path, submission } = entry;
    const { assignment, studentId, savedAt, notes } = submission;
    if (assignment.id !== lesson.id) {
      const message = `It answers another assignment${assignment.title && `, “${assignment.title}”`}.`;
      rejectedFiles.push({ path, studentId, kind: 'foreign', message });
      continue;
    }
    const { fingerprint } = assignment;
    const version = await findVersion(fingerprint);
    const checksum = computeJsonChecksum(submission);
    const isOutdated = fingerprint !== version.fingerprint;
    const result = { path, checksum, studentId, savedAt, fingerprint, isOutdated, notes, marks: [] };
    submissions.push(result);
    const key = JSON.stringify([version.fingerprint, lesson.studentData && normaliseStudentId(studentId)]);
    if (!groups.has(key)) groups.set(key, { version, members: [] });
    groups.get(key)!.members.push({ submission, result });
  }

  const setupTimes = new Map<LessonStep, number>();
  for (const { version, members } of groups.values()) {
    const workspace = await version.getStudentWorkspace(members[0].submission.studentId);
    async function getSetupTime(step: LessonStep): Promise<number> {
      if (!setupTimes.has(step)) {
        const { work, getElapsed } = createTimedContext(markContext);
        await checkGoal(session, { workspace, step, setup: step.setup }, work).catch(describeFailure);
        setupTimes.set(step, getElapsed());
      }
      return setupTimes.get(step)!;
    }
    // Item by item, so that a step's fit is still cached for the next member.
    for (const item of version.items) {
      const stepWorkspace = applySetup(workspace, workspace.lesson!.steps[item.stepIndex].setup);
      for (const pending of members) {
        await markContext.checkpoint('', null);
        pending.result.marks.push(
          await (item.question
            ? markAnswer(session, stepWorkspace, item.question, pending.submission, markContext)
            : markGoal(session, workspace, item, pending, getSetupTime, markContext)),
        );
        markCount++;
      }
    }
  }
  return { title: lesson.title, items, submissions, rejectedFiles };
}
