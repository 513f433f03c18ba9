/** The entry point of a worker thread. */
import { parentPort } from 'node:worker_threads';
import { connectRpc } from '#shared/engine/rpc';
import { jobs } from '#shared/engine/jobs';

export interface ThreadCalls {
  run(jobName: string, input: unknown): unknown;
  collectGarbage(): void;
}

connectRpc<object, ThreadCalls>(
  {
    run(jobName, input) {
      const job = jobs.find(({ name }) => name === jobName);
      if (!job) throw new Error(`the job "${jobName}" is not listed in engine/jobs.ts`);
      return job.run(input as never);
    },
    collectGarbage: () => globalThis.gc?.(),
  },
  {
    post: (message) => parentPort!.postMessage(message),
    on: (receive) => parentPort!.on('message', receive),
  },
);
