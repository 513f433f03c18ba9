/**
 * `node test/bench/tour.ts MODEL ROWS [PREDICTORS]` visits every view and section in the real window, on simulated rows.
 * For each step it prints the time until the window is idle, the processor time of the engine and of the renderer, and
 * the renderer's longest task over 50 ms. A step that outlasts `--timeout` is cancelled. Build `app` and `page` first.
 */
import { parseArgs } from 'node:util';
import { getModelWorkbook } from './model-workbooks.ts';
import {
  observeLongTasks,
  restartWithDisplay,
  takeLongestTask,
  waitUntilIdle,
  withWindow,
} from './window-session.ts';

restartWithDisplay();
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { timeout: { type: 'string', default: '5000' } },
});
const [modelName, rowCount, predictorCount = 8] = positionals;

const formatRow = (name, cells) => name.padEnd(28) + cells.map((cell) => String(cell).padStart(10)).join('');

async function readProcessorTimes({ electron }) {
  const processes = await electron.evaluate(({ app }) => app.getAppMetrics());
  return [({ name }) => name === 'Slopewise engine', ({ type }) => type === 'Tab'].map(
    (matches) => 1000 * processes.find(matches).cpu.cumulativeCPUUsage,
  );
}

async function timeStep(app, name, action) {
  const { page } = app;
  const [before, start] = [await readProcessorTimes(app), performance.now()];
  await action();
  const isFinished = (await waitUntilIdle(page, Number(options.timeout))) !== null;
  const elapsed = performance.now() - start;
  const times = (await readProcessorTimes(app)).map((time, index) => time - before[index]);
  let note = '';
  if (!isFinished) {
    const progress = page.locator('[data-progress]');
    const label = await progress.locator('label').innerText();
    await progress.getByRole('button', { name: 'Cancel' }).evaluate((button) => button.click());
    note = `  unfinished at “${label.trim()}”, cancelled in ${Math.round(await waitUntilIdle(page))} ms`;
  }
  console.log(formatRow(name, [elapsed, ...times, await takeLongestTask(page)].map(Math.round)) + note);
}

async function tourWindow(app) {
  const { page } = app;
  const step = (name, action) => timeStep(app, name, action);
  const dialog = page.getByRole('dialog');
  const submit = async (field, text) => {
    await field.fill(text);
    await page.keyboard.press('Enter');
  };
  async function submitDialog(expression) {
    await submit(dialog.locator('.cm-content'), expression);
    await dialog.waitFor({ state: 'hidden' });
  }
  async function visitTabs(prefix) {
    for (const name of (await page.getByRole('main').getByRole('tab').allInnerTexts()).slice(1))
      await step(`${prefix}: ${name}`, () =>
        page.getByRole('main').getByRole('tab', { name, exact: true }).click(),
      );
  }

  await observeLongTasks(page);
  console.log(formatRow('in ms', ['idle', 'engine', 'renderer', 'longest']));
  await step('Data', () => app.runCommand('view-data'));
  await step('Data: sort', () => page.getByRole('grid').getByTitle('Sort by x2').first().click());
  await step('Data: go to a row', () => submit(page.getByLabel('Go to row'), String(rowCount / 2)));
  await app.runCommand('compute-column');
  await dialog.getByLabel('Name').fill('group');
  await step('Computed column', () => submitDialog('ifelse(x2 > mean(x2), "high", "low")'));
  await app.runCommand('filter-rows');
  await step('Filter', () => submitDialog('x3 > mean(x3) - 1'));
  await step('Explore', () => app.runCommand('explore-data'));
  await visitTabs('Explore');
  await step('Optimiser', () => app.runCommand('view-optimiser'));
  await visitTabs('Optimiser');
  await step('Predict', () => app.runCommand('view-predict'));
  await step('Statistics', () => app.runCommand('view-statistics'));
  await step('Pin the model', () => app.runCommand('pin-model'));
  if (modelName !== 'equation') {
    await app.runCommand('edit-formula');
    await step('Formula', () =>
      submit(page.getByRole('textbox', { name: 'Formula' }), 'y ~ . + x1:x4 + I(x5^2)'),
    );
  }
  await visitTabs('Statistics');
}

await withWindow([await getModelWorkbook(modelName, Number(rowCount), Number(predictorCount))], tourWindow);
