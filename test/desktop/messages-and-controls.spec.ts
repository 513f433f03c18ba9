import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { clickButton, locateLessonPanel } from './support/classroom';
import { resolveExampleFile, expect, test } from './support/fixture';
import { locateMessages, locateModelSection, submitAndWait } from './support/sidebar';

test('a reload keeps the step and the met goals, and a double click on Skip does not finish @exhaustive', async ({
  launch,
}) => {
  const app = await launch();
  const { page } = app;
  const panel = locateLessonPanel(page);
  const choice = page.getByRole('button', { name: /^Why scaling helps/ });
  await choice.click();
  await submitAndWait(app, 'α', '0.00004');
  await expect(panel.getByRole('heading', { name: 'Goal met' })).toBeVisible();
  await panel.getByRole('button', { name: /^Step 4/ }).click();
  await app.waitUntilIdle();

  await page.reload();
  await expect(panel.getByRole('heading', { name: 'Straight to the bottom' })).toBeVisible();
  await expect(panel.getByRole('button', { name: /\(done\)$/ })).toHaveAccessibleName(/^Step 1/);

  await clickButton(page, 'Play');
  await app.waitUntilIdle();
  await expect(panel.getByRole('heading', { name: 'Goal', exact: true })).toBeVisible();
  await panel.getByRole('button', { name: 'Skip' }).dblclick({ delay: 30 });
  await expect(panel.getByRole('heading', { name: 'What you now know' })).toBeVisible();

  await clickButton(panel, 'Finish');
  await choice.click();
  await expect(panel.locator('[aria-current=step]')).toHaveText('1');
});

test('a double click excludes a row once, and an error ends with its document @exhaustive', async ({
  launch,
}) => {
  const file = resolveExampleFile('small-linear.dat');
  const app = await launch([file]);
  const { page } = app;
  await app.runCommand('view-data');
  await page.getByRole('gridcell').first().click();
  await page.getByRole('button', { name: /^Exclude/ }).dblclick({ delay: 150 });
  await app.waitUntilIdle();
  await expect(page.locator('[role=row].excluded')).toHaveCount(1);
  await app.runCommand('undo');

  await app.drop(file, file, file);
  await expect(locateMessages(page)).toContainText('3 files');
  await app.open(resolveExampleFile('curve.csv'));
  await expect(page.getByRole('heading', { name: 'curve.csv' })).toBeVisible();
  await expect(locateMessages(page)).not.toContainText('3 files');
});

test('long names and levels stay distinguishable in the sidebar and the table @exhaustive', async ({
  launch,
  directory,
}) => {
  const names = [2019, 2020, 2021].map((year) => `Satisfaction with the service in ${year} (score)`);
  const levels = ['A', 'B'].map((letter) => `Northern district ${letter} of the greater city area`);
  const rows = [3, 1, 4, 1, 5, 9].map((value, row) => [levels[row % 2], value, row ** 2, value ** 2 - row]);
  const path = join(directory, 'long.csv');
  writeFileSync(path, [['region', ...names], ...rows].join('\n'));
  const app = await launch([path]);
  await app.runCommand('view-data');
  await app.waitUntilIdle();
  const grid = app.page.getByRole('grid');
  const isClipped = (element) => element.scrollWidth > element.clientWidth;
  for (const scope of [locateModelSection(app.page), grid])
    for (const name of names) {
      const label = scope.getByText(name, { exact: true }).filter({ visible: true });
      await expect(label).toBeInViewport({ ratio: 1 });
      expect(await label.evaluate(isClipped)).toBe(false);
    }
  const cells = grid.locator('[role=gridcell].category span');
  expect(new Set(await cells.allInnerTexts()).size).toBe(2);
  expect(await cells.first().evaluate(isClipped)).toBe(false);
});
