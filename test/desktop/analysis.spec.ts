import { readFileSync } from 'node:fs';
import { expect, resolveExampleFile, test } from './support/fixture';
import { locateRunControls } from './support/run-controls';
import { submitAndWait } from './support/sidebar';

const heights = [resolveExampleFile('heightx.dat'), resolveExampleFile('heighty.dat')];

async function chooseFromFitMenu({ page }, name) {
  await page
    .locator('[data-plot=fit]')
    .getByRole('button', { name: /^Table and export/ })
    .click();
  await page.getByRole('menuitem', { name }).click();
}

test('an exported fit has an unconverged run only on request, and the Analysis layout has no run', async ({
  launch,
}) => {
  const app = await launch(heights);
  const { page } = app;
  const saveSvg = async (name) => {
    await app.waitUntilIdle();
    return readFileSync(await app.withSaveDialog(name, () => chooseFromFitMenu(app, 'Save as SVG…')), 'utf8');
  };
  await submitAndWait(app, 'Steps', 1);
  await submitAndWait(app, 'α', 0.001);
  expect(await saveSvg('without.svg')).not.toContain('Run A');
  await chooseFromFitMenu(app, 'Include unconverged runs in exports');
  expect(await saveSvg('with.svg')).toContain('Run A');

  await app.runCommand('analysis-layout');
  // As R's lm gives it.
  await expect(page.getByRole('region', { name: 'Coefficients' })).toContainText('0.07089');
  await expect(locateRunControls(page)).toBeHidden();
  expect(await saveSvg('analysis.svg')).not.toContain('Run A');
  await app.expectAccessible();
  await app.runCommand('view-optimiser');
  await expect(locateRunControls(page)).toBeVisible();
  await app.runCommand('view-overview');
  await page.getByRole('button', { name: 'Show the optimiser' }).click();
  await expect(page.locator('[data-plot=landscape]')).toBeVisible();
});

test('the Analysis layout is remembered, and a paper table is copied as HTML @desktop', async ({
  launch,
}) => {
  const first = await launch(heights);
  await first.runCommand('analysis-layout');
  await expect(locateRunControls(first.page)).toBeHidden();
  await first.requestClose();
  await first.exited;

  const app = await launch([resolveExampleFile('small-logistic.dat')]);
  const { page } = app;
  await expect(page.getByRole('button', { name: 'Show the optimiser' })).toBeVisible();
  await app.runCommand('paper-tables');
  await page.getByRole('button', { name: 'Export the crude and adjusted estimates' }).click();
  await page.getByRole('menuitem', { name: 'Copy for Word' }).click();
  await expect
    .poll(() => app.electron.evaluate(({ clipboard }) => clipboard.readHTML()))
    .toMatch(/<table[^]*Crude odds ratio \(95% CI\)<\/th>[^]*\d–\d[^]*<\/table>[^]*N = 10 in every model/);
  await app.expectAccessible();
});
