/** `npm start [-- FILE…]` opens the desktop app or, where that cannot run, the web edition. */
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { diagnoseSandbox, electronPackage, findElectron, hasDisplay, sandboxArguments } from './runtimes.ts';
import { resolveProjectPath } from './project.ts';
import { installAndBuild, runCommand } from './setup.ts';

const DOWNLOAD_TIMEOUT_MS = 10 * 60_000;
/** A failure sooner than this is a failure to start, such as a missing system library. */
const STARTUP_MS = 5000;

/** npm runs scripts in the project, but file names are meant from where the user is. */
const cwd = process.env.INIT_CWD ?? process.cwd();

function downloadElectron(): string | undefined {
  console.log("Downloading Electron's runtime…");
  spawnSync(process.execPath, [join(electronPackage, 'install.js')], { timeout: DOWNLOAD_TIMEOUT_MS });
  return findElectron();
}

/** Returns why the desktop app cannot run. If it can, this process ends with it. */
function runDesktopApp(): string {
  const electron = findElectron() ?? downloadElectron();
  if (!electron) return "Electron's runtime could not be downloaded (`npx install-electron` shows why)";
  if (!hasDisplay()) return 'There is no display for a window';

  const startedAt = performance.now();
  const args = [...sandboxArguments, resolveProjectPath(), ...process.argv.slice(2)];
  // Editors built on Electron set this in their terminals, and it would turn the app into plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const { status, signal } = spawnSync(electron, args, { cwd, env, stdio: 'inherit' });
  // Chromium aborts without a sandbox, and the core dump can take longer than STARTUP_MS.
  const hasAborted = signal === 'SIGTRAP' || signal === 'SIGABRT';
  const diagnosis = hasAborted && sandboxArguments.length === 0 && diagnoseSandbox(electron);
  if (diagnosis) console.log(diagnosis);
  else if (status === 0 || performance.now() - startedAt > STARTUP_MS) process.exit(status ?? 1);
  return 'Electron could not start on this computer';
}

installAndBuild();
console.log(`${runDesktopApp()}. Opening the web edition instead: it is the same app, in your browser.`);
const command = [process.execPath, 'dist/cli/slopewise.cjs', 'web', 'dist/web/slopewise.html'];
process.exitCode = runCommand(command) ? 0 : 1;
