/** The sidebar's model controls. Expected values are R's lm and glm on examples/penguins.csv. */
import { resolveExampleFile, expect, test } from './support/fixture';
import { locateModelSection, readThetaColumn, submitAndWait } from './support/sidebar';

async function openPenguins(launch, predictor) {
  const app = await launch([resolveExampleFile('penguins.csv')]);
  const model = locateModelSection(app.page);
  await model.getByRole('button', { name: 'None' }).click();
  await model.getByRole('checkbox', { name: predictor }).check();
  return { app, model, page: app.page };
}

async function expectBestFit(page, expected) {
  const readRatios = async () =>
    (await readThetaColumn(page, 0)).map((value, term) => value / expected[term]);
  await expect.poll(readRatios).toEqual(expected.map(() => expect.closeTo(1, 6)));
}

test('a predictor can be chosen and transformed, and each change undone', async ({ launch }) => {
  const { app, model, page } = await openPenguins(launch, 'flipper_length');
  const [rawTheta, logTheta] = [
    [-5780.831358, 49.68556641],
    [-48861.02618, 10010.96052],
  ];
  await expectBestFit(page, rawTheta);
  await expect(page.locator('[data-reading=rows]')).toHaveText('342 rows used · 2 dropped for gaps');

  await model.getByRole('button', { name: 'Options for flipper_length' }).click();
  await model.getByLabel('Transform').selectOption({ label: 'Logarithm' });
  await app.expectAccessible();
  await page.keyboard.press('Escape');
  await expectBestFit(page, logTheta);
  await app.runCommand('undo');
  await expectBestFit(page, rawTheta);
  await app.runCommand('redo');
  await expectBestFit(page, logTheta);
});

test('a category can take another reference level', async ({ launch }) => {
  const { model, page } = await openPenguins(launch, 'species');
  await model.getByRole('button', { name: 'Options for species' }).click();
  await model.getByLabel('Reference level').selectOption('Gentoo');
  await expectBestFit(page, [5076.01626, -1375.354009, -1342.928025]);
});

test('the intercept, weights and a transformed response are under More options', async ({ launch }) => {
  const { model, page } = await openPenguins(launch, 'flipper_length');
  await model.getByRole('button', { name: 'More options' }).click();
  await model.getByLabel('Intercept').uncheck();
  await model.getByLabel('Response transform').selectOption({ label: 'Logarithm' });
  await model.getByLabel('Row weights').selectOption('beak_depth');
  await expectBestFit(page, [0.04144129408]);
  await expect(model.getByRole('button', { name: 'More options (3)' })).toBeVisible();
});

test('a response of two words makes the model logistic, and its classes can be swapped', async ({
  launch,
}) => {
  const { model, page } = await openPenguins(launch, 'sex');
  const theta = [-5.162541644, 0.001239819205];
  await model.getByLabel('Predict', { exact: true }).selectOption('sex');
  const oldResponse = model.getByRole('checkbox', { name: 'body_mass' });
  await expect(oldResponse).not.toBeChecked();
  await oldResponse.check();
  await expectBestFit(page, theta);
  await expect(page.locator('[data-reading=modelled-class]')).toHaveText('Chance of male, not female');
  await model.getByRole('button', { name: 'Swap the classes' }).click();
  await expectBestFit(
    page,
    theta.map((value) => -value),
  );
});

test('a number that cannot be used is explained, and changes nothing @exhaustive', async ({ launch }) => {
  const app = await launch([resolveExampleFile('small-linear.dat')]);
  await submitAndWait(app, 'Degree', '1.5');
  await expect(locateModelSection(app.page).getByRole('alert')).toHaveText('Type a whole number');
  await expectBestFit(app.page, [0.3, 0.86]);
});

test('ridge says which θ it penalises, and the norm of θ is shown', async ({ launch }) => {
  const app = await launch([resolveExampleFile('small-linear.dat')]);
  const model = locateModelSection(app.page);
  await submitAndWait(app, 'Ridge λ', 5);
  await expect(model).toContainText('Penalises the scaled θ');
  await model.getByRole('button', { name: 'Use raw' }).click();
  // The slope is Sxy / (Sxx + λ) = 4.3 / 10, so θ = (1.375, 0.43).
  await expect(app.page.getByRole('row', { name: /Norm/ })).toContainText('1.440668');
});
