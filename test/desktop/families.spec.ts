import { writeFileSync } from 'node:fs';
import { expect, resolveExampleFile, test } from './support/fixture';
import { dragPlotPoint, locatePlotArea, readNumbers } from './support/plots';
import { locateModelSection, locateNotices } from './support/sidebar';

test('the chooser sets a family, an exposure and a link, and a warning estimates the dispersion', async ({
  launch,
}) => {
  const app = await launch([resolveExampleFile('british-doctors.csv')]);
  const { page } = app;
  const equation = page.locator('[data-reading=equation]');
  const openChooser = (name) => locateModelSection(page).getByRole('button', { name }).click();
  const poisson = page.locator('[data-family=poisson]');

  await openChooser('Other kinds of model');
  await expect(poisson).toContainText('suits it');
  await expect(page.locator('[data-family=logistic]')).not.toContainText('suits it');
  await poisson.click();
  await page.getByLabel('Exposure').selectOption({ label: 'person_years' });
  // As R's glm gives it, here and below.
  await expect(equation).toContainText('0.08358·age + 0.4064');
  await app.expectAccessible();
  await page.keyboard.press('Escape');

  await locateNotices(page).getByRole('button', { name: 'Estimate the dispersion' }).click();
  await app.runCommand('view-statistics');
  await expect(page.getByRole('group', { name: 'Coefficient table' })).toContainText('0.7074 to 3.187');
  await expect(locateNotices(page)).not.toContainText('overdispersed');

  await openChooser('Poisson, quasi');
  await page.locator('[data-family=gamma]').click();
  await page.getByLabel('Link').selectOption('log');
  await expect(page.getByRole('columnheader', { name: 'Mean ratio' })).toBeVisible();
  await page.keyboard.press('Escape');
  await page.getByRole('radio', { name: 'Linear', exact: true }).check();
  await expect(page.getByRole('columnheader', { name: 'Mean ratio' })).toBeHidden();
});

test('a dragged outlier moves least squares, and hardly moves Huber’s fit', async ({ launch }, testInfo) => {
  const path = testInfo.outputPath('line.csv');
  const rows = Array.from({ length: 11 }, (_, x) => [x, 2 * x + (x % 2 ? 0.2 : -0.2)]);
  writeFileSync(path, ['x,y', ...rows].join('\n'));
  const app = await launch([path]);
  const { page } = app;
  await locateModelSection(page).getByRole('button', { name: 'Other kinds of model' }).click();
  await page.locator('[data-family=huber]').click();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Edit points' }).click();
  await app.waitUntilIdle();
  await dragPlotPoint(app, locatePlotArea(page, 'fit'), rows[9], [9, 2]);
  expect((await readNumbers(page, 'equation'))[1]).toBeCloseTo(2, 1);

  await page.getByRole('radio', { name: 'Linear', exact: true }).check();
  await app.waitUntilIdle();
  // The point fell by 16.2, at 4 from the mean of x, whose sum of squares is 110.
  expect((await readNumbers(page, 'equation'))[1]).toBeCloseTo(2 - (16.2 * 4) / 110, 1);
});
