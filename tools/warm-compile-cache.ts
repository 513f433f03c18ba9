/**
 * Fills the compile cache of the built command. Node stores a module's bytecode right after compiling it, when
 * most functions have none yet. V8 reuses the bytecode of a source that it has already run, so the trial commands
 * run twice in this process, the second time with the cache enabled.
 */
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { resolveProjectPath } from './project.ts';

const entryPath = resolveProjectPath('dist/cli/slopewise.cjs');
const loadModule = createRequire(entryPath);

async function runTrial(...args: string[]): Promise<void> {
  for (const path of Object.keys(loadModule.cache)) delete loadModule.cache[path];
  process.argv = [process.execPath, entryPath, ...args];
  const { promise, resolve } = Promise.withResolvers<void>();
  process.exit = resolve as () => never;
  loadModule(entryPath);
  await promise;
}

using directory = mkdtempDisposableSync(join(tmpdir(), 'slopewise-'));
const [table, model] = ['trial.csv', 'model.json'].map((name) => join(directory.path, name));
const rows = Array.from({ length: 40 }, (_, row) => `${Math.sin(row)},${'abc'[row % 3]},${row % 2}\n`);
writeFileSync(table, `x,group,y\n${rows.join('')}`);

async function runTrials(): Promise<void> {
  await runTrial('fit', table, '--json');
  await runTrial('fit', table, '--y', 'x', '--save', model);
  await runTrial('predict', model, table);
}

process.env.NODE_DISABLE_COMPILE_CACHE = '1';
await runTrials();
delete process.env.NODE_DISABLE_COMPILE_CACHE;
await runTrials();
