import { type FileRef, hasWorkbookExtension, readBytes } from '../../../base/files';
import { isModelFile } from '../../../documents/model-file/signature';
import { isSubmission, SUBMISSION_HEAD_BYTES } from '../../../documents/submission/signature';
import { isWorkbook } from '../../../documents/workbook/signature';
import type { Session } from '../../session';

/** What a file is, by its content. One named as a workbook counts as one, so that damage is reported as such. */
export async function recogniseFile(
  { files }: Session,
  { file }: { file: FileRef },
): Promise<'workbook' | 'submission' | 'model' | 'data'> {
  if (hasWorkbookExtension(file.name) || (await isWorkbook(files, file))) return 'workbook';
  if (isSubmission(file.name, await readBytes(files, file, SUBMISSION_HEAD_BYTES))) return 'submission';
  return (await isModelFile(files, file)) ? 'model' : 'data';
}
