/** As `DecompressionStream` names them: `deflate` is zlib's framing. */
export type CompressionFormat = 'deflate' | 'gzip';

declare class DecompressionStream {
  constructor(format: CompressionFormat);
  writable: {
    getWriter(): {
      write(bytes: Uint8Array): Promise<void>;
      close(): Promise<void>;
      abort(reason: unknown): Promise<void>;
    };
  };
  readable: { getReader(): { read(): Promise<{ value?: Uint8Array }>; cancel(): Promise<void> } };
}

/** `Threads.inflate` implemented with `DecompressionStream`. */
export async function* inflateChunks(
  chunks: AsyncIterable<Uint8Array>,
  format: CompressionFormat,
): AsyncGenerator<Uint8Array> {
  const stream = new DecompressionStream(format);
  const [writer, reader] = [stream.writable.getWriter(), stream.readable.getReader()];
  async function writeChunks(): Promise<void> {
    for await (const chunk of chunks) await writer.write(chunk);
    await writer.close();
  }
  // An error of the input aborts the stream, so `reader` throws it.
  writeChunks()
    .catch((error) => writer.abort(error))
    .catch(() => {});
  try {
    for (let { value } = await reader.read(); value; { value } = await reader.read()) yield value;
  } finally {
    reader.cancel().catch(() => {});
  }
}
