import type { FileRef } from '../../../base/files';
import type { TaskContext } from '../../../base/task-context';
import type { Workspace } from '../../../documents/workspace/workspace';
import { storePlans } from '../../results/import-plans';
import type { Session } from '../../session';

interface SaveRequest {
  workspace: Workspace;
  target: FileRef;
  /** The file's name in progress labels and errors. */
  name?: string;
}

export async function saveWorkbook(
  session: Session,
  { workspace, target, name = target.name }: SaveRequest,
  context: TaskContext,
): Promise<void> {
  const { writeWorkbook } = await import('../../../documents/workbook/writer');
  const { files } = session;
  await files.write(
    target,
    writeWorkbook(files, await storePlans(session, workspace, context), name, context),
  );
}

export async function loadWorkbook(
  { files }: Session,
  { file }: { file: FileRef },
  context: TaskContext,
): Promise<Workspace> {
  const { readWorkbook } = await import('../../../documents/workbook/reader');
  return readWorkbook(files, file, context);
}

/** The columns that a hand-out leaves out, unless they are among its `extraColumns`. */
export async function listUnusedColumns(
  session: Session,
  { workspace }: { workspace: Workspace },
  context: TaskContext,
): Promise<string[]> {
  const { findUnusedColumns } = await import('../../results/hand-out');
  const { table, unusedIndices } = await findUnusedColumns(session, workspace, context);
  return unusedIndices.map((index) => table.columns[index].name);
}

/** Writes a hand-out: inside a copy of the web edition if `edition` is given, else as a workbook. */
export async function exportForStudents(
  session: Session,
  { workspace, extraColumns, target, edition }: SaveRequest & { extraColumns: string[]; edition?: FileRef },
  context: TaskContext,
): Promise<void> {
  const { createHandOut } = await import('../../results/hand-out');
  const handOut = await createHandOut(session, workspace, extraColumns, context);
  if (!edition) return saveWorkbook(session, { workspace: handOut, target }, context);
  const { writeStudentPage } = await import('../../../documents/hand-out/student-page');
  await session.files.write(target, writeStudentPage(session.files, edition, handOut, target.name, context));
}
