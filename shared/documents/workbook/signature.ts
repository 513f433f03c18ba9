import { type FileRef, type Files, readBytes } from '../../base/files';

/** The prefix of every version. The NUL byte prevents git and mail clients from converting line endings. */
export const WORKBOOK_SIGNATURE = 'Slopewise workbook\0\n';

/** Tests the signature, regardless of the file name. */
export async function isWorkbook(files: Files, file: FileRef): Promise<boolean> {
  return (
    String.fromCharCode(...(await readBytes(files, file, WORKBOOK_SIGNATURE.length))) === WORKBOOK_SIGNATURE
  );
}
