import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { BirpcReturn } from 'birpc';
import type { Job, Threads } from '#shared/base/threads';
import { connectRpc } from '#shared/engine/rpc';
import type { ThreadCalls } from './thread';

/** Beyond this, memory bandwidth and start-up cancel the speed-up. */
const MAX_THREAD_COUNT = 8;
/** A job's garbage is short-lived, and V8 would otherwise let it fill tens of megabytes in each thread. */
const YOUNG_HEAP_MB = 6;
const INFLATE_CHUNK_BYTES = 1 << 18;

interface PoolWorker {
  worker: Worker;
  calls: BirpcReturn<ThreadCalls>;
  activeJobCount: number;
}

/** Worker threads start on first use, and keep the process alive only while they have a job. */
export class NodeThreads implements Threads {
  private readonly workers = new Map<number, PoolWorker>();

  /** `threadFile` is the bundle of thread.ts. */
  constructor(
    private readonly threadFile: string | URL,
    readonly count = Math.min(availableParallelism(), MAX_THREAD_COUNT),
  ) {}

  allocate(byteLength: number): ArrayBufferLike {
    return new SharedArrayBuffer(byteLength);
  }

  async run<Input, Output>(thread: number, job: Job<Input, Output>, input: Input): Promise<Output> {
    if (thread === 0) return job.run(input);
    const poolWorker = this.workers.get(thread) ?? this.startWorker(thread);
    if (poolWorker.activeJobCount++ === 0) poolWorker.worker.ref();
    try {
      return (await poolWorker.calls.run(job.name, input)) as Output;
    } finally {
      if (--poolWorker.activeJobCount === 0) poolWorker.worker.unref();
    }
  }

  receiveResults(): Promise<void> {
    return new Promise((resolve) => setImmediate(resolve));
  }

  /** `createUnzip` detects the compression format from the header. */
  async *inflate(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    // Buffering on both sides lets zlib run while one chunk is being consumed and another read.
    const options = {
      chunkSize: INFLATE_CHUNK_BYTES,
      readableHighWaterMark: 2 * INFLATE_CHUNK_BYTES,
      writableHighWaterMark: 8 * INFLATE_CHUNK_BYTES,
    };
    const decompressor = process.getBuiltinModule('node:zlib').createUnzip(options);
    // The pipeline propagates an error of the input to `decompressor`, whose iterator throws it.
    yield* process.getBuiltinModule('node:stream').pipeline(chunks, decompressor, () => {});
  }

  /** Starts the workers eagerly, so that their start-up overlaps the caller's. */
  startAll(): void {
    for (let thread = 1; thread < this.count; thread++)
      if (!this.workers.has(thread)) this.startWorker(thread);
  }

  /** Shared memory is freed only once every thread that has referenced it has collected its garbage. */
  collectGarbage(): void {
    for (const { calls } of this.workers.values()) void calls.collectGarbage.asEvent();
    globalThis.gc?.();
  }

  private startWorker(thread: number): PoolWorker {
    const worker = new Worker(this.threadFile, {
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    });
    const calls = connectRpc<ThreadCalls, Record<string, unknown>>(
      {},
      { post: (message) => worker.postMessage(message), on: (receive) => worker.on('message', receive) },
    );
    worker.on('error', (error: Error) => {
      this.workers.delete(thread);
      calls.$close(error);
    });
    worker.unref();
    const poolWorker = { worker, calls, activeJobCount: 0 };
    this.workers.set(thread, poolWorker);
    return poolWorker;
  }
}
