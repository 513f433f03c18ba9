import { clearProgress } from './progress';
import { sanitiseLines } from './sanitise';

const ignoreError = (): void => {};

/** Resolves once the stream has flushed the chunk, so that a slow reader applies backpressure. */
function writeChunk(stream: NodeJS.WriteStream, chunk: string | Uint8Array): Promise<void> {
  if (stream.isTTY) clearProgress();
  // A failure reaches the callback as well, and is handled there. The listener that a worker's pipe adds rethrows it.
  if (stream.listenerCount('error', ignoreError) === 0) stream.on('error', ignoreError);
  return new Promise((resolve, reject) =>
    stream.write(chunk, (error) => (error ? reject(error) : resolve())),
  );
}

export const printText = (text: string): Promise<void> => writeChunk(process.stdout, sanitiseLines(text));

export const printError = (text: string): Promise<void> => writeChunk(process.stderr, sanitiseLines(text));

export const printJson = (value: unknown): Promise<void> => printText(`${JSON.stringify(value, null, 2)}\n`);

/** A file or a pipe gets the bytes as they are; only a TTY needs escaping. */
export async function printChunks(chunks: AsyncIterable<Uint8Array>): Promise<void> {
  const decoder = new TextDecoder();
  for await (const chunk of chunks) {
    await (process.stdout.isTTY
      ? printText(decoder.decode(chunk, { stream: true }))
      : writeChunk(process.stdout, chunk));
  }
}

/** As when `head` has read enough. */
export const isClosedPipe = (error: unknown): boolean => (error as NodeJS.ErrnoException)?.code === 'EPIPE';
