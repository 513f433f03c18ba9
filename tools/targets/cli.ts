/** dist/cli: the `slopewise` command, its threads, and the chunks that it loads only when it needs them. */
import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { bundleForNode } from '../bundling.ts';
import { resolveProjectPath } from '../project.ts';

export default async function buildCommandLine(): Promise<void> {
  const entries = {
    slopewise: 'main/cli/slopewise.ts',
    threads: 'main/cli/threads.ts',
    command: 'main/cli/command.ts',
    thread: 'main/node/thread.ts',
  };
  // Node starts a CommonJS program sooner than an ES module.
  await bundleForNode(entries, 'dist/cli', { format: 'cjs', target: 'node26' });
  chmodSync(resolveProjectPath('dist/cli/slopewise.cjs'), 0o755);
  execFileSync(process.execPath, [resolveProjectPath('tools/warm-compile-cache.ts')]);
}
