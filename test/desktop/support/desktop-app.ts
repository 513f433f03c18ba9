import { once } from 'node:events';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { _electron, expect } from '@playwright/test';
import { findElectron, hasDisplay, sandboxArguments } from '../../../tools/runtimes.ts';
import { RunningApp } from './running-app';

const project = fileURLToPath(new URL('../../../', import.meta.url));

/**
 * The inspector interrupts whatever the main process is running, and holds the promise of its result weakly,
 * so a garbage collection before that code ends loses the result. Each evaluation therefore runs in its own task.
 */
function evaluateBetweenTasks(electron) {
  const evaluate = electron.evaluate.bind(electron);
  electron.evaluate = (action, argument) => {
    const body = `return new Promise(setImmediate).then(() => (${action})(...values));`;
    return evaluate(new Function('...values', body), argument);
  };
}

/** The real Electron app. `electron` is Playwright's handle on its main process. */
export class DesktopApp extends RunningApp {
  edition = 'desktop';

  static getUnavailableReason() {
    if (!findElectron()) return "Electron's runtime is absent (npx install-electron downloads it)";
    if (!hasDisplay()) return 'there is no display';
  }

  /** The program and its arguments. All launches with one `directory` share their settings and unsaved work. */
  static getCommandLine(files, directory, { packaged = undefined, switches = [] } = {}) {
    const options = [...sandboxArguments, `--user-data-dir=${join(directory, 'user-data')}`, ...switches];
    return {
      executablePath: packaged ?? findElectron(),
      args: [...options, ...(packaged ? [] : [project]), ...files],
    };
  }

  static async launch(files, directory, options) {
    const electron = await _electron.launch({
      ...DesktopApp.getCommandLine(files, directory, options),
      cwd: directory,
      colorScheme: null,
    });
    evaluateBetweenTasks(electron);
    const app = Object.assign(new DesktopApp(await electron.firstWindow(), directory), { electron });
    app.process = electron.process();
    app.exited = once(app.process, 'exit');
    app.pid = await electron.evaluate(({ dialog }) => {
      // Native dialogs are inaccessible to Playwright. These stubs return queued paths, or are cancelled.
      const dialogs = (globalThis.dialogs = { sources: [], targets: [], requests: [] });
      dialog.showOpenDialog = async (_window, options) => {
        dialogs.requests.push(options);
        const filePaths = dialogs.sources.shift() ?? [];
        return { canceled: filePaths.length === 0, filePaths };
      };
      dialog.showSaveDialog = async (_window, options) => {
        dialogs.requests.push(options);
        const filePath = dialogs.targets.shift() ?? '';
        return { canceled: !filePath, filePath };
      };
      globalThis.uncaught = [];
      process.on('uncaughtException', (error) => globalThis.uncaught.push(error.stack));
      process.on('unhandledRejection', (error) => globalThis.uncaught.push(error.stack));
      return process.pid;
    });
    await app.waitUntilStarted(files.length > 0);
    return app;
  }

  /** Clicks an item of the native menu. */
  async runCommand(id) {
    await this.electron.evaluate(({ Menu }, id) => Menu.getApplicationMenu().getMenuItemById(id).click(), id);
  }

  /** Runs `action`, and answers the open dialog that it brings up with `paths`. */
  async withOpenDialog(paths, action) {
    await this.electron.evaluate((_, paths) => globalThis.dialogs.sources.push(paths), paths);
    await action();
    await expect.poll(() => this.electron.evaluate(() => globalThis.dialogs.sources.length)).toBe(0);
  }

  /** Answers the next save dialog with `path`. */
  async answerSaveDialog(path) {
    await this.electron.evaluate((_, path) => globalThis.dialogs.targets.push(path), path);
  }

  /** Runs `action`, has it save as `name` in the test's directory, and returns the path once it is written. */
  async withSaveDialog(name, action) {
    const path = join(this.directory, name);
    const getWriteTime = () => statSync(path, { throwIfNoEntry: false })?.mtimeMs;
    const before = getWriteTime();
    await this.answerSaveDialog(path);
    await action();
    await expect.poll(getWriteTime, `${name} is written`).not.toBe(before);
    await this.electron.evaluate(() => (globalThis.dialogs.targets = []));
    await this.waitUntilIdle();
    return path;
  }

  getTitle() {
    return this.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getTitle());
  }

  /** The utility process's entry in Electron's list of processes, while it runs. */
  getEngineProcess() {
    return this.electron.evaluate(({ app }) =>
      app.getAppMetrics().find(({ name }) => name === 'Slopewise engine'),
    );
  }

  /** Kills the utility process, and waits for its restart. */
  async killEngine() {
    await expect.poll(() => this.getEngineProcess()).toBeTruthy();
    const { pid } = await this.getEngineProcess();
    process.kill(pid, 'SIGKILL');
    await expect.poll(async () => (await this.getEngineProcess())?.pid ?? pid).not.toBe(pid);
  }

  /** Clicks the window's close button. Await `exited` for the end. */
  async requestClose() {
    await this.electron.evaluate(({ BrowserWindow }) => {
      setImmediate(() => BrowserWindow.getAllWindows()[0].close());
    });
  }

  /** Ends the app as a crash would. */
  async kill() {
    if (this.process.exitCode !== null || this.process.signalCode !== null) return;
    // An app that is exiting no longer responds.
    this.errors.push(...(await this.electron.evaluate(() => globalThis.uncaught).catch(() => [])));
    try {
      // Playwright makes the app the leader of a process group, so its child processes are killed too.
      process.kill(process.platform === 'win32' ? this.pid : -this.process.pid, 'SIGKILL');
    } catch {
      // It has just ended.
    }
    await this.exited;
  }
}
