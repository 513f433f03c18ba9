import type { FileHandle } from 'node:fs/promises';
import { openUnlinkedFile, type ReadAt, readFully } from './file-handles';

/** Stores bytes until the process exits, since undo may return to any of them. */
export class ByteStore {
  private spillFile?: FileHandle;
  private queue: Promise<unknown> = Promise.resolve();

  /** Once `remainingMemoryBytes` is used up, further bytes go to a temporary file. */
  constructor(private remainingMemoryBytes = 64 * 2 ** 20) {}

  async store(bytes: Uint8Array): Promise<ReadAt> {
    if (bytes.length > this.remainingMemoryBytes) {
      const appended = this.queue.then(() => this.append(bytes)).catch(() => null);
      this.queue = appended;
      const read = await appended;
      // A full disk must not stop a file from opening: the bytes then stay in memory.
      if (read) return read;
    }
    this.remainingMemoryBytes = Math.max(0, this.remainingMemoryBytes - bytes.length);
    return createMemoryReader(bytes);
  }

  private async append(bytes: Uint8Array): Promise<ReadAt> {
    const handle = (this.spillFile ??= await openUnlinkedFile());
    const { size: start } = await handle.stat();
    await handle.appendFile(bytes);
    return createFileReader(handle, start, bytes.length);
  }
}

const createMemoryReader =
  (bytes: Uint8Array): ReadAt =>
  async (position, target) => {
    const chunk = bytes.subarray(position, position + target.length);
    target.set(chunk);
    return chunk.length;
  };

const createFileReader =
  (handle: FileHandle, start: number, size: number): ReadAt =>
  (position, target) =>
    readFully(handle, start + position, target.subarray(0, Math.max(0, size - position)));
