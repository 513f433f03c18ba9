/** Finds the programs that the app and its tests run in. */
import { existsSync, readFileSync, statSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { resolveProjectPath } from './project.ts';

export const electronPackage = resolveProjectPath('node_modules/electron');

/** Chromium cannot start its own sandbox as root, which is how containers and CI machines often run. */
export const sandboxArguments = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

const SETUID_BIT = 0o4000;

/**
 * Returns the cause and the fix if Chromium has no way to start its sandbox: AppArmor restricts user namespaces, as
 * on Ubuntu 24.04, and the `chrome-sandbox` beside `electronPath` is not setuid root.
 */
export function diagnoseSandbox(
  electronPath: string,
  restrictionPath = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns',
): string | undefined {
  if (!existsSync(restrictionPath) || readFileSync(restrictionPath, 'utf8').trim() !== '1') return;
  const sandboxPath = join(dirname(electronPath), 'chrome-sandbox');
  const stats = statSync(sandboxPath, { throwIfNoEntry: false });
  if (!stats || (stats.uid === 0 && stats.mode & SETUID_BIT)) return;
  const quotedPath = `'${sandboxPath.replaceAll("'", "'\\''")}'`;
  return [
    "AppArmor restricts the user namespaces that Electron's sandbox needs. To use the desktop app, run:",
    `  sudo chown root ${quotedPath} && sudo chmod 4755 ${quotedPath}`,
  ].join('\n');
}

export const hasDisplay = (): boolean =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

export function findProgram(...names: string[]): string | undefined {
  const directories = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => directories.map((directory) => join(directory, name))).find(existsSync);
}

/** The runtime that the electron package would run, if it is there. This never downloads it. */
export function findElectron(): string | undefined {
  const pathFile = join(electronPackage, 'path.txt');
  const directory = process.env.ELECTRON_OVERRIDE_DIST_PATH || join(electronPackage, 'dist');
  return [join(directory, existsSync(pathFile) ? readFileSync(pathFile, 'utf8') : 'electron')].find(
    existsSync,
  );
}

export const findChromium = (): string | undefined =>
  process.env.CHROMIUM_PATH ??
  findProgram('chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome');

export const findFirefox = (): string | undefined =>
  process.env.FIREFOX_PATH ?? findProgram('firefox-esr', 'firefox');

/** The command, under a virtual display if it needs one and xvfb-run is installed. */
export const wrapWithDisplay = (command: string[]): string[] =>
  hasDisplay() || !findProgram('xvfb-run')
    ? command
    : ['xvfb-run', '-a', '-s', '-screen 0 1920x1200x24', ...command];
