import type { FileRef } from '../../../base/files';
import type { TaskContext } from '../../../base/task-context';
import { applySetup, selectLessonStep } from '../../../documents/lesson/changes';
import type { Lesson, StepSetup } from '../../../documents/lesson/lesson';
import type { Gradebook } from '../../../documents/marking/gradebook';
import type { MarkedFiles } from '../../../documents/marking/marked-files';
import type { ReturnedFile } from '../../../documents/marking/returned-files';
import type { Workspace } from '../../../documents/workspace/workspace';
import type { Assignment } from '../../results/assignment-versions';
import { checkGoal, type GoalCheck } from '../../results/goal-check';
import { Session } from '../../session';

/** It has a session of its own, since students' data would evict the window's results. */
export async function markSubmissions(
  { files }: Session,
  request: Assignment & { files: ReturnedFile[] },
  context: TaskContext,
): Promise<MarkedFiles> {
  const { markReturnedFiles } = await import('../../results/marks');
  return markReturnedFiles(new Session(files), request, context);
}

/** The marker's verdict on a state, so that the player records only a state that will earn the points. */
export const verifyGoal = (
  session: Session,
  request: Parameters<typeof checkGoal>[1],
  context: TaskContext,
): Promise<GoalCheck> => checkGoal(session, request, context);

interface StudentStateRequest extends Required<Assignment> {
  studentId: string;
  fingerprint: string;
  stepIndex: number;
  /** As submitted; the step's own by default. */
  setup?: StepSetup;
}

/** A workspace without a lesson that shows one step on a student's data. */
export async function getStudentState(
  { files }: Session,
  { studentId, fingerprint, stepIndex, setup, ...assignment }: StudentStateRequest,
  context: TaskContext,
): Promise<Workspace> {
  const { createVersionFinder } = await import('../../results/assignment-versions');
  const version = await createVersionFinder(new Session(files), assignment, context)(fingerprint);
  const workspace = selectLessonStep(await version.getStudentWorkspace(studentId), stepIndex);
  return { ...(setup ? applySetup(workspace, setup) : workspace), notes: '', lesson: undefined };
}

/** Writes a zip archive with a page for each student. */
export async function saveFeedbackPages(
  { files }: Session,
  { gradebook, lesson, target }: { gradebook: Gradebook; lesson: Lesson; target: FileRef },
  context: TaskContext,
): Promise<void> {
  const { writeFeedbackPages } = await import('../../../documents/marking/feedback-page');
  const { Zip, ZipDeflate } = await import('fflate');
  const chunks: Uint8Array[] = [];
  const archive = new Zip((_, chunk) => chunks.push(chunk));
  let pageCount = 0;
  for (const { name, page } of writeFeedbackPages(gradebook, lesson)) {
    await context.checkpoint(`Writing ${target.name}`, pageCount++ / gradebook.rows.length);
    const entry = new ZipDeflate(name);
    archive.add(entry);
    entry.push(new TextEncoder().encode(page), true);
  }
  archive.end();
  await files.write(target, chunks);
}
