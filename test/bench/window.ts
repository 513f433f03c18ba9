/** `node window.ts SCENARIO [FILE]` times one scenario in the real Electron window, and prints its measurements as JSON. */
import { join } from 'node:path';
import { _electron } from '@playwright/test';
import { resolveProjectPath } from '../../tools/project.ts';
import {
  importModule,
  observeLongTasks,
  takeLongestTask,
  waitUntilIdle,
  withDirectory,
  withWindow,
} from './window-session.ts';

const { DesktopApp } = await importModule('test/desktop/support/desktop-app.ts');

const DRAWN_FIT = '[data-plot=fit] .plot-area[data-frame]';
/** How long to keep observing long tasks while the run and the landscape follow the fit. */
const OBSERVATION_MS = 4000;

const [scenarioName, file] = process.argv.slice(2);

/** The wall-clock time at the end of the first frame in which `selector` matches. */
const waitForElementTime = (page, selector) =>
  page.evaluate(async (selector) => {
    while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return Date.now();
  }, selector);

/** Both windows are launched by Playwright, so both include its overhead. */
async function timeLaunch(options, selector) {
  const start = Date.now();
  const electron = await _electron.launch(options);
  const page = await electron.firstWindow();
  await page.waitForLoadState('domcontentloaded');
  const seconds = ((await waitForElementTime(page, selector)) - start) / 1000;
  await electron.close();
  return { seconds };
}

/** Runs a scenario in a window that is ready, and adds the longest task of the renderer and the memory in use. */
const runInWindow = (files, scenario) =>
  withWindow(files, async (app) => {
    const { page } = app;
    await observeLongTasks(page);
    const measurements = await scenario(app, page);
    await waitUntilIdle(page, OBSERVATION_MS);
    const processes = await app.electron.evaluate(({ app }) => app.getAppMetrics());
    const megabytes = processes.reduce((sum, { memory }) => sum + (memory.workingSetSize * 1024) / 1e6, 0);
    return { ...measurements, megabytes, longestTask: (await takeLongestTask(page)) / 1000 };
  });

async function startOpening(app) {
  await app.electron.evaluate((_, path) => globalThis.dialogs.sources.push([path]), file);
  const start = Date.now();
  await app.runCommand('open');
  return start;
}

/** From a click to the end of the work that it starts. The click is made in the page, to leave Playwright out. */
const timeClick = (control) =>
  control.evaluate((element) => {
    const root = document.documentElement;
    const start = performance.now();
    element.click();
    // The work is over once the engine has stayed idle for 300 ms: one response may trigger another query.
    return new Promise((resolve) => {
      let timeoutId;
      new MutationObserver(() => {
        const seconds = (performance.now() - start) / 1000;
        clearTimeout(timeoutId);
        if (!root.hasAttribute('data-busy')) timeoutId = setTimeout(resolve, 300, { seconds });
      }).observe(root, { attributeFilter: ['data-busy'] });
    });
  });

const createViewScenario = (view, role, name) => () =>
  runInWindow([file], async (app, page) => {
    await app.runCommand(`view-${view}`);
    await app.waitUntilIdle();
    return timeClick(page.getByRole(role, { name, exact: true }));
  });

const scenarios = {
  launch: () =>
    withDirectory((directory) => timeLaunch(DesktopApp.getCommandLine([file], directory), DRAWN_FIT)),
  empty: () =>
    withDirectory((directory) => {
      const { executablePath, args } = DesktopApp.getCommandLine([], directory);
      return timeLaunch(
        { executablePath, args: args.with(-1, resolveProjectPath('test/bench/peers/empty-window.cjs')) },
        'p',
      );
    }),
  open: () =>
    runInWindow([], async (app, page) => {
      const start = await startOpening(app);
      const seconds = ((await waitForElementTime(page, DRAWN_FIT)) - start) / 1000;
      const equation = await page.locator('[data-reading=equation]').textContent();
      return {
        seconds,
        answer: [parseFloat(equation.split(' = ').at(-1).replace('σ(', '').replaceAll('−', '-'))],
      };
    }),
  /** From the drawn fit of a workbook until its run and its landscape are complete. */
  runs: () =>
    runInWindow([], async (app, page) => {
      await startOpening(app);
      const start = await waitForElementTime(page, DRAWN_FIT);
      return { seconds: ((await waitForElementTime(page, ':root:not([data-busy])')) - start) / 1000 };
    }),
  cancel: () =>
    runInWindow([], async (app, page) => {
      await startOpening(app);
      return timeClick(page.getByRole('button', { name: 'Cancel', exact: true }));
    }),
  diagnostics: createViewScenario('statistics', 'tab', 'Diagnostics'),
  validation: createViewScenario('statistics', 'tab', 'Validation'),
  predict: () =>
    runInWindow([file], async (app, page) => {
      await app.runCommand('view-predict');
      await page.getByText('A file of cases').click();
      await app.waitUntilIdle();
      await app.electron.evaluate((_, path) => globalThis.dialogs.sources.push([path]), file);
      await app.answerSaveDialog(join(app.directory, 'predictions.csv'));
      const reading = await timeClick(page.getByRole('button', { name: 'Choose a file…' }));
      const saving = await timeClick(page.getByRole('button', { name: 'Save as CSV…' }));
      return { seconds: reading.seconds + saving.seconds };
    }),
};

console.log(JSON.stringify(await scenarios[scenarioName]()));
process.exit();
