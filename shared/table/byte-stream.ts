import type { FileRef, Files } from '../base/files';

/** The first chunk is small, since often only a variable's name and shape are read. */
export async function* readFileChunks(
  files: Files,
  file: FileRef,
  start: number,
  end: number,
): AsyncGenerator<Uint8Array> {
  for (let position = start, length = 1024; position < end; position += length, length = 1 << 20) {
    const chunk = new Uint8Array(Math.min(length, end - position));
    yield chunk.subarray(0, await files.read(file, position, chunk));
  }
}

/** Reads exact counts of bytes from chunks of any size. */
export class ByteStream {
  private chunk: Uint8Array = new Uint8Array(0);

  constructor(private readonly chunks: AsyncGenerator<Uint8Array>) {}

  /** Throws a RangeError if the stream ends before `target` is full. */
  async fill(target: Uint8Array): Promise<Uint8Array> {
    for (let filled = 0; filled < target.length;) {
      if (this.chunk.length === 0) {
        const next = await this.chunks.next();
        if (next.done) throw new RangeError(`the stream ends after ${filled} of ${target.length} bytes`);
        this.chunk = next.value;
      }
      const part = this.chunk.subarray(0, target.length - filled);
      target.set(part, filled);
      filled += part.length;
      this.chunk = this.chunk.subarray(part.length);
    }
    return target;
  }

  /** Drains the stream, so that zlib verifies its checksum. Only padding may be left. */
  async finish(): Promise<void> {
    let trailingByteCount = this.chunk.length;
    for await (const chunk of this.chunks)
      if ((trailingByteCount += chunk.length) > 8)
        throw new RangeError('the stream has more than 8 trailing bytes');
  }

  async close(): Promise<void> {
    await this.chunks.return(undefined);
  }
}
