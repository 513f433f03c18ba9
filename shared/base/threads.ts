import { inflateChunks, type CompressionFormat } from './inflate';

/** A function that any thread can run. Threads find it by name, so its input and output must be cloneable. */
export interface Job<Input, Output> {
  name: string;
  run(input: Input): Output | Promise<Output>;
}

/** How the engine gets its threads. Thread 0 is the caller's own; the others start on first use. */
export interface Threads {
  readonly count: number;
  /** Zeroed memory that every thread sees without a copy. */
  allocate(byteLength: number): ArrayBufferLike;
  run<Input, Output>(thread: number, job: Job<Input, Output>, input: Input): Promise<Output>;
  /** Yields to the event loop, where the results of other threads arrive. */
  receiveResults(): Promise<void>;
  /** Decompresses lazily, so that a decompression bomb costs no more than the bytes that are consumed. */
  inflate(chunks: AsyncIterable<Uint8Array>, format: CompressionFormat): AsyncGenerator<Uint8Array>;
}

export const singleThread: Threads = {
  count: 1,
  allocate: (byteLength) => new ArrayBuffer(byteLength),
  run: async (_thread, job, input) => job.run(input),
  receiveResults: async () => {},
  inflate: inflateChunks,
};
