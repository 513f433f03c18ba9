import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { resolveExampleFile, expect, test } from './support/fixture';
import { locateModelSection, locateNotices } from './support/sidebar';

function writeTestFile(directory, name, content) {
  writeFileSync(join(directory, name), content);
  return join(directory, name);
}

async function showData(app) {
  await app.waitUntilIdle();
  await app.runCommand('view-data');
  await app.waitUntilIdle();
  return app.page.getByRole('grid');
}

const locateRow = (grid, number) => grid.locator(`[aria-rowindex="${number + 1}"]`);

test('cells are edited, columns renamed and rows excluded by keyboard', async ({ launch, directory }) => {
  const app = await launch([writeTestFile(directory, 'line.csv', 'x,y\n1,2\n2,4\n3,6\n4,NA\n5,99.5\n')]);
  const { page } = app;
  const grid = await showData(app);
  await expect(grid.getByRole('columnheader').nth(2)).toContainText(/Mean\s*27\.88.*Missing\s*1/);

  await grid.focus();
  await page.keyboard.press('Enter');
  await page.keyboard.type('y\n');
  await expect(grid.getByRole('alert')).toHaveText('Another column has that name');
  await page.keyboard.type('ears\n');
  await expect(grid.getByRole('columnheader').nth(1)).toContainText(/years.*predictor/);

  for (const key of ['Control+End', 'Space', 'ArrowUp']) await page.keyboard.press(key);
  await expect(locateRow(grid, 5).getByRole('img', { name: 'excluded' })).toBeVisible();
  await page.keyboard.type('8\n');
  await expect(locateRow(grid, 4).getByRole('gridcell').nth(1)).toHaveText('8.0');
  for (const theme of ['light', 'dark']) {
    await app.setTheme(theme);
    await app.expectAccessible();
  }

  await app.runCommand('view-overview');
  await expect(page.getByText('y = 0 + 2·years').first()).toBeVisible();
  await showData(app);
  await page.getByRole('button', { name: '1 row excluded' }).click();
  await page.getByRole('menuitem', { name: 'Restore all' }).click();
  await expect(grid.getByRole('img', { name: 'excluded' })).toHaveCount(0);
});

test('ten million rows scroll to the last, and any row can be gone to @exhaustive', async ({
  launch,
  directory,
}) => {
  const app = await launch([
    writeTestFile(directory, 'tall.dat', `${'1 2\n2 5\n'.repeat(4_999_999)}3 7\n4 12345\n`),
  ]);
  const grid = await showData(app);
  await grid.evaluate((element) => (element.scrollTop = element.scrollHeight));
  await expect(locateRow(grid, 10_000_000)).toContainText('12345');
  await expect(locateRow(grid, 10_000_000)).toBeInViewport({ ratio: 0.9 });
  expect(await grid.getByRole('row').count()).toBeLessThan(60);

  await app.page.getByLabel('Go to row').fill('5,000,001');
  await app.page.keyboard.press('Enter');
  await expect(locateRow(grid, 5_000_001)).toHaveAttribute('aria-selected', 'true');
  await app.runCommand('view-overview');
  await showData(app);
  await expect(locateRow(grid, 5_000_001)).toBeInViewport();
  await grid.hover();
  await app.page.mouse.wheel(0, 60);
  await expect(locateRow(grid, 5_000_001)).toBeInViewport();
});

test('a wide table scrolls to its last column @exhaustive', async ({ launch, directory }) => {
  const formatLine = (cell) => Array.from({ length: 1500 }, (_, index) => cell(index)).join(',');
  const app = await launch([
    writeTestFile(directory, 'wide.csv', `${formatLine((index) => `c${index}`)}\n${formatLine(String)}\n`),
  ]);
  const grid = await showData(app);
  await grid.focus();
  await app.page.keyboard.press('Control+End');
  await expect(grid.getByRole('gridcell', { name: '1499' })).toBeInViewport({ ratio: 0.9 });
});

test('an ambiguous number is asked about, beside the raw lines', async ({ launch, directory }) => {
  const app = await launch([
    writeTestFile(directory, 'sales.csv', 'Sales\nweek;sold\n1;1,234\n2;2,500\n3;3,100\n'),
  ]);
  const { page } = app;
  await expect(page.getByRole('dialog')).toContainText('line 3: “1,234” in “sold” is ambiguous');
  await expect(page.getByRole('listitem').filter({ hasText: 'week;sold' })).toContainText('header');
  await app.expectAccessible();
  await page.getByRole('button', { name: '1234 (a thousands separator)' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Open', exact: true }).click();
  await expect(locateRow(await showData(app), 2)).toContainText('2500');
});

test('a dismissed warning is shown again once it stops the fit @exhaustive', async ({
  launch,
  directory,
}) => {
  const rows = Array.from({ length: 30 }, (_, row) => `${row},${row === 4 ? 'oops' : row % 7},${row % 5}`);
  const { page } = await launch([writeTestFile(directory, 'stray.csv', ['a,b,y', ...rows].join('\n'))]);
  const predictor = locateModelSection(page).getByRole('checkbox', { name: 'b', exact: true });
  await predictor.uncheck();
  await locateNotices(page).getByRole('button', { name: 'Dismiss' }).click();
  await expect(locateNotices(page)).not.toContainText('oops');
  await predictor.check();
  await expect(locateNotices(page)).toContainText('line 6: “oops” in column “b”');
});

test('an override applies at once, and can be reverted', async ({ launch, directory }) => {
  const app = await launch([writeTestFile(directory, 'codes.csv', 'x,y\n1,2\n2,-1\n3,5\n4,9\n')]);
  const { page } = app;
  await showData(app);
  await page.getByText('How it was read').click();
  await expect(page.getByLabel('Separator').locator(':checked')).toHaveText('Auto: commas');
  await page.getByLabel('Missing codes', { exact: true }).fill('-1');
  await page.keyboard.press('Enter');
  const preview = page.getByRole('group', { name: 'The first rows as they were read' });
  await expect(preview.getByRole('row').nth(2)).toContainText('missing');
  await app.expectAccessible();

  await page.getByLabel('Skip lines').fill('99');
  await page.keyboard.press('Enter');
  await expect(page.getByText('has no rows after line 99').first()).toBeVisible();
  await page.getByRole('button', { name: 'Reset to auto' }).click();
  await expect(preview.getByRole('row').nth(2)).toContainText('−1');
});

test('a typed table is corrected where it was typed, and then opens', async ({ launch }) => {
  const app = await launch([]);
  const { page } = app;
  await app.runCommand('paste-table');
  const box = page.getByRole('dialog').getByRole('textbox');
  await box.fill('hours mark\n1 52\n2\n4 74');
  await page.getByRole('button', { name: 'Open table' }).click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('line 3 has 1 value');
  await app.expectAccessible();
  await box.fill('hours\tmark\n1\t52\n2\t61\n4\t74');
  await page.getByRole('button', { name: 'Open table' }).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(locateRow(await showData(app), 2)).toContainText('61');
});

test('a lone x file offers its y file @desktop', async ({ launch }) => {
  const app = await launch([resolveExampleFile('heightx.dat')]);
  await app.page.getByRole('button', { name: 'Open both' }).click();
  await expect(app.page.getByText('heightx.dat + heighty.dat').first()).toBeVisible();
});

test('workbooks and compressed .mat files open in the window', async ({ launch }) => {
  const resolveFixturePath = (name) => join(import.meta.dirname, '../fixtures/files', name);
  const app = await launch([resolveFixturePath('octave-v7.mat')]);
  await expect(locateRow(await showData(app), 3)).toContainText('1234.125');
  await app.open(resolveFixturePath('openpyxl.xlsx'));
  await expect(locateRow(await showData(app), 2).getByTitle('dark "blue", nearly')).toBeVisible();
});

const resolveInputPath = (name) => join(import.meta.dirname, '../fixtures/inputs', name);
const locateCell = (grid, number, column) => locateRow(grid, number).getByRole('gridcell').nth(column);
const showPage = (page, name) => page.getByText(name, { exact: true }).click();

async function typeIntoCell(app, cell, text) {
  await cell.dblclick();
  await app.page.keyboard.type(`${text}\n`);
  await app.waitUntilIdle();
}

async function setOption(app, label, text) {
  await app.page.getByLabel(label, { exact: true }).fill(text);
  await app.page.keyboard.press('Enter');
  await app.waitUntilIdle();
}

/** Opens another file over unsaved work. */
async function discardAndOpen(app, path) {
  await app.open(path);
  await app.page
    .getByRole('dialog')
    .getByRole('button', { name: /Don.t save|Discard/ })
    .click();
  return showData(app);
}

test('edits and overrides stay with their sheet, column and line @exhaustive', async ({ launch }) => {
  const app = await launch([resolveInputPath('window/sheet-per-year.xlsx')]);
  const { page } = app;
  const grid = await showData(app);
  const preview = page.getByRole('group', { name: 'The first rows as they were read' });

  await test.step('each sheet keeps its own', async () => {
    await typeIntoCell(app, locateCell(grid, 1, 1), '1234');
    await showPage(page, 'How it was read');
    await setOption(app, 'Last row', '5');
    await page.getByLabel('Sheet', { exact: true }).selectOption({ label: '2024' });
    await expect(page.getByLabel('Last row')).toHaveValue('');
    await showPage(page, 'Table');
    await expect(locateRow(grid, 6)).toBeVisible();
    await expect(grid).not.toContainText('1234');
    await showPage(page, 'How it was read');
    await page.getByLabel('Sheet', { exact: true }).selectOption({ label: '2023' });
    await expect(page.getByLabel('Last row')).toHaveValue('5');
  });

  await test.step('a setting that is reverted leaves the edits', async () => {
    await setOption(app, 'Skip rows', '2');
    await expect(locateNotices(page)).toContainText('1 edit does not apply');
    await page.getByRole('button', { name: 'Reset to auto' }).click();
    await showPage(page, 'Table');
    await expect(locateCell(grid, 1, 1)).toContainText('1234');
    await expect(locateNotices(page)).not.toContainText('does not apply');
  });

  await test.step('a missing code belongs to its column', async () => {
    await discardAndOpen(app, resolveInputPath('window/code-in-one-column.csv'));
    await locateNotices(page).getByRole('button', { name: 'Treat 99 as missing' }).click();
    await expect(locateCell(grid, 3, 0)).toHaveText('missing');
    await expect(locateCell(grid, 2, 1)).toHaveText('99');
    await showPage(page, 'How it was read');
    await expect(page.getByLabel('Missing codes of children')).toHaveValue('99');
    await setOption(app, 'Missing codes of score', '55');
    await expect(preview.getByText('missing', { exact: true })).toHaveCount(2);
    await app.expectAccessible();
  });

  await test.step('typed numbers follow the decimal comma', async () => {
    await discardAndOpen(app, resolveInputPath('window/decimal-commas.csv'));
    await typeIntoCell(app, locateCell(grid, 1, 2), '3,125');
    await typeIntoCell(app, locateCell(grid, 2, 2), '4.125');
    await expect(locateCell(grid, 1, 2)).toHaveText('3.125');
    await expect(locateCell(grid, 2, 2)).toHaveText('4.125');
    await showPage(page, 'How it was read');
    await setOption(app, 'Missing codes', '-999,0');
    await expect(preview.getByText('missing', { exact: true })).toHaveCount(1);
  });

  await test.step('a typo is corrected or excluded', async () => {
    await discardAndOpen(app, resolveInputPath('window/typo.csv'));
    await expect(locateCell(grid, 3, 1)).toHaveText('6o');
    await typeIntoCell(app, locateCell(grid, 3, 1), '60');
    await expect(locateNotices(page)).not.toContainText('6o');
    await app.runCommand('undo');
    await expect(locateNotices(page)).toContainText('6o');
    await locateCell(grid, 3, 1).click();
    await page.getByRole('button', { name: 'Exclude row' }).click();
    await expect(locateNotices(page)).not.toContainText('6o');
    await app.runCommand('view-overview');
    await expect(page.getByText(/mark = 46\.\d+ \+ 5\.\d+·hours/).first()).toBeVisible();
  });

  await test.step('the model survives a change of encoding', async () => {
    await discardAndOpen(app, resolveInputPath('window/windows-1252.csv'));
    await setOption(app, 'Degree', '2');
    await locateNotices(page).getByRole('button', { name: 'Read as windows-1252' }).click();
    await expect(locateModelSection(page).getByRole('checkbox', { name: 'Fläche' })).toBeChecked();
    await expect(page.getByLabel('Degree', { exact: true })).toHaveValue('2');
  });

  await test.step('a total shows its reason, and can be restored', async () => {
    await discardAndOpen(app, resolveInputPath('total-of-four.csv'));
    await expect(locateRow(grid, 5)).toContainText('Excluded: the sum of lines 2 to 5');
    await locateCell(grid, 5, 0).click();
    await app.expectAccessible();
    await page.getByRole('button', { name: 'Restore row' }).click();
    await expect(grid).not.toContainText('Excluded');
    await expect(page.getByRole('banner')).toContainText('5 rows');
  });

  await test.step('hidden rows have a notice with a button', async () => {
    await discardAndOpen(app, resolveInputPath('window/hidden-row.xlsx'));
    await locateNotices(page).getByRole('button', { name: 'Exclude the hidden row' }).click();
    await expect(grid).toContainText('Excluded: hidden in the sheet');
  });
});

test('an x file and then its y file are offered as a pair @exhaustive', async ({ launch, directory }) => {
  const app = await launch([]);
  const offer = app.page.getByRole('button', { name: 'Open both' });
  await app.drop(writeTestFile(directory, 'other.dat', '1\n2\n4\n'));
  await app.drop(writeTestFile(directory, 'ages.dat', '1\n2\n3\n4\n'));
  await expect(app.page.getByText('ages.dat').first()).toBeVisible();
  await expect(offer).toHaveCount(0);
  await app.drop(writeTestFile(directory, 'heights.dat', '3\n5\n7\n9\n'));
  await offer.click();
  await expect(app.page.getByText('y = 1 + 2·x1').first()).toBeVisible();
  await expect(offer).toHaveCount(0);
});
