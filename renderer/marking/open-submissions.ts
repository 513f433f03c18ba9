import type { FileRef } from '#shared/base/files';
import { InputError } from '#shared/base/notice';
import { continueFromSubmission } from '../classroom/lesson/student-work';
import { documentWorkspace } from '../document/document-state';
import { addReturnedFiles, canMark } from './marking-state';

/** Marks `files` in the teacher's workbook. In a hand-out, a student continues from their own file. */
export async function openSubmissions(files: FileRef[]): Promise<void> {
  if (canMark()) return addReturnedFiles(files.map((file) => ({ path: file.name, file })));
  if (documentWorkspace.value?.lesson?.id !== undefined && files.length === 1)
    return continueFromSubmission(files[0]);
  const subject =
    files.length === 1 ? `${files[0].name} is a student’s submission` : 'Those are students’ submissions';
  throw new InputError(
    'needs-assignment',
    `${subject}. To mark, first open the workbook in which you wrote the assignment, not the students’ copy.`,
  );
}
