import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { alterWorkbook } from '../support/workbook-bytes';
import { clickButton, locateTextbox, locateLessonPanel } from './support/classroom';
import { resolveExampleFile, expect, test } from './support/fixture';
import { readNumbers, setUpRun } from './support/plots';
import { submitAndWait } from './support/sidebar';

const heights = [resolveExampleFile('heightx.dat'), resolveExampleFile('heighty.dat')];
const version1Path = 'test/fixtures/workbooks/version-1.slopewise';
const locateModifiedMark = (page) => page.locator('[data-reading=modified]');
const locateSavePrompt = (page) => page.getByRole('dialog', { name: 'Save your work?' });
const locateTitle = (page) => page.getByRole('heading', { level: 1 });

test('a workbook brings everything back, without the files it was made from', async ({
  launch,
  directory,
}) => {
  const copies = ['heightx.dat', 'heighty.dat'].map((file) => join(directory, file));
  copies.forEach((copy, index) => copyFileSync(heights[index], copy));
  const app = await launch(copies);
  await setUpRun(app, { rate: 0.007, steps: 1500 });
  await clickButton(app.page, 'Pin this run');
  await app.runCommand('notes');
  await locateTextbox(app.page, 'Your notes').fill(
    String.raw`**Slow**: $\alpha = 0.007$ <img src=x> [a](https://example.org)`,
  );
  await expect(locateLessonPanel(app.page).locator('math')).toBeVisible();
  await app.expectAccessible();
  await app.runCommand('view-optimiser');
  await expect.poll(() => app.getTitle()).toMatch(/^• /);
  const path = await app.withSaveDialog('heights.slopewise', () => app.runCommand('save'));
  // A download does not count as saved.
  await expect(locateModifiedMark(app.page)).toBeVisible({ visible: app.hasPickers === false });
  await app.kill();
  copies.forEach((copy) => rmSync(copy));
  expect(readFileSync(path).includes(directory)).toBe(false);

  copyFileSync(path, join(directory, 'attachment.dat'));
  // After a download, the same browser would first restore the work.
  const { page } = await launch([join(directory, 'attachment.dat')], {
    newBrowser: app.hasPickers === false,
  });
  await expect(page.getByRole('tab', { name: 'Optimiser', selected: true })).toBeVisible();
  // By R, from the same files.
  await expect.poll(() => readNumbers(page, 'theta')).toEqual([0.4848, 0.1137]);
  await expect(page.getByRole('button', { name: /^Unpin run B/ })).toBeVisible();
  await expect(locateLessonPanel(page).locator('strong')).toHaveText('Slow');
  await expect(locateLessonPanel(page)).toContainText('<img src=x> a (https://example.org)');
  await expect(locateLessonPanel(page).locator('img, a')).toHaveCount(0);
  await expect(locateModifiedMark(page)).toBeHidden();
});

test('looking is not unsaved work, and changing is @exhaustive', async ({ launch }) => {
  const app = await launch(heights);
  const { page } = app;
  await clickButton(page, 'Go to the start');
  await clickButton(page, 'Play');
  await app.runCommand('view-statistics');
  await page.getByRole('tab', { name: 'Diagnostics' }).click();
  await app.open(resolveExampleFile('small-linear.dat'));
  await expect(locateTitle(page)).toHaveText('small-linear.dat');

  await submitAndWait(app, 'Degree', 2);
  await expect(locateModifiedMark(page)).toBeVisible();
  await clickButton(page, 'Undo');
  await expect(locateModifiedMark(page)).toBeHidden();
  await clickButton(page, 'Redo');
  await app.open(resolveExampleFile('curve.csv'));
  await app.expectAccessible();
  await clickButton(locateSavePrompt(page), 'Cancel');
  await expect(locateTextbox(page, 'Degree')).toHaveValue('2');

  await app.open(resolveExampleFile('curve.csv'));
  const path = await app.withSaveDialog('kept.slopewise', () => clickButton(locateSavePrompt(page), 'Save'));
  await expect(locateTitle(page)).toHaveText('curve.csv');
  await submitAndWait(app, 'Degree', 5);
  await app.open(path);
  await clickButton(locateSavePrompt(page), 'Don’t save');
  await expect(locateTextbox(page, 'Degree')).toHaveValue('2');
});

test('a damaged or newer workbook is rejected, and what was open stays', async ({ launch, directory }) => {
  const app = await launch(heights);
  await submitAndWait(app, 'Degree', 2);
  const intactBytes = readFileSync(version1Path);
  for (const [bytes, message] of [
    [intactBytes.subarray(0, -10), 'is damaged: it ends too soon'],
    [Buffer.alloc(500), 'is damaged: it does not start as a workbook does'],
    [alterWorkbook(intactBytes, ({ header }) => (header.version = 99)), 'needs a newer version of Slopewise'],
  ]) {
    writeFileSync(join(directory, 'bad.slopewise'), bytes);
    await app.open(join(directory, 'bad.slopewise'));
    await expect(app.page.getByText(`bad.slopewise ${message}`)).toBeVisible();
    await expect(locateSavePrompt(app.page)).toBeHidden();
    await expect(locateTextbox(app.page, 'Degree')).toHaveValue('2');
  }
});

test('import settings that make the file unreadable are saved, and can be corrected later @exhaustive', async ({
  launch,
}) => {
  const app = await launch([resolveExampleFile('life-expectancy.csv')]);
  const { page } = app;
  const errorNotice = page.getByRole('region', { name: 'Notices' }).locator('.error');
  await app.runCommand('view-data');
  await page.getByText('How it was read').click();
  await page.getByLabel('Separator').selectOption('whitespace');
  await expect(errorNotice).toContainText('life-expectancy.csv, line 91');
  const path = await app.withSaveDialog('unreadable.slopewise', () => app.runCommand('save-as'));
  await app.runCommand('close');

  await app.open(path);
  await expect(errorNotice).toContainText('life-expectancy.csv, line 91');
  await page.getByLabel('Separator').selectOption('comma');
  await expect(page.locator('[data-reading=rows]')).toContainText('187 rows');
  await expect(errorNotice).toBeHidden();
});

test('settings that are valid but make no sense leave the window working @exhaustive', async ({
  launch,
  directory,
}) => {
  const app = await launch();
  const changes = [
    ({ model }) => (model.degree = 1e15),
    ({ model }) => (model.response = 'no such column'),
    ({ run }) => Object.assign(run, { start: [1e308], learningRate: 1e308 }),
    ({ plots }) =>
      Object.assign(plots, { pair: [9, 9], step: 1e15, range: { x: [1, 1], y: [1e308, -1e308] } }),
    ({ plots }) => Object.assign(plots, { landscape: 'contour', range: { x: [1, 1], y: [1e308, -1e308] } }),
    ({ data }) =>
      data.edits.push({ kind: 'delete', row: 1e15 }, { kind: 'rename', column: '?', name: 'dose' }),
    ({ data }) => (data.sources[0].options.encoding = 'no such encoding'),
    ({ pinned }) => pinned.push(pinned[0]),
  ];
  for (const [index, change] of changes.entries()) {
    const path = join(directory, `odd-${index}.slopewise`);
    writeFileSync(
      path,
      alterWorkbook(readFileSync(version1Path), ({ workspace }) => change(workspace)),
    );
    await app.open(path);
    await expect(locateTitle(app.page)).toHaveText(`odd-${index}.slopewise`);
    await app.waitUntilIdle();
    await expect.soft(app.page.locator('body'), String(change)).not.toContainText(/internal error|NaN/);
  }
});

test('closing the window asks first, and Save writes the open workbook @desktop', async ({
  launch,
  directory,
}) => {
  const path = join(directory, 'trial.slopewise');
  copyFileSync(version1Path, path);
  const app = await launch([path]);
  await submitAndWait(app, 'Steps', 77);
  await expect.poll(() => app.getTitle()).toMatch(/^• trial\.slopewise/);
  await app.requestClose();
  await locateSavePrompt(app.page).waitFor();
  await app.page.keyboard.press('Escape');
  await expect(locateSavePrompt(app.page)).toBeHidden();
  await app.requestClose();
  await clickButton(locateSavePrompt(app.page), 'Save');
  await app.exited;

  const next = await launch();
  await next.page.getByRole('button', { name: /^trial\.slopewise/ }).click();
  await expect(locateTextbox(next.page, 'Steps')).toHaveValue('77');
  await submitAndWait(next, 'Steps', 78);
  await next.open(path);
  await clickButton(locateSavePrompt(next.page), 'Save');
  await expect(locateModifiedMark(next.page)).toBeHidden();
  await next.waitUntilIdle();
  await expect(locateTextbox(next.page, 'Steps')).toHaveValue('78');
});

test('cancelling the save dialog keeps the window open @desktop @exhaustive', async ({ launch }) => {
  const app = await launch(heights);
  await submitAndWait(app, 'Degree', 2);
  await expect.poll(() => app.getTitle()).toMatch(/^• /);
  await app.requestClose();
  await clickButton(locateSavePrompt(app.page), 'Save');
  await expect.poll(() => app.electron.evaluate(() => globalThis.dialogs.requests.length)).toBe(1);
  await app.waitUntilIdle();
  await expect(locateModifiedMark(app.page)).toBeVisible();
});
