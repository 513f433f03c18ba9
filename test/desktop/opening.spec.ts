import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { resolveExampleFile, expect, test } from './support/fixture';
import { expectTheta, locateMessages } from './support/sidebar';

const height = [resolveExampleFile('heightx.dat'), resolveExampleFile('heighty.dat')];
/** By R's lm. */
const heightTheta = [0.71961281534, 0.07089415395];

function writeTestFile(directory, name, content) {
  writeFileSync(join(directory, name), content);
  return join(directory, name);
}

test('files open by dialog and by drop, and a fit appears with no click', async ({ launch }) => {
  const app = await launch();
  await expect(app.page.getByRole('heading', { name: 'Drop a data file here' })).toBeVisible();
  await app.open(...height);
  await expectTheta(app.page, 0, heightTheta, 7);
  await expect(app.page.locator('[data-reading=rows]')).toHaveText('50 rows');
  await app.drop(resolveExampleFile('small-linear.dat'));
  await expectTheta(app.page, 0, [0.3, 0.86], 7);
});

test('the welcome screen offers what was opened before @desktop', async ({ launch }) => {
  const app = await launch(height);
  await app.runCommand('close');
  await app.page
    .getByRole('region', { name: 'Recent' })
    .getByRole('button', { name: /heightx\.dat/ })
    .click();
  await expectTheta(app.page, 0, heightTheta, 7);
});

test('bad input names the file, the line and the cause, and what was open stays open', async ({
  launch,
  directory,
}) => {
  const app = await launch(height);
  const dialog = app.page.getByRole('dialog');
  const cases = [
    [[writeTestFile(directory, 'ragged.dat', '1 2\n2 4\n3\n4 8\n5 9\n')], /ragged\.dat.*line 3/is],
    [[height[0], writeTestFile(directory, 'shorty.dat', '1\n2\n3\n')], /heightx\.dat.*50.*shorty\.dat.*3/s],
    [[writeTestFile(directory, 'empty.dat', '')], /empty\.dat.*empty/s],
  ];
  for (const [files, cause] of cases) {
    await app.open(...files);
    await expect(dialog.getByRole('alert')).toContainText(cause);
    await expect(dialog.getByRole('button', { name: 'Open', exact: true })).toBeDisabled();
    await dialog.getByRole('button', { name: 'Cancel' }).click();
  }
  await app.open(writeTestFile(directory, 'model.json', '{ "format": "slopewise-mo'));
  await expect(locateMessages(app.page)).toContainText('model.json');
  await app.open(...height, resolveExampleFile('small-linear.dat'));
  await expect(locateMessages(app.page)).toContainText('Those are 3 files');
  await expectTheta(app.page, 0, heightTheta, 7);
});

test('an ambiguous file asks, and opens as the user answers', async ({ launch, directory }) => {
  const app = await launch([
    writeTestFile(directory, 'sales.csv', 'x;y\n1;1,100\n2;2,200\n3;2,700\n4;3,800\n'),
  ]);
  const dialog = app.page.getByRole('dialog');
  await dialog
    .getByRole('alert')
    .getByRole('button', { name: /1\.1\b/ })
    .click();
  await dialog.getByRole('button', { name: 'Open', exact: true }).click();
  await expectTheta(app.page, 0, [0.3, 0.86], 7);
});

test('when the utility process dies, the app says so and carries on @desktop', async ({ launch }) => {
  const app = await launch(height);
  await app.killEngine();
  await expect(locateMessages(app.page)).toContainText('has been restarted');
  await app.page.getByLabel('Solver').selectOption('normal');
  await app.waitUntilIdle();
  await expectTheta(app.page, 1, heightTheta, 7);
});

test('a long task shows progress, can be cancelled, and can be changed afterwards', async ({
  launch,
  directory,
}) => {
  // Repeated rows keep the optimum, and make the run far too long to end before it is cancelled.
  const rows = readFileSync(resolveExampleFile('small-logistic.dat'), 'utf8').repeat(200);
  const app = await launch([writeTestFile(directory, 'repeated.dat', rows)]);
  await app.page.getByRole('textbox', { name: 'α', exact: true }).fill('0.00001');
  await app.page.getByRole('textbox', { name: 'Steps', exact: true }).fill('10000000');
  await app.page.keyboard.press('Enter');
  await app.page.locator('[data-progress]').getByRole('button', { name: 'Cancel' }).click();
  await expect(app.page.getByRole('button', { name: 'Resume' }).first()).toBeVisible();
  await app.page.getByLabel('Solver').selectOption('newton');
  await expectTheta(app.page, 1, [-3.4931826, 2.9402209], 6);
});
