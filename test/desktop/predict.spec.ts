import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatNumber } from '#shared/base/format';
import { expectedByR, resolveRDataPath, writeColumns } from '../support/r-fits';
import { getFixturePath } from '../support/statistics-fixtures';
import { resolveExampleFile, expect, test } from './support/fixture';
import { setUpRun } from './support/plots';

const expectedPredictions = expectedByR.fits.categories.predictions;
const columns = ['age', 'dose', 'site', 'mass', 'height'];
const locateMeasure = (page, label) => page.locator(`[data-measure="${label}"] .value`);

async function typeCaseValue(page, column, text) {
  const field = page.getByRole('region', { name: 'The case' }).getByLabel(column, { exact: true });
  await field.fill(text);
  await field.press('Enter');
}

/** The first row of new.csv. */
async function expectFirstCase(page) {
  await typeCaseValue(page, 'age', '2.88');
  await typeCaseValue(page, 'dose', '23.9');
  await typeCaseValue(page, 'mass', '18');
  await page.getByRole('region', { name: 'The case' }).getByLabel('site').selectOption('west');
  await expect(locateMeasure(page, 'Predicted height')).toHaveText(
    formatNumber(expectedPredictions.value[0], 6),
  );
  await expect(locateMeasure(page, '95% prediction interval')).toHaveText(
    expectedPredictions.prediction[0].map((end) => formatNumber(end)).join(' to '),
  );
}

async function chooseCases(app, ...paths) {
  await app.page.getByRole('radio', { name: 'A file of cases' }).check();
  await app.withOpenDialog(paths, () =>
    app.page.getByRole('button', { name: /^Choose (a|another) file/ }).click(),
  );
  await app.waitUntilIdle();
}

async function expectAccessible(app) {
  for (const theme of ['dark', 'light']) {
    await app.setTheme(theme);
    await app.expectAccessible();
  }
}

test('a typed case gets R’s prediction, its arithmetic, and a warning outside the data', async ({
  launch,
  directory,
}) => {
  const app = await launch([writeColumns(directory, columns)]);
  const { page } = app;
  await app.runCommand('view-predict');
  await expectFirstCase(page);
  await expect(page.getByRole('region', { name: 'The arithmetic' })).toContainText(
    `Sum = height${formatNumber(expectedPredictions.value[0], 6)}`,
  );
  await expect(page.locator('[data-code="outside-range"]')).toHaveCount(0);
  await typeCaseValue(page, 'age', '40');
  await expect(page.locator('[data-code="outside-range"]')).toContainText(
    'age is outside the training range (2.09 to 8.94)',
  );
  await expectAccessible(app);
});

test('a typed case can be undone, and comes back with its workbook @exhaustive', async ({
  launch,
  directory,
}) => {
  const app = await launch([writeColumns(directory, columns)]);
  const { page } = app;
  const expected = formatNumber(expectedPredictions.value[0], 6);
  await app.runCommand('view-predict');
  await expectFirstCase(page);
  await typeCaseValue(page, 'age', '40');
  await expect(locateMeasure(page, 'Predicted height')).not.toHaveText(expected);
  await app.runCommand('undo');
  await expect(locateMeasure(page, 'Predicted height')).toHaveText(expected);

  const path = await app.withSaveDialog('case.slopewise', () => app.runCommand('save-as'));
  await app.runCommand('close');
  await expect(locateMeasure(page, 'Predicted height')).toBeHidden();
  await app.open(path);
  await expect(locateMeasure(page, 'Predicted height')).toHaveText(expected);
});

test('a saved model reopens with no data, and predicts a case and a file', async ({ launch, directory }) => {
  const first = await launch([writeColumns(directory, columns)]);
  await first.runCommand('view-predict');
  const model = await first.withSaveDialog('model.json', () =>
    first.page.getByRole('button', { name: 'Save model' }).click(),
  );
  await first.kill();

  const app = await launch([model]);
  await expectFirstCase(app.page);
  await app.drop(resolveRDataPath('new.csv'));
  await expect(app.page.locator('td.value')).toHaveText(
    expectedPredictions.value.map((value) => formatNumber(value, 6)),
  );
  await expectAccessible(app);
  const saved = await app.withSaveDialog('out.csv', () =>
    app.page.getByRole('button', { name: 'Save as CSV' }).click(),
  );
  const [header, row] = readFileSync(saved, 'utf8')
    .split('\n')
    .map((line) => line.split(','));
  expect(Number(row[header.indexOf('prediction_upper')])).toBeCloseTo(
    expectedPredictions.prediction[0][1],
    10,
  );
});

test('bad rows are marked, and a misjudged header is fixed without touching the open data @exhaustive', async ({
  launch,
  directory,
}) => {
  const app = await launch([writeColumns(directory, ['site', 'height'])]);
  const { page } = app;
  const cases = join(directory, 'cases.csv');
  writeFileSync(cases, 'south\neast\nNA\nwest\neast\n');
  await app.runCommand('view-predict');
  await chooseCases(app, cases);
  await page.getByRole('button', { name: 'Take the first row as a case' }).click();
  await expect(page.locator('td.note')).toHaveText([
    /“south”, which training never saw/,
    '',
    'site is missing',
    '',
    '',
  ]);
});

test('a case that cannot be estimated is marked, until the redundant category is left out @exhaustive', async ({
  launch,
}) => {
  const app = await launch([getFixturePath('nested-categories')]);
  const { page } = app;
  const form = page.getByRole('region', { name: 'The case' });
  await app.runCommand('view-predict');
  await typeCaseValue(page, 'size', '80');
  await expect(form.getByLabel('city')).toHaveValue(/Leeds/);
  await expect(locateMeasure(page, 'Predicted rent')).toHaveText('699.982');
  await form.getByLabel('region').selectOption('South');
  await expect(locateMeasure(page, 'Predicted rent')).toHaveText('1004.44');
  await form.getByLabel('city').selectOption('Leeds');
  await expect(page.locator('[data-code="not-predicted"]')).toContainText('cannot be estimated');
  await page.getByRole('button', { name: 'Leave out region' }).click();
  await expect(locateMeasure(page, 'Predicted rent')).toHaveText('699.982');
});

test('a damaged model is rejected by line, and what was open stays open @exhaustive', async ({
  launch,
  directory,
}) => {
  const app = await launch([resolveExampleFile('small-linear.dat')]);
  const path = join(directory, 'broken.json');
  writeFileSync(path, '{\n  "format": "slopewise-model",\n  "version": one\n}\n');
  await app.runCommand('view-predict');
  await app.open(path);
  await expect(app.page.getByText('broken.json, line 3: the model is damaged')).toBeVisible();
  await typeCaseValue(app.page, 'x1', '3');
  await expect(locateMeasure(app.page, 'Predicted y')).toHaveText('2.88');
});

test('a run that stopped short predicts too, and cases with a response are scored', async ({
  launch,
  directory,
}) => {
  const app = await launch([resolveExampleFile('small-linear.dat')]);
  const { page } = app;
  // One step from 0 gives θ = (0.245, 0.72).
  await setUpRun(app, { rate: 0.1, steps: 1 });
  await app.runCommand('view-predict');
  await typeCaseValue(page, 'x1', '2');
  await expect(page.getByRole('list', { name: 'Predictions of the runs' })).toContainText('predicts 1.685');

  // The best fit, 0.3 + 0.86x, misses each by 1.
  const [x, y] = ['testx.dat', 'testy.dat'].map((name) => join(directory, name));
  writeFileSync(x, '0\n10\n');
  writeFileSync(y, '1.3\n7.9\n');
  await chooseCases(app, x, y);
  await expect(locateMeasure(page, 'Cost J')).toHaveText('0.5');
  await expect(page.getByRole('columnheader', { name: 'y', exact: true })).toBeVisible();
  await app.expectAccessible();
});
