import { InputError } from '#shared/base/notice';
import { platform } from '../platform/platform';
import { addReturnedFiles } from './marking-state';

type DroppedFiles = AsyncGenerator<{ path: string; file: File }>;
type DirectoryHandle = FileSystemDirectoryHandle & { values(): AsyncIterable<FileSystemHandle> };
type DroppedItem = DataTransferItem & { getAsFileSystemHandle?(): Promise<FileSystemHandle> };

async function* listEntryFiles(entry: FileSystemEntry): DroppedFiles {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    yield { path: entry.fullPath.slice(1), file };
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const readBatch = (): Promise<FileSystemEntry[]> =>
    new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch; (batch = await readBatch()).length > 0;)
    for (const child of batch) yield* listEntryFiles(child);
}

async function* listHandleFiles(
  pending: FileSystemHandle | Promise<FileSystemHandle>,
  prefix = '',
): DroppedFiles {
  const handle = await pending;
  const path = prefix + handle.name;
  if (handle.kind === 'file') yield { path, file: await (handle as FileSystemFileHandle).getFile() };
  else
    for await (const child of (handle as DirectoryHandle).values()) yield* listHandleFiles(child, `${path}/`);
}

/** On a file: page Chromium reads only handles, whereas Electron is denied them and Firefox has none. */
const listItemFiles = (item: DroppedItem): DroppedFiles =>
  platform.edition === 'web' && item.getAsFileSystemHandle
    ? listHandleFiles(item.getAsFileSystemHandle())
    : listEntryFiles(item.webkitGetAsEntry()!);

/** Marks the files of a drop that includes a directory. It must be called while the drop event is dispatched. */
export async function markDroppedDirectories(items: DataTransferItem[]): Promise<void> {
  const found = [];
  try {
    for (const listing of items.map(listItemFiles)) for await (const item of listing) found.push(item);
  } catch {
    throw new InputError('cannot-read', 'Cannot read that folder. Drop its files, or a zip file of it.');
  }
  const files = await platform.acceptDropped(found.map(({ file }) => file));
  await addReturnedFiles(found.map(({ path }, index) => ({ path, file: files[index] })));
}
