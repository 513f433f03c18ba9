/** The formula box, computed columns and the filter. Expected values are R's lm on examples/penguins.csv. */
import { expect, resolveExampleFile, test } from './support/fixture';
import { expectTheta, locateModelSection, submitAndWait } from './support/sidebar';

test('the formula and the controls edit one model, and an error keeps the last good one', async ({
  launch,
}) => {
  const app = await launch([resolveExampleFile('penguins.csv')]);
  const { page } = app;
  const model = locateModelSection(page);
  const formula = model.getByRole('textbox', { name: 'Formula' });
  const additive = [-4031.477, -206.51, 266.81, 40.705];

  await model.getByRole('button', { name: 'Formula', exact: true }).click();
  await formula.fill('body_mass ~ species + ');
  await page.keyboard.type('flip');
  await page
    .getByRole('option', { name: /flipper_length/ })
    .and(page.locator('li'))
    .click();
  await page.keyboard.press('Enter');
  await expectTheta(page, 0, additive, 2);
  await expect(model.getByRole('checkbox', { name: 'island' })).not.toBeChecked();

  await page.keyboard.type(' + qq');
  await page.keyboard.press('Enter');
  await expect(model.getByRole('alert')).toHaveText('At character 40: there is no column named “qq”.');
  await expect(formula.locator('.error-mark')).toHaveText('qq');
  await expectTheta(page, 0, additive, 2);
  await app.expectAccessible();
  await app.runCommand('undo');
  await expect(formula).toHaveText('body_mass ~ species + flipper_length');
  await expectTheta(page, 0, additive, 2);

  await model.getByRole('button', { name: 'Options for flipper_length' }).click();
  await model.getByLabel('flipper_length × species').check();
  await expect(formula).toHaveText('body_mass ~ species + flipper_length + species:flipper_length');
  await expectTheta(page, 0, [-2535.837, -501.359, -4251.444, 32.832, 1.742, 21.791], 2);
  await model.getByLabel('Shape').selectOption({ label: 'Natural spline' });
  await app.expectAccessible();
  await page.keyboard.press('Escape');
  await model.getByRole('checkbox', { name: 'species', exact: true }).uncheck();
  await expect(formula).toHaveText('body_mass ~ ns(flipper_length, df = 4)');
  await expectTheta(page, 0, [3297.972, 620.021, 1557.789, 2386.011, 2406.211], 2);
});

test('a column is computed, filtered on, predicted from, edited and deleted', async ({ launch }) => {
  const app = await launch([resolveExampleFile('penguins.csv')]);
  const { page } = app;
  const [model, dialog] = [locateModelSection(page), page.getByRole('dialog')];
  const preview = dialog.locator('[data-reading=preview]');

  await app.runCommand('compute-column');
  await dialog.getByLabel('Name').fill('ratio');
  await dialog.getByRole('textbox', { name: 'Expression' }).fill('beak_length / beak_depth');
  await expect(preview).toContainText('It has no value in 2 rows.');
  await expect(dialog.getByRole('row').nth(1)).toContainText('2.09091');
  await app.expectAccessible();
  await page.keyboard.press('Enter');
  await model.getByRole('button', { name: 'None' }).click();
  await model.getByRole('checkbox', { name: 'ratio' }).check();

  await app.runCommand('filter-rows');
  await dialog.getByRole('textbox').fill('ratio > 2 & sex == ');
  await page.keyboard.type('"f');
  await dialog.getByRole('option', { name: 'female' }).click();
  await expect(preview).toContainText('holds in 148 of 344 rows');
  await dialog.getByRole('button', { name: 'Apply' }).click();
  await expectTheta(page, 0, [623.631, 1220.257], 2);
  await expect(page.locator('[data-reading=rows]')).toHaveText('148 rows used · 196 filtered out');
  await expect(model.locator('[data-reading=filter]')).toHaveText('ratio > 2 & sex == "female"');

  await app.runCommand('view-predict');
  await submitAndWait(app, 'beak_length', 50);
  await submitAndWait(app, 'beak_depth', 16);
  await expect(page.getByRole('main')).toContainText('4436.93');

  await app.runCommand('view-data');
  const editColumn = async (name) => {
    await page.getByRole('button', { name: '1 computed' }).click();
    await page.getByRole('menuitem', { name: `Edit ${name}…` }).click();
  };
  await editColumn('ratio');
  await expect(dialog.getByRole('button', { name: 'Delete column' })).toBeDisabled();
  await dialog.getByLabel('Name').fill('shape');
  await page.keyboard.press('Enter');
  await expect(model.locator('[data-reading=filter]')).toHaveText('shape > 2 & sex == "female"');
  await model.getByRole('button', { name: 'Remove the filter' }).click();
  await app.waitUntilIdle();
  await editColumn('shape');
  await dialog.getByRole('button', { name: 'Delete column' }).click();
  await expect(model.getByRole('checkbox', { name: 'shape' })).toHaveCount(0);
  await app.runCommand('undo');
  await expect(model.getByRole('checkbox', { name: 'shape' })).toBeChecked();
});
