export const WORKBOOK_EXTENSION = '.slopewise';

export const hasWorkbookExtension = (name: string): boolean =>
  name.toLowerCase().endsWith(WORKBOOK_EXTENSION);

export type ByteChunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** A file that the user chose, or bytes that the host stores. Only the host can turn `id` into bytes. */
export interface FileRef {
  id: string;
  name: string;
  size: number;
  /** Where it is on disk, if it is: for display and for exported scripts, never for access. */
  path?: string;
  /** In a browser, how it is written: in place, or as a download, whose outcome a page cannot observe. */
  writeMode?: 'in-place' | 'download';
}

/** The engine's file I/O. A failure is an `InputError` that names the file and the cause. */
export interface Files {
  /** Fills `target` from `position` on, and returns the count, which is short only at the end of the file. */
  read(file: FileRef, position: number, target: Uint8Array): Promise<number>;
  /** Stores bytes that have no file of their own, such as a workbook's data, even if the engine restarts. */
  store(name: string, bytes: Uint8Array): Promise<FileRef>;
  /** Replaces the file atomically: on any failure the old one stays intact. */
  write(file: FileRef, chunks: ByteChunks): Promise<void>;
}

export async function readBytes(files: Files, file: FileRef, length = file.size): Promise<Uint8Array> {
  const bytes = new Uint8Array(Math.min(length, file.size));
  return bytes.subarray(0, await files.read(file, 0, bytes));
}
