/** What the scripts that drive the real window have in common. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { runnerImport } from 'vite';
import { resolveProjectPath } from '../../tools/project.ts';
import { wrapWithDisplay } from '../../tools/runtimes.ts';
import { dataDirectory } from './data.ts';

export const importModule = async (path) => (await runnerImport(resolveProjectPath(path))).module;

/** Where there is no display, runs this script again under a virtual one, and exits. */
export function restartWithDisplay() {
  const [program, ...args] = wrapWithDisplay(process.argv);
  if (program !== process.argv[0]) process.exit(spawnSync(program, args, { stdio: 'inherit' }).status);
}

export async function withDirectory(action) {
  mkdirSync(dataDirectory, { recursive: true });
  const directory = mkdtempSync(join(dataDirectory, 'window-'));
  try {
    return await action(directory);
  } finally {
    await rm(directory, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Calls `action` with an idle window that has opened `files`. */
export const withWindow = (files, action) =>
  withDirectory(async (directory) => {
    const { DesktopApp } = await importModule('test/desktop/support/desktop-app.ts');
    if (DesktopApp.getUnavailableReason()) throw new Error(DesktopApp.getUnavailableReason());
    const app = await DesktopApp.launch(files, directory);
    try {
      await app.waitUntilIdle();
      return await action(app);
    } finally {
      await app.kill();
    }
  });

/** Returns the milliseconds until the first of two idle frames, or null after `timeout`. */
export const waitUntilIdle = (page, timeout = Infinity) =>
  page.evaluate(async (timeout) => {
    const start = performance.now();
    let end = start;
    for (let idleFrameCount = 0; idleFrameCount < 2; idleFrameCount++) {
      await new Promise(requestAnimationFrame);
      if (performance.now() - start > timeout) return null;
      if (document.documentElement.hasAttribute('data-busy')) idleFrameCount = -1;
      if (idleFrameCount === 0) end = performance.now();
    }
    return end - start;
  }, timeout);

/** The browser reports only the tasks that take over 50 ms. */
export const observeLongTasks = (page) =>
  page.evaluate(() => {
    window.longTasks = [];
    const record = (tasks) => window.longTasks.push(...tasks.getEntries().map(({ duration }) => duration));
    new PerformanceObserver(record).observe({ type: 'longtask' });
  });

/** In milliseconds, since the last call. */
export const takeLongestTask = (page) => page.evaluate(() => Math.max(0, ...window.longTasks.splice(0)));
