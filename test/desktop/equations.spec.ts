/** Equations, error bars and inverse prediction, on simulated data. Expected values are R's, in equations-expected.json. */
import { readFileSync, writeFileSync } from 'node:fs';
import { clickButton } from './support/classroom';
import { expect, test } from './support/fixture';
import { expectTheta, locateModelSection, locateNotices, submitAndWait } from './support/sidebar';

const expected = JSON.parse(
  readFileSync(new URL('../reference/equations-expected.json', import.meta.url), 'utf8'),
);

test('a decay with error bars is fitted, constrained, and solved for x', async ({ launch }, testInfo) => {
  const { x, y, sigma } = expected.data;
  const path = testInfo.outputPath('decay.csv');
  writeFileSync(path, ['x,y,sigma', ...x.map((value, row) => [value, y[row], sigma[row]])].join('\n'));
  const app = await launch([path]);
  const { page } = app;
  const model = locateModelSection(page);
  const equation = model.getByRole('textbox', { name: 'Equation' });
  await expect(locateNotices(page)).toContainText('sigma is taken as the known standard deviation of y');
  await app.runCommand('fit-equation');
  await expectTheta(page, 0, expected.knownCurve.estimates, 4);
  await app.expectAccessible();

  await equation.fill('y = a * foo(x)');
  await page.keyboard.press('Enter');
  await expect(model.getByRole('alert')).toContainText('there is no function named foo');
  await page.keyboard.press('Escape');
  await expect(equation).toHaveText('y = a * exp(-k * x) + c');
  // Enter submits a final c, although the list offers ceiling.
  await equation.fill('y = a * exp(-rate * x) + ');
  await page.keyboard.type('c');
  await expect(page.getByRole('option', { name: /ceiling/ })).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(model.getByRole('button', { name: 'Settings of rate' })).toBeVisible();
  await expect(equation).toHaveText('y = a * exp(-rate * x) + c');
  await app.runCommand('undo');
  await clickButton(locateNotices(page), 'Fit without error bars');
  await expectTheta(page, 0, expected.estimates, 4);

  await clickButton(model, 'Settings of c');
  await page.getByRole('checkbox', { name: 'Hold it fixed' }).check();
  await page.keyboard.press('Escape');
  await expect(model).toContainText('held fixed');
  await app.runCommand('undo');
  await expectTheta(page, 0, expected.estimates, 4);

  await app.runCommand('view-statistics');
  await page.getByRole('tab', { name: 'Validation' }).click();
  await expect(page.getByRole('heading', { name: 'Learning curve' })).toBeVisible();
  await expect(page.getByRole('heading', { name: 'Cost by degree' })).toBeHidden();
  await page.getByRole('tab', { name: 'Parameters' }).click();
  await page.getByRole('textbox', { name: 'A function of the parameters' }).fill('log(2) / k');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('group', { name: 'Table of derived quantities' })).toContainText(
    expected.halfLife[0].toFixed(3),
  );
  await app.expectAccessible();

  await app.runCommand('view-predict');
  await page.getByText('In reverse').click();
  await submitAndWait(app, 'From y', `${expected.bands[0]} 0.2`);
  await expect(page.getByRole('group', { name: 'Solutions' })).toContainText('3.3');
  await expect(page.getByText('No value of x gives y = 0.2.')).toBeVisible();
  await app.expectAccessible();
});
