import type { FileHandle } from 'node:fs/promises';
import { openUnlinkedFile, type ReadAt, readFully } from './file-handles';

const CHUNK_BYTES = 4 * 2 ** 20;

/**
 * A copy of a large file, made in the background in a temporary file. A read waits for its chunks, so every byte
 * that has been read is in the copy. Without a copy, as when the temporary directory is full, the original is read.
 */
export class Snapshot {
  /** Each resolves once the file is copied up to the end of that chunk. */
  private chunks: Promise<FileHandle>[] = [];

  constructor(
    private readonly readOriginal: ReadAt,
    size: number,
  ) {
    const buffer = new Uint8Array(CHUNK_BYTES);
    const opened = openUnlinkedFile();
    for (let position = 0; position < size; position += CHUNK_BYTES) {
      const copied = (this.chunks.at(-1) ?? opened).then(async (handle) => {
        await handle.appendFile(buffer.subarray(0, await readOriginal(position, buffer)));
        return handle;
      });
      this.chunks.push(copied);
    }
    this.chunks
      .at(-1)!
      .catch(async () => {
        this.chunks = [];
        await (await opened).close();
      })
      .catch(() => {});
  }

  async read(position: number, target: Uint8Array): Promise<number> {
    const chunk = this.chunks[Math.floor((position + target.length) / CHUNK_BYTES)] ?? this.chunks.at(-1);
    const handle = await chunk?.catch(() => null);
    const count = handle && (await readFully(handle, position, target).catch(() => null));
    return count ?? this.readOriginal(position, target);
  }

  /** Frees the copy's disk space. */
  async release(): Promise<void> {
    const handle = await this.chunks
      .splice(0)
      .at(-1)
      ?.catch(() => null);
    await handle?.close();
  }
}
