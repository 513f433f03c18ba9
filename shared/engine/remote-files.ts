/** The server and the client of `Files` over a message port, for an engine in another process or worker. */
import type { ByteChunks, FileRef, Files } from '../base/files';
import { connectRpc, type EnginePort } from './rpc';

interface HostCalls {
  read(file: FileRef, position: number, length: number): Promise<Uint8Array>;
  store(name: string, size: number, streamId: number): Promise<FileRef>;
  /** The host pulls the chunks one by one, so a slow disk applies backpressure and memory stays bounded. */
  write(file: FileRef, streamId: number): Promise<void>;
}

interface WriterCalls {
  readNextChunk(streamId: number): Promise<Uint8Array | null>;
}

const MESSAGE_BYTES = 4 * 2 ** 20;

/** Copies, because a message carries the whole buffer behind a view and cannot carry shared memory. */
async function* splitIntoMessages(chunks: ByteChunks): AsyncGenerator<Uint8Array, null> {
  for await (const chunk of chunks)
    for (let start = 0; start < chunk.length; start += MESSAGE_BYTES)
      yield new Uint8Array(chunk.subarray(start, start + MESSAGE_BYTES));
  return null;
}

/** Returns the function to call when the engine has exited: it aborts the writes in progress. */
export function serveFiles(files: Files, port: EnginePort): () => void {
  async function* pullChunks(streamId: number): AsyncGenerator<Uint8Array> {
    for (let chunk; (chunk = await engine.readNextChunk(streamId));) yield chunk;
  }
  const engine = connectRpc<WriterCalls, HostCalls>(
    {
      async read(file, position, length) {
        const bytes = new Uint8Array(length);
        return bytes.subarray(0, await files.read(file, position, bytes));
      },
      async store(name, size, streamId) {
        const bytes = new Uint8Array(size);
        let count = 0;
        for await (const chunk of pullChunks(streamId)) {
          bytes.set(chunk, count);
          count += chunk.length;
        }
        return files.store(name, bytes);
      },
      write: (file, streamId) => files.write(file, pullChunks(streamId)),
    },
    port,
  );
  return () => engine.$close();
}

export function createRemoteFiles(port: EnginePort): Files {
  const streams = new Map<number, () => Promise<Uint8Array | null>>();
  let streamCount = 0;
  const host = connectRpc<HostCalls, WriterCalls>(
    { readNextChunk: (streamId) => streams.get(streamId)!() },
    port,
  );

  /** Lets the host pull `chunks` until `call` settles. */
  async function withStream<Result>(
    chunks: ByteChunks,
    call: (streamId: number) => Promise<Result>,
  ): Promise<Result> {
    const streamId = streamCount++;
    const messages = splitIntoMessages(chunks);
    // The caller gets its original error, such as `CancelledError`, and not the clone that the host returns.
    let sourceError: unknown;
    streams.set(streamId, async () => {
      try {
        return (await messages.next()).value;
      } catch (error) {
        throw (sourceError = error);
      }
    });
    try {
      return await call(streamId);
    } catch (error) {
      throw sourceError ?? error;
    } finally {
      streams.delete(streamId);
      await messages.return(null);
    }
  }

  return {
    async read(file, position, target) {
      let count = 0;
      while (count < target.length) {
        const length = Math.min(MESSAGE_BYTES, target.length - count);
        const bytes = await host.read(file, position + count, length);
        target.set(bytes, count);
        count += bytes.length;
        if (bytes.length < length) break;
      }
      return count;
    },
    store: (name, bytes) => withStream([bytes], (streamId) => host.store(name, bytes.length, streamId)),
    write: (file, chunks) => withStream(chunks, (streamId) => host.write(file, streamId)),
  };
}
