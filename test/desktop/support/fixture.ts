/* eslint-disable no-empty-pattern -- Playwright reads a fixture's dependencies from its first parameter. */
import { mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test as base, expect } from '@playwright/test';
import { findElectron, findProgram } from '../../../tools/runtimes.ts';
import { browsers, getFirefoxProxy } from './browsers';
import { DesktopApp } from './desktop-app';
import { startVirtualDisplay } from './virtual-display';
import { WebApp } from './web-app';

export { expect };

export const resolveExampleFile = (name) =>
  fileURLToPath(new URL(`../../../examples/${name}`, import.meta.url));

export const test = base.extend({
  display: [
    async ({}, use, { project }) => {
      const xvfbPath = project.name === 'desktop' && findProgram('Xvfb');
      const server = xvfbPath ? await startVirtualDisplay(xvfbPath) : undefined;
      await use();
      server?.kill();
    },
    { scope: 'worker', auto: true },
  ],

  /** `createContext(project)` returns an empty profile in the worker's browser, which is launched on first use. */
  createContext: [
    async ({}, use) => {
      let browser;
      await use(async (project) => {
        const { loadDriver, getLaunchOptions, contextOptions } = browsers[project];
        browser ??= await (await loadDriver()).launch(await getLaunchOptions());
        return browser.newContext(contextOptions);
      });
      await browser?.close();
    },
    { scope: 'worker' },
  ],

  /** An empty directory outside the checkout, removed afterwards. */
  directory: async ({}, use) => {
    const directory = realpathSync(mkdtempSync(join(tmpdir(), 'slopewise-test-')));
    await use(directory);
    await rm(directory, { recursive: true, force: true, maxRetries: 5 });
  },

  /**
   * `launch(paths, options)` starts this project's edition at 1280×720 with those files open.
   * `{ html: path }` starts that copy of the web edition instead, in any project. A test's launches of the web edition
   * are tabs with one storage, unless `{ newBrowser: true }` starts a browser for each.
   */
  launch: async ({ directory, createContext }, use, testInfo) => {
    const isDesktop = testInfo.project.name === 'desktop';
    const project = isDesktop ? 'web' : testInfo.project.name;
    const apps = [];
    let context;
    await use(async (files = [], options = {}) => {
      const Edition = isDesktop && !options.html ? DesktopApp : WebApp;
      const unavailableReason = Edition.getUnavailableReason(project);
      testInfo.skip(Boolean(unavailableReason), unavailableReason);
      if (Edition === WebApp && !options.newBrowser) context ??= await createContext(project);
      const app = await Edition.launch(files, directory, {
        ...options,
        project,
        context: options.newBrowser ? undefined : context,
      });
      apps.push(app);
      // The editions share their markup, so a browser repeats axe only where the test asks for it.
      app.runsAxe =
        isDesktop || testInfo.tags.some((tag) => ['@web', '@axe'].includes(tag)) || !findElectron();
      if (options.resize !== false) await app.resize(1280, 720);
      return app;
    });

    for (const [index, app] of apps.entries()) {
      if (testInfo.status === 'failed' || testInfo.status === 'timedOut')
        await app.page
          .screenshot({ path: testInfo.outputPath(`app-${index}.png`), timeout: 5000 })
          .catch(() => {});
      await app.kill();
    }
    await context?.close();
    if (project === 'firefox') expect((await getFirefoxProxy()).connections, 'network requests').toBe(0);
    expect(
      apps.flatMap((app) => app.errors.filter((error) => !app.expectedErrorPattern?.test(error))),
      'uncaught errors',
    ).toEqual([]);
  },
});

/** Skips the running test in Firefox. Unlike other skips, this one does not fail CI. */
export function skipInFirefox(reason) {
  if (test.info().project.name !== 'firefox') return;
  test.info().annotations.push({ type: 'unsupported' });
  test.skip(true, `in Firefox ${reason}`);
}
