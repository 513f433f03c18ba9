import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/fixture';
import { clickPlotPoint, locatePlotArea } from '../support/plots';

/** The cells that reach past the card that holds them. */
const findClippedCells = (page) =>
  page
    .locator('.card td')
    .evaluateAll((cells) =>
      cells
        .filter(
          (cell) =>
            cell.getBoundingClientRect().right > cell.closest('.card').getBoundingClientRect().right - 4,
        )
        .map((cell) => cell.textContent),
    );

test('every plot of lessons 3, 4 and 5 is on screen, in presentation mode too @exhaustive', async ({
  launch,
}) => {
  const app = await launch();
  const { page } = app;
  await app.resize(1280, 720);
  for (const title of ['The learning rate', 'Why scaling helps', 'Four solvers']) {
    await page.getByRole('button', { name: new RegExp(`^${title}`) }).click();
    await page.getByRole('button', { name: /^Step 5:/ }).click();
    for (const mode of ['normal', 'presentation']) {
      await app.waitUntilIdle();
      for (const card of await page.locator('[data-plot]').all())
        await expect(card, mode).toBeInViewport({ ratio: 0.99 });
      const overflow = await page
        .locator('.overview, .optimiser')
        .evaluate((view) => view.scrollHeight - view.clientHeight);
      expect([overflow, await findClippedCells(page)], `${title}, ${mode}`).toEqual([0, []]);
      await app.runCommand('presentation');
    }
    await page.getByRole('button', { name: 'Finish' }).click();
  }
});

test('the tables of θ and of runs clip no number and no long name @exhaustive', async ({ launch }) => {
  const app = await launch();
  const { page } = app;
  const names = ['morning', 'evening'].map((time) => `systolic_blood_pressure_measured_in_the_${time}`);
  const path = join(app.directory, 'long-names.csv');
  writeFileSync(
    path,
    [`${names},y`, '1,7,3.1e-7', '2,3,2.2e-7', '4,4,5.9e-7', '5,1,4.7e-7', '7,6,9.3e-7'].join('\n'),
  );
  await app.open(path);
  await app.runCommand('view-optimiser');
  await page.getByRole('button', { name: 'Race all solvers' }).click();
  await app.waitUntilIdle();
  expect(await findClippedCells(page)).toEqual([]);
  await app.runCommand('view-overview');
  await app.waitUntilIdle();
  expect(await findClippedCells(page)).toEqual([]);
  const heading = page.getByRole('rowheader', { name: names[1] }).first();
  expect(await heading.evaluate((cell) => cell.scrollWidth - cell.clientWidth)).toBe(0);
});

test('a drawn canvas goes from Linear to Logistic, and undo brings the points back @exhaustive', async ({
  launch,
}) => {
  const app = await launch();
  const { page } = app;
  await app.runCommand('new');
  await app.waitUntilIdle();
  for (const point of [
    [1, 2],
    [3, 7],
    [5, 3],
    [8, 9],
  ])
    await clickPlotPoint(app, locatePlotArea(page, 'fit'), point);
  const equation = page.locator('[data-reading=equation]');
  const line = await equation.textContent();
  await page.getByText('Logistic', { exact: true }).click();
  await app.waitUntilIdle();
  await page.getByRole('button', { name: /^Make the upper points 1/ }).click();
  await expect(equation).toContainText('P(y = 1) = σ(');
  await app.runCommand('undo');
  await app.runCommand('undo');
  await expect(equation).toHaveText(line);
});
