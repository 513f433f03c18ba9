/** Builds the hand-out that a submission answers again, from the teacher's workbook. */
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { selectExtraColumns } from '../../documents/hand-out/fingerprint';
import { isAssignment } from '../../documents/lesson/assignment';
import { replaceSetups, selectLessonStep } from '../../documents/lesson/changes';
import type { Lesson } from '../../documents/lesson/lesson';
import { listMarkItems, type MarkItem } from '../../documents/marking/marked-files';
import { createWorkspace } from '../../documents/workspace/changes';
import type { Workspace } from '../../documents/workspace/workspace';
import type { Session } from '../session';
import { createHandOut, findUnusedColumns } from './hand-out';
import { correctSetups } from './lesson-corrections';
import { prepareStudentData } from './student-data';

/** The parts of the teacher's workspace that marks depend on. */
export type Assignment = Pick<Workspace, 'data' | 'lesson'>;

export interface AssignmentVersion {
  fingerprint: string;
  /** With their keys. */
  items: MarkItem[];
  getStudentWorkspace(studentId: string): Promise<Workspace>;
}

/** Throws an `InputError` unless submissions can be marked from `lesson`. */
export function checkMarkable(lesson?: Lesson): asserts lesson is Lesson {
  if (lesson?.id === undefined)
    throw new InputError(
      'not-an-assignment',
      'This workbook has no assignment, so it cannot mark submissions.',
    );
  if (lesson.fingerprint !== undefined && isAssignment(lesson)) {
    const message =
      'This is the students’ copy of the assignment, which holds no key. Mark from the workbook that you exported it from.';
    throw new InputError('is-hand-out', message);
  }
}

/**
 * Returns the function from an untrusted fingerprint to its version. If the teacher's workbook no longer yields that
 * fingerprint, the result is the current version.
 */
export function createVersionFinder(
  session: Session,
  { data, lesson }: Required<Assignment>,
  context: TaskContext,
): (fingerprint: string) => Promise<AssignmentVersion> {
  const workspace = { ...createWorkspace(data, lesson.steps[lesson.position].setup.model), lesson };
  const versions = new Map<string, AssignmentVersion>();

  /** An export takes the corrections that no step holds yet, but such edits may as well have been made since. */
  async function getVersion(fingerprint: string, takesCorrections: boolean): Promise<AssignmentVersion> {
    const setups = takesCorrections ? await correctSetups(session, workspace, context) : null;
    const source = selectLessonStep(setups ? replaceSetups(workspace, setups) : workspace, 0);
    const { table, unusedIndices } = await findUnusedColumns(session, source, context);
    const extraColumns = selectExtraColumns(fingerprint, unusedIndices).map(
      (index) => table.columns[index].name,
    );
    const key = JSON.stringify([setups !== null, extraColumns]);
    if (!versions.has(key)) {
      const handOut = await createHandOut(session, source, extraColumns, context);
      versions.set(key, {
        fingerprint: handOut.lesson!.fingerprint!,
        items: listMarkItems(source.lesson!),
        getStudentWorkspace: await prepareStudentData(session, handOut, context),
      });
    }
    return versions.get(key)!;
  }
  const matches = new Map<string, AssignmentVersion>();
  return async (fingerprint) => {
    if (!matches.has(fingerprint)) {
      const stored = await getVersion(fingerprint, false);
      const corrected = stored.fingerprint === fingerprint ? stored : await getVersion(fingerprint, true);
      matches.set(fingerprint, corrected.fingerprint === fingerprint ? corrected : stored);
    }
    return matches.get(fingerprint)!;
  };
}
