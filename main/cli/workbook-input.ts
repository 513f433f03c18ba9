/** A workbook as the FILE of a command: its data, edits and present model, under the command's own options. */
import type { FileRef } from '#shared/base/files';
import { InputError } from '#shared/base/notice';
import type { TaskContext } from '#shared/base/task-context';
import { isHandOut } from '#shared/documents/lesson/assignment';
import { selectLessonStep } from '#shared/documents/lesson/changes';
import { readWorkbook } from '#shared/documents/workbook/reader';
import type { TableState, Workspace } from '#shared/documents/workspace/workspace';
import { carryOverState } from '#shared/engine/results/carry-over-state';
import type { Session } from '#shared/engine/session';
import type { ImportOptions } from '#shared/table/data-spec';

/** Lists of codes, lines and columns are added to. Any other option is replaced. */
function mergeOptions(saved: ImportOptions, overrides: [string, unknown][]): ImportOptions {
  const merged = overrides.map(([key, value]) => {
    const savedValue = saved[key as keyof ImportOptions];
    return [
      key,
      Array.isArray(savedValue) && key !== 'variables' ? [...savedValue, ...(value as [])] : value,
    ];
  });
  return { ...saved, ...Object.fromEntries(merged) };
}

async function getStudentWorkspace(
  session: Session,
  workspace: Workspace,
  studentId: string,
  context: TaskContext,
): Promise<Workspace> {
  if (!workspace.lesson?.studentData)
    throw new InputError(
      'no-student-data',
      '--student needs a lesson that gives each student their own data.',
    );
  const { createHandOut } = await import('#shared/engine/results/hand-out');
  const { prepareStudentData } = await import('#shared/engine/results/student-data');
  const firstStep = selectLessonStep(workspace, 0);
  const handOut = isHandOut(workspace.lesson)
    ? firstStep
    : await createHandOut(session, firstStep, [], context);
  return (await prepareStudentData(session, handOut, context))(studentId);
}

export async function openWorkbookInput(
  session: Session,
  file: FileRef,
  options: ImportOptions,
  context: TaskContext,
  studentId?: string,
): Promise<TableState & Pick<Workspace, 'testSources'>> {
  const saved = await readWorkbook(session.files, file, context);
  const workspace =
    studentId === undefined ? saved : await getStudentWorkspace(session, saved, studentId, context);
  const overrides = Object.entries(options).filter(([, value]) => value !== undefined);
  if (overrides.length === 0) return workspace;
  const sources = workspace.data.sources.map((source) => ({
    ...source,
    options: mergeOptions(source.options, overrides),
  }));
  return { ...workspace, ...(await carryOverState(session, { ...workspace, sources }, context)) };
}
