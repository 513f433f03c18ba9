/** Exploring the data, and the plots of a model's effects. Expected values are R's, on examples/penguins.csv. */
import { expect, resolveExampleFile, test } from './support/fixture';
import { locatePlotArea } from './support/plots';
import { submitAndWait } from './support/sidebar';

test('the data is explored, and a model shows its groups, axes and effects', async ({ launch }) => {
  const app = await launch([resolveExampleFile('penguins.csv')]);
  const { page } = app;
  const selectTab = (name) => page.getByRole('tab', { name, exact: true }).click();
  const summary = page.locator('.plot-summary').first();
  const fitCard = page.locator('[data-plot="fit"]');
  async function selectFitMenuItem(name) {
    await fitCard.getByRole('button', { name: /^Table and export/ }).click();
    await page.getByRole('menuitem', { name }).click();
    await app.waitUntilIdle();
  }

  await app.runCommand('explore-data');
  await expect(summary).toContainText('0.87, of flipper_length with body_mass');
  await page.getByRole('button', { name: '4 of 4 columns' }).click();
  await page.getByRole('group', { name: 'Columns to show' }).getByLabel('body_mass').click();
  await expect(summary).toContainText('0.66, of beak_length with flipper_length');
  await page.keyboard.press('Escape');
  await app.runCommand('undo');
  await selectTab('Correlations');
  await expect(page.getByRole('row', { name: /^body_mass/ })).toHaveText(/0\.60\s*−0\.47\s*0\.87/);
  await app.expectAccessible();
  await selectTab('Box plots');
  await expect(summary).toContainText('Adelie 38.8 (n = 151)');
  await selectTab('Cross-tabulation');
  await expect(page.getByRole('tabpanel', { name: 'Cross-tabulation' })).toContainText('χ² = 299.6 on 4');
  await app.expectAccessible();

  await app.runCommand('view-overview');
  await app.runCommand('edit-formula');
  await submitAndWait(app, 'Formula', 'body_mass ~ species + log(flipper_length)');
  await expect(fitCard.locator('.key')).toContainText(
    'species = Adelie; species = Chinstrap; species = Gentoo',
  );
  const logFrame = await locatePlotArea(page, 'fit').getAttribute('data-frame');
  await selectFitMenuItem('Linear axis for flipper_length');
  await expect(locatePlotArea(page, 'fit')).not.toHaveAttribute('data-frame', logFrame);
  await selectFitMenuItem('Show a smoother');
  await fitCard.getByRole('slider', { name: 'Span' }).press('ArrowLeft');
  await expect(fitCard.locator('.key')).toContainText('Smoother, span 0.7');

  await app.runCommand('view-statistics');
  await selectTab('Effects');
  await expect(page.getByRole('figure', { name: 'Effect of species' })).toContainText(
    'Held at flipper_length=200.9',
  );
  await page.getByRole('radio', { name: 'Added-variable plots' }).check();
  await expect(page.getByRole('figure', { name: /^Adding/ })).toHaveCount(3);
  await page.getByRole('radio', { name: 'Residuals by predictor' }).check();
  await expect(page.getByRole('figure', { name: 'Residuals against flipper_length' })).toContainText(
    'span 0.7',
  );
  await app.expectAccessible();
});
