import { join } from 'node:path';
import { expect, it } from 'vitest';
import { NodeThreads } from '../../../main/node/node-threads';
import { bundleForNode } from '../../../tools/bundling.ts';
import { createTemporaryDirectory } from '../../support/temporary-directory';

const double = { name: 'double', run: (value) => 2 * value };

it('needs no worker for thread 0, and fails rather than hangs when a worker cannot start', async () => {
  const threads = new NodeThreads(join(createTemporaryDirectory(), 'absent.cjs'), 2);
  expect(await threads.run(0, double, 21)).toBe(42);
  await expect(threads.run(1, double, 21)).rejects.toThrow('Cannot find module');
});

it('names a job that is not registered', async () => {
  const directory = createTemporaryDirectory();
  await bundleForNode({ thread: 'main/node/thread.ts' }, directory, { format: 'cjs' });
  const threads = new NodeThreads(join(directory, 'thread.cjs'), 2);
  await expect(threads.run(1, double, 21)).rejects.toThrow('the job "double" is not listed');
});
