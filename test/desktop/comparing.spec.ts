import { readFileSync } from 'node:fs';
import { formatNumber } from '#shared/base/format';
import { resolveRDataPath } from '../support/r-fits';
import { expect, test } from './support/fixture';
import { submitAndWait } from './support/sidebar';

const expected = JSON.parse(readFileSync(resolveRDataPath('../comparison-expected.json'), 'utf8'));
const locateCard = (page, name) => page.getByRole('region', { name, exact: true });

async function openSection(app, name) {
  await app.runCommand('view-statistics');
  await app.page.getByRole('tab', { name, exact: true }).click();
  await app.waitUntilIdle();
}

async function setFormula(app, formula) {
  await app.runCommand('edit-formula');
  await submitAndWait(app, 'Formula', formula);
}

test('models are pinned, compared, selected and tested', async ({ launch }) => {
  const app = await launch([resolveRDataPath('comparison.csv')]);
  const { page } = app;
  await setFormula(app, 'cured ~ x + z');
  await app.runCommand('pin-model');
  await setFormula(app, 'cured ~ x * z + group');
  await app.runCommand('compare-models');
  await expect(locateCard(page, 'Tests of nested models')).toContainText(
    formatNumber(expected.chains.logistic.statistic[1]),
  );
  await expect(locateCard(page, 'The models side by side')).toContainText('Held-out accuracy');

  await page.getByRole('button', { name: 'Search', exact: true }).click();
  const selection = locateCard(page, 'Selection of terms');
  await expect(selection).toContainText('Drop group');
  await app.waitUntilIdle();
  await app.expectAccessible();
  await selection.getByRole('button', { name: 'Use' }).last().click();
  await openSection(app, 'Tests');
  await expect(page.getByText('p-values are too small')).toBeVisible();
  await app.runCommand('undo');
  await openSection(app, 'Tests');
  await expect(locateCard(page, 'Tests of the terms')).toContainText(
    formatNumber(expected.termTests.logistic[2].statistic),
  );
  await expect(page.getByText('p-values are too small')).toBeHidden();

  await submitAndWait(app, 'A combination of coefficients to test', 'x * z');
  await expect(page.getByRole('alert')).toContainText('may only add');
  await submitAndWait(app, 'A combination of coefficients to test', 'x - x:z');
  await expect(locateCard(page, 'Contrasts').getByRole('rowheader')).toHaveText('x - x:z');
  await app.expectAccessible();

  await openSection(app, 'Compare');
  await page.getByRole('button', { name: 'Use Model 1' }).click();
  await expect(page.getByRole('textbox', { name: 'Formula' })).toHaveText('cured ~ x + z');
  await expect(locateCard(page, 'The models side by side')).toBeHidden();
});

test('a test set is held out and classified, and intervals take a level and a method', async ({ launch }) => {
  const app = await launch([resolveRDataPath('comparison.csv')]);
  const { page } = app;
  await setFormula(app, 'cured ~ x * z');
  await openSection(app, 'Validation');
  await page.getByRole('radio', { name: 'Test set' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('radio', { name: 'k-fold' })).toBeChecked();
  await page.getByRole('radio', { name: 'Test set' }).click();
  await app.expectAccessible();
  await submitAndWait(app, 'Or hold out the rows where', 'year >= 2018');
  await expect(page.getByText(/rows of the test set, where year >= 2018/)).toBeVisible();

  await openSection(app, 'Classification');
  const counts = locateCard(page, 'Confusion matrix').locator('td b');
  const [trueNegatives, falsePositives, falseNegatives, truePositives] =
    expected.testSet.confusion.map(String);
  await expect(counts).toHaveText([truePositives, falseNegatives, falsePositives, trueNegatives]);
  await expect(page.getByText(`χ² = ${formatNumber(expected.hosmerLemeshow.test)} on 10`)).toBeVisible();
  await page.getByRole('radio', { name: 'Training rows' }).click();
  await expect(page.getByText(/on 8 degrees of freedom/)).toBeVisible();

  await openSection(app, 'Coefficients');
  await page.getByRole('button', { name: '95% intervals…' }).click();
  await submitAndWait(app, 'Level (%)', 99.5);
  await page.getByRole('radio', { name: 'Profile' }).click();
  await expect(page.getByRole('columnheader', { name: '99.5% profile interval', exact: true })).toBeVisible();
  await app.expectAccessible();
});
