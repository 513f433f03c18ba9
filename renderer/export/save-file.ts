import type { FileRef } from '#shared/base/files';
import { platform } from '../platform/platform';
import { notifyFileWritten } from '../state/notifications';
import { createFileName } from '#shared/base/file-name';

interface FileType {
  name: string;
  extension: string;
}

/** Shows the save dialog with `stem` as the suggested name. Resolves to null if the user cancels. */
export const chooseSaveTarget = (stem: string, { name, extension }: FileType): Promise<FileRef | null> =>
  platform.chooseTarget(createFileName(stem, extension), [{ name, extensions: [extension] }]);

/** Calls `createContent`, which may be slow, only after a target is chosen. Text is encoded as UTF-8. */
export async function saveFile(
  stem: string,
  fileType: FileType,
  createContent: () => string | Blob | Promise<string | Blob>,
): Promise<void> {
  const target = await chooseSaveTarget(stem, fileType);
  if (!target) return;
  await platform.write(target, new Uint8Array(await new Blob([await createContent()]).arrayBuffer()));
  notifyFileWritten(target);
}
