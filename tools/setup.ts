/** What `npm start` and `npm test` do first, so that each works in a fresh clone. It needs only Node. */
import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { resolveProjectPath } from './project.ts';

type LockedPackages = Record<string, { version: string; devDependencies?: object }>;

/** Runs a command in the project's root directory, and returns whether it succeeded. */
export const runCommand = ([program, ...args]: string[], options: SpawnSyncOptions = {}): boolean =>
  spawnSync(program, args, { cwd: resolveProjectPath(), stdio: 'inherit', ...options }).status === 0;

const readLockedPackages = (lockFile: string): LockedPackages =>
  JSON.parse(readFileSync(resolveProjectPath(lockFile), 'utf8')).packages;

function isInstalled(): boolean {
  // npm writes this list last, so an interrupted install has none.
  const installedList = 'node_modules/.package-lock.json';
  if (!existsSync(resolveProjectPath(installedList))) return false;
  const [expected, installed] = ['package-lock.json', installedList].map(readLockedPackages);
  return Object.keys(expected[''].devDependencies ?? {})
    .map((name) => `node_modules/${name}`)
    .every((directory) => installed[directory]?.version === expected[directory].version);
}

export function installAndBuild(): void {
  if (!isInstalled()) {
    console.log('Installing the libraries…');
    // Through a shell, because npm is a batch file on Windows.
    if (!runCommand(['npm ci --include=dev --ignore-scripts'], { shell: true })) process.exit(1);
  }
  console.log('Building…');
  if (!runCommand([process.execPath, 'tools/build.ts'])) process.exit(1);
}
