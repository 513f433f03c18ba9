/** Every view and state, in both themes: accessible, free of NaN, and no wider than the window. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { resolveExampleFile, expect, test } from './support/fixture';

const views = ['Overview', 'Data', 'Optimiser', 'Statistics', 'Predict'];

/** Set SCREENSHOTS to a directory to keep a picture of each state. */
async function checkScreen(app, name) {
  await app.waitUntilIdle();
  if (process.env.SCREENSHOTS)
    await app.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  await app.expectAccessible();
  expect(await app.page.locator('body').innerText(), name).not.toMatch(
    /\bNaN\b|\bundefined\b|internal error/,
  );
  expect(
    await app.page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
    name,
  ).toBeLessThanOrEqual(0);
}

async function checkEveryView(app, name) {
  for (const view of views) {
    await app.page.getByRole('tablist', { name: 'View' }).getByRole('tab', { name: view }).click();
    await checkScreen(app, `${name}-${view}`);
  }
}

for (const [theme, files, tag = ''] of [
  ['light', ['heightx.dat', 'heighty.dat']],
  ['dark', ['small-logistic.dat'], ' @exhaustive'],
]) {
  test(`the views and dialogs, ${theme} @axe${tag}`, async ({ launch, directory }) => {
    test.slow();
    const app = await launch();
    await app.setTheme(theme);
    await checkScreen(app, `${theme}-welcome`);
    await app.open(...files.map(resolveExampleFile));
    await checkEveryView(app, theme);

    for (const command of ['about', 'paste-table']) {
      await app.runCommand(command);
      await app.page.getByRole('dialog').waitFor();
      await app.expectAccessible();
      await app.page.keyboard.press('Escape');
    }
    writeFileSync(join(directory, 'ragged.dat'), '1 2\n2 4\n3\n4 8\n');
    await app.open(join(directory, 'ragged.dat'));
    await checkScreen(app, `${theme}-refused`);
  });
}

test('an empty canvas @exhaustive', async ({ launch }) => {
  const app = await launch();
  await app.page.getByRole('button', { name: 'Draw points' }).click();
  await checkEveryView(app, 'empty');
});

test('200% zoom on a projector @exhaustive', async ({ launch }) => {
  const app = await launch([resolveExampleFile('penguins.csv')]);
  await app.resize(640, 360);
  await checkEveryView(app, 'zoomed');
});

test('the Overview fits a projector without scrolling', async ({ launch }) => {
  const { page } = await launch([resolveExampleFile('heightx.dat'), resolveExampleFile('heighty.dat')]);
  for (const part of ['html', 'main', 'aside'])
    expect(
      await page
        .locator(part)
        .first()
        .evaluate((box) => box.scrollHeight - box.clientHeight),
      part,
    ).toBe(0);
});

test('help opens at the page for the present view, and About lists the licences', async ({ launch }) => {
  const app = await launch([resolveExampleFile('small-linear.dat')]);
  await app.runCommand('view-data');
  await app.runCommand('help');
  await expect(app.page.getByRole('article')).toContainText('The Data view');
  await app.expectAccessible();
  await app.page.keyboard.press('Escape');
  await app.runCommand('about');
  await expect(app.page.getByRole('dialog')).toContainText(/chart\.js.*MIT/s);
});
