import type { TaskContext } from '../../../base/task-context';
import type { Workspace } from '../../../documents/workspace/workspace';
import { FIRST_PARTIAL_ATTEMPT, LAST_ATTEMPT } from '../../../table/generated-data';
import { Session } from '../../session';

/** `workspace` with the data of the student `studentId`, in place of the teacher's or another student's. */
export async function assignStudentData(
  session: Session,
  { workspace, studentId }: { workspace: Workspace; studentId: string },
  context: TaskContext,
): Promise<Workspace> {
  const { prepareStudentData } = await import('../../results/student-data');
  return (await prepareStudentData(session, workspace, context))(studentId);
}

const TRIAL_STUDENT_COUNT = 5;

/** Whether the steps reject so many draws that students would get much of the teacher's own data. */
export async function isStudentDataConstrained(
  { files }: Session,
  { workspace }: { workspace: Workspace },
  context: TaskContext,
): Promise<boolean> {
  const { prepareStudentData } = await import('../../results/student-data');
  // In a session of its own, since each draw evicts the cached results of the open data.
  const assign = await prepareStudentData(new Session(files), workspace, context);
  let attemptCount = 0;
  for (let student = 0; student < TRIAL_STUDENT_COUNT; student++)
    attemptCount += (await assign(`trial${student}`)).data.sources[0]?.draw?.attempt ?? 0;
  return attemptCount / TRIAL_STUDENT_COUNT > (FIRST_PARTIAL_ATTEMPT + LAST_ATTEMPT) / 2;
}
