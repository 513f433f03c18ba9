import { readFileSync } from 'node:fs';
import { formatNumber } from '#shared/base/format';
import { expectedByR, writeColumns } from '../support/r-fits';
import { resolveExampleFile, expect, test } from './support/fixture';

async function openSection(launch, file, name) {
  const app = await launch([file]);
  await app.runCommand('view-statistics');
  await app.page.getByRole('tab', { name }).click();
  await app.waitUntilIdle();
  return app;
}

const locateMeasure = (page, label) => page.locator(`[data-measure="${label}"] .value`);
const locateTermCells = (page, term) =>
  page
    .getByRole('row')
    .filter({ has: page.getByRole('rowheader', { name: term, exact: true }) })
    .getByRole('cell');

test('the coefficient table shows R’s numbers, with classical and with robust errors', async ({
  launch,
  directory,
}) => {
  const { terms, robustTerms, statistics } = expectedByR.fits.line;
  const app = await openSection(launch, writeColumns(directory, ['age', 'height']), 'Coefficients');
  const { page } = app;
  await expect(locateTermCells(page, 'age').nth(0)).toHaveText(formatNumber(terms[1].estimate, 5));
  await expect(locateTermCells(page, 'age').nth(1)).toHaveText(formatNumber(terms[1].standardError));
  await expect(locateTermCells(page, 'age').nth(3)).toHaveText(formatNumber(terms[1].pValue, 3));
  await expect(locateMeasure(page, 'R²')).toHaveText(formatNumber(statistics.rSquared));
  await expect(page.getByText(/For each extra unit of age, height is .* higher/)).toBeVisible();

  await page.getByLabel('Robust errors').check();
  await expect(locateTermCells(page, 'age').nth(1)).toHaveText(formatNumber(robustTerms[1].standardError));
  await page.getByRole('button', { name: 'Export the coefficients' }).click();
  const saved = await app.withSaveDialog('table.csv', () =>
    page.getByRole('menuitem', { name: 'Save as CSV' }).click(),
  );
  const [header, , age] = readFileSync(saved, 'utf8').split('\n');
  expect(header).toContain('Standard error (HC3)');
  expect(Number(age.split(',')[2])).toBeCloseTo(robustTerms[1].standardError, 12);
});

test('clicking a point finds its row, which can be excluded and restored', async ({ launch, directory }) => {
  const { fitted, residuals, statistics } = expectedByR.fits.line;
  const { page } = await openSection(launch, writeColumns(directory, ['age', 'height']), 'Diagnostics');
  const minResidualRow = residuals.indexOf(Math.min(...residuals));
  const plot = page.getByRole('application', { name: 'Residuals against fitted values' });
  const { left, top, right, bottom, x, y } = JSON.parse(await plot.getAttribute('data-frame'));
  const getFraction = (value, [low, high]) => (value - low) / (high - low);
  await plot.click({
    position: {
      x: left + (right - left) * getFraction(fitted[minResidualRow], x),
      y: bottom + (top - bottom) * getFraction(residuals[minResidualRow], y),
    },
  });
  const card = page.getByRole('region', { name: `Row ${minResidualRow + 1}`, exact: true });
  await expect(card).toContainText(formatNumber(residuals[minResidualRow]));

  await card.getByRole('button', { name: 'Exclude' }).click();
  await expect(card).toContainText('In the fitno');
  await page.getByRole('tab', { name: 'Coefficients' }).click();
  await expect(page.locator('[data-measure="F"]')).toContainText('1 and 57 degrees');
  await page.getByRole('tab', { name: 'Diagnostics' }).click();
  await page.getByRole('button', { name: `Restore row ${minResidualRow + 1}` }).click();
  await page.getByRole('tab', { name: 'Coefficients' }).click();
  await expect(locateMeasure(page, 'R²')).toHaveText(formatNumber(statistics.rSquared));
});

test('the threshold slider moves the confusion matrix, by keyboard, and Predict follows it', async ({
  launch,
  directory,
}) => {
  const expected = expectedByR.classification.logistic;
  const app = await openSection(
    launch,
    writeColumns(directory, ['age', 'dose', 'site', 'cured']),
    'Classification',
  );
  const { page } = app;
  await expect(page.getByRole('heading', { name: `AUC ${formatNumber(expected.area)}` })).toBeVisible();
  for (let step = 0; step < 2; step++)
    await page.getByRole('slider', { name: 'Threshold' }).press('PageDown');
  await expect(page.getByRole('region', { name: 'Confusion matrix' }).locator('td b')).toHaveText(
    [expected.truePositives, expected.falseNegatives, expected.falsePositives, expected.trueNegatives].map(
      String,
    ),
  );
  await app.runCommand('view-predict');
  await expect(page.locator('[data-measure="Predicted class"]')).toContainText('At a threshold of 0.3.');
});

test('one click adopts the best degree, and the held-out cost falls', async ({ launch }) => {
  const app = await openSection(launch, resolveExampleFile('curve.csv'), 'Validation');
  const { page } = app;
  const readHeldOutCost = async () => Number(await locateTermCells(page, 'Cost J').nth(1).innerText());
  const straight = await readHeldOutCost();
  await page.getByRole('button', { name: /^Use degree/ }).click();
  await expect(page.getByRole('button', { name: /uses the best, degree/ })).toBeFocused();
  await app.waitUntilIdle();
  const curved = await readHeldOutCost();
  expect(curved).toBeLessThan(straight);

  await page.getByRole('button', { name: 'Reshuffle' }).click();
  await expect.poll(readHeldOutCost).not.toBe(curved);
  await app.runCommand('undo');
  await expect.poll(readHeldOutCost).toBe(curved);
});

test('every section is accessible in both themes, and reflows at 200% zoom @exhaustive', async ({
  launch,
  directory,
}) => {
  const app = await openSection(
    launch,
    writeColumns(directory, ['age', 'dose', 'site', 'mass', 'cured']),
    'Coefficients',
  );
  for (const name of ['Coefficients', 'Diagnostics', 'Classification', 'Validation']) {
    await app.page.getByRole('tab', { name }).click();
    await app.waitUntilIdle();
    for (const theme of ['dark', 'light']) {
      await app.setTheme(theme);
      await app.expectAccessible();
    }
    await app.resize(640, 360);
    const overflow = await app.page
      .getByRole('tabpanel', { name })
      .evaluate((panel) => panel.scrollWidth - panel.clientWidth);
    expect(overflow, name).toBe(0);
    await app.resize(1280, 720);
  }
});
