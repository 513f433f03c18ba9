import { equationPresets } from '#shared/equation/presets';
import { familyNames, linkNames } from '#shared/families/registry';
import { penalties } from '#shared/penalties/registry';
import { commands } from '#shared/platform/commands';
import { solvers } from '#shared/solvers/solvers';
import { statisticsSettingsSchema } from '#shared/analysis/statistics-settings';
import { exampleCatalogue, lessonCatalogue } from '../../examples/workbooks/catalogue';
import { synonyms } from '../../renderer/palette/synonyms';
import { expect, resolveExampleFile, test } from './support/fixture';
import { closeOverlays } from './support/scenes';

const locatePalette = (page) => page.getByRole('dialog', { name: 'Find a feature' });

async function searchFeature(app, query) {
  if (!(await locatePalette(app.page).isVisible())) await app.runCommand('palette');
  await locatePalette(app.page).getByRole('combobox').fill(query);
  await app.waitUntilIdle();
  return locatePalette(app.page).getByRole('option').first();
}

async function chooseFeature(app, query) {
  await searchFeature(app, query);
  await app.page.keyboard.press('Enter');
  await expect(locatePalette(app.page)).toBeHidden();
  await app.waitUntilIdle();
}

/** The `[query, idPrefix]` pairs for which the open palette lists no such entry. One call, since there are hundreds. */
const listUnfoundEntries = (page, pairs) =>
  locatePalette(page)
    .getByRole('combobox')
    .evaluate(async (input, pairs) => {
      const unfound = [];
      for (const [query, idPrefix] of pairs) {
        input.value = query;
        input.dispatchEvent(new Event('input'));
        await new Promise(queueMicrotask);
        if (!document.querySelector(`[data-entry^="${idPrefix}"]`)) unfound.push([query, idPrefix]);
      }
      return unfound;
    }, pairs);

test('the palette finds every registered feature, and goes to the chosen one', async ({ launch }) => {
  const app = await launch();
  const { page } = app;
  // Typing starts before the entries have loaded.
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('anova');
  await expect(locatePalette(page).getByRole('combobox')).toHaveValue('anova');
  await expect(locatePalette(page).getByRole('option').first()).toContainText('Open some data first.');
  await app.expectAccessible();
  const pairs = [
    ...Object.entries(commands).flatMap(([id, { label }]) =>
      id === 'palette' ? [] : [[label, `command:${id}`]],
    ),
    ...familyNames.map((name) => [name, `family:${name}`]),
    ...linkNames.map((name) => [name, `link:${name}`]),
    ...penalties.map(({ label }) => [label, 'penalty:']),
    ...Object.entries(solvers).map(([name, { label }]) => [label, `solver:${name}`]),
    ...equationPresets.map(({ label }) => [label, `curve:${label}`]),
    ...statisticsSettingsSchema.shape.section.unwrap().options.map((name) => [name, `statistics:${name}`]),
    ...lessonCatalogue.map(({ id, title }) => [title, `Lesson:${id}`]),
    ...exampleCatalogue.map(({ id, title }) => [title, `Example:${id}`]),
    ...Object.entries(synonyms).flatMap(([id, names]) => names.split(', ').map((name) => [name, id])),
    ['regularization', 'penalty:ridge'],
    ['poison regresion', 'family:poisson'],
  ];
  expect(await listUnfoundEntries(page, pairs)).toEqual([]);

  await chooseFeature(app, 'Ten cases');
  await expect(await searchFeature(app, 'normal equation')).toContainText('fits linear models only');
  await page.keyboard.press('Enter');
  await expect(locatePalette(page)).toBeVisible();
  await chooseFeature(app, 'probit');
  await expect(page.getByRole('button', { name: 'Logistic, probit link' })).toBeVisible();
  await chooseFeature(app, 'ROC');
  await expect(page.getByRole('tab', { name: 'Classification' })).toHaveAttribute('aria-selected', 'true');
  await chooseFeature(app, 'weighted least squares');
  await expect(page.getByRole('combobox', { name: 'Row weights' })).toBeFocused();
  await page.keyboard.press('Escape');

  await searchFeature(app, 'many samples');
  const options = locatePalette(page).getByRole('option');
  await page.keyboard.press('ArrowDown');
  await expect(options.nth(1)).toHaveAttribute('aria-selected', 'true');
  await options.filter({ hasText: /^Many samples/ }).click();
  await expect(page.getByRole('heading', { name: 'Many samples' })).toBeInViewport();
});

test('every control, section and penalty that the palette offers can be reached @exhaustive', async ({
  launch,
}) => {
  test.slow();
  const app = await launch([resolveExampleFile('penguins.csv')]);
  const { page } = app;
  await expect(await searchFeature(app, '')).toBeVisible();
  const ids = await page
    .locator('[data-entry]')
    .evaluateAll((options) => options.map(({ dataset }) => dataset.entry));
  const chooseEntry = async (id) => {
    await searchFeature(app, '');
    await page.locator(`[data-entry="${id}"]`).click();
    await app.waitUntilIdle();
  };
  await page.keyboard.press('Escape');

  const absentIds = [];
  for (const id of ids.filter((id) => id.startsWith('control:'))) {
    await chooseEntry(id);
    await app.waitUntilIdle();
    if (await page.getByText(`“${id.slice('control:'.length)}” does not apply`).isVisible())
      absentIds.push(id);
    await closeOverlays(page);
  }
  // These need a plot along one predictor.
  expect(absentIds).toEqual(['control:Bands', 'control:Edit points']);

  for (const id of ids.filter((id) => /^(statistics|effects|data|explore|optimiser|predict):/.test(id))) {
    await searchFeature(app, '');
    const name = await page.locator(`[data-entry="${id}"] > :first-child`).textContent();
    await chooseEntry(id);
    const selected = page
      .getByRole('tab', { name, selected: true })
      .or(page.getByRole('radio', { name, checked: true }));
    await expect(selected.first(), id).toBeAttached();
  }

  await chooseFeature(app, 'elastic net');
  await expect(page.getByRole('textbox', { name: 'Ridge λ' })).toHaveValue('1');
  await expect(page.getByRole('textbox', { name: 'Lasso λ' })).toBeVisible();
  await chooseFeature(app, 'L1');
  await expect(page.getByRole('textbox', { name: 'Ridge λ' })).toHaveValue('');
  await chooseFeature(app, 'L2');
  await expect(page.getByRole('textbox', { name: 'Lasso λ' })).toBeHidden();
  await chooseFeature(app, 'power law');
  await expect(page.getByRole('textbox', { name: 'Equation' })).toContainText('^b');
  await chooseFeature(app, 'python');
  await expect(page.getByRole('region', { name: 'Script' })).toContainText('import numpy');
});
