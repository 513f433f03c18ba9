import { writeFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, resolveExampleFile, test } from './support/fixture';
import { locateModelSection, readThetaColumn } from './support/sidebar';

test('a text response of three classes is fitted, classified and predicted', async ({
  launch,
  directory,
}) => {
  const path = join(directory, 'species.csv');
  const lines = readFileSync(resolveExampleFile('penguins.csv'), 'utf8').trim().split('\n');
  writeFileSync(path, lines.map((line) => [3, 5, 0].map((field) => line.split(',')[field])).join('\n'));
  const app = await launch();
  await app.open(path);
  const { page } = app;
  const selectTab = async (name) => {
    await page.getByRole('tab', { name, exact: true }).click();
    await app.waitUntilIdle();
  };
  await expect(page.getByRole('heading', { name: 'Decision regions' })).toBeVisible();

  // Against Gentoo, Adelie's coefficients are those of Gentoo against Adelie, negated.
  const gentoo = (await readThetaColumn(page, 0)).slice(3);
  await locateModelSection(page).getByRole('combobox', { name: 'Against' }).selectOption('Gentoo');
  await expect
    .poll(async () => (await readThetaColumn(page, 0)).slice(0, 3))
    .toEqual(gentoo.map((value) => expect.closeTo(-value, 4)));

  await selectTab('Statistics');
  await selectTab('Classification');
  await expect(page.getByRole('row', { name: /^Chinstrap/ }).getByRole('cell')).toHaveText([
    '2',
    '6',
    '60',
    '88.2%',
  ]);
  await app.expectAccessible();

  await selectTab('Predict');
  await expect(page.getByText('Probability of Chinstrap')).toBeVisible();
});
