import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './support/fixture';
import { locateMessages, locateModelSection } from './support/sidebar';

/** The mean of y is 10 × rank. */
const CSV =
  'rank,day,y\n3,Wed,29\n1,Mon,9\n2,Fri,19\n1,Wed,11\n2,Mon,21\n3,Fri,31\n1,Fri,10\n2,Wed,20\n3,Mon,30\n';

test('the grid sorts, edits ranges, labels levels and exports', async ({ launch, directory }) => {
  writeFileSync(join(directory, 'ranks.csv'), CSV);
  const app = await launch([join(directory, 'ranks.csv')]);
  const { page } = app;
  await app.waitUntilIdle();
  await app.runCommand('view-data');
  const grid = page.getByRole('grid');
  const locateColumn = (column) => grid.locator(`[role=gridcell][aria-colindex="${column + 2}"]`);
  const expectColumn = (column, texts) => expect(locateColumn(column)).toHaveText(texts.split(' '));
  async function pressKeys(...keys) {
    for (const key of keys) {
      await page.keyboard.press(key);
      await app.waitUntilIdle();
    }
  }

  await test.step('a sort is a view, and an edit in it changes the row that is shown', async () => {
    await grid.getByTitle('Sort by day').click();
    await expect(grid.getByRole('rowheader')).toHaveText('2 5 9 1 4 8 3 6 7'.split(' '));
    await locateColumn(2).first().click();
    await page.keyboard.type('8\n22\n');
    await expectColumn(2, '8 22 30 29 11 20 19 31 10');
    await page.getByLabel('Go to row').fill('3');
    await pressKeys('Enter');
    await expect(grid.locator('[role=row][aria-selected=true]')).toHaveAttribute('aria-rowindex', '8');
    await page.getByRole('button', { name: 'Column', exact: true }).click();
    await page.getByRole('menuitem', { name: 'Restore the file’s order' }).click();
    await expectColumn(2, '29 8 19 11 22 31 10 20 30');
  });

  await test.step('a range is copied, deleted and pasted, each as one undo step', async () => {
    await locateColumn(1).first().hover();
    await page.mouse.down();
    await locateColumn(2).nth(1).hover();
    await page.mouse.up();
    await expect(grid.locator('[role=gridcell][aria-selected=true]')).toHaveCount(4);
    await app.expectAccessible();
    await pressKeys('Control+c', 'Delete');
    await expectColumn(2, 'missing missing 19 11 22 31 10 20 30');
    await app.runCommand('undo');
    await locateColumn(0).first().click();
    await pressKeys('Control+v');
    await expect(locateMessages(page)).toContainText('Nothing was pasted: “Wed”');
    await locateColumn(1).last().click();
    await pressKeys('Control+v');
    await expectColumn(2, '29 8 19 11 22 31 10 20 29 8');
    await app.runCommand('undo');
    await expectColumn(2, '29 8 19 11 22 31 10 20 30');
  });

  await test.step('a category takes one of its levels', async () => {
    await locateColumn(1).first().click();
    await page.keyboard.type('f\nx\n');
    await expect(grid.getByRole('alert')).toHaveText('Type one of the levels: Mon, Wed and Fri');
    await pressKeys('Escape', 'Enter', 'ArrowDown');
    await app.expectAccessible();
    await pressKeys('Enter');
    await expectColumn(1, 'Fri Wed Fri Wed Mon Fri Fri Wed Mon');
  });

  await test.step('a column is resized by its edge', async () => {
    const heading = grid.getByRole('columnheader').nth(1);
    const { x, y, width } = await heading.boundingBox();
    await page.mouse.move(x + width - 1, y + 10);
    await page.mouse.down();
    await page.mouse.move(x + width + 79, y + 10, { steps: 3 });
    await page.mouse.up();
    expect((await locateColumn(0).first().boundingBox()).width).toBeCloseTo(width + 80, 0);
  });

  await test.step('codes become labelled, ordered and merged levels', async () => {
    await locateModelSection(page).getByRole('checkbox', { name: 'day' }).uncheck();
    await grid.getByRole('button', { name: 'Codes?' }).click();
    const dialog = page.getByRole('dialog', { name: 'Levels of rank' });
    await dialog.getByLabel('Label of 1').fill('low');
    await dialog.getByLabel('Merge 2 with the level above').click();
    await dialog.getByLabel('Label of 3').fill('high');
    await dialog.getByLabel('Move high up').click();
    await pressKeys('Enter');
    await app.expectAccessible();
    await dialog.getByRole('button', { name: 'Apply' }).click();
    await expectColumn(0, 'high low low low low high low low high');
    await app.runCommand('view-overview');
    await expect(page.getByText(/y = 30 − 15·.*low/).first()).toBeVisible();
  });

  await test.step('the table is exported with its fit', async () => {
    const path = await app.withSaveDialog('table.csv', () => app.runCommand('export-table'));
    expect(readFileSync(path, 'utf8')).toMatch(/^rank,day,y,fitted,residual,.*\nhigh,Fri,29,(30|29\.9999)/);
  });
});

test('SPSS, Stata and OpenDocument files open, with their labels', async ({ launch }) => {
  const resolveFixturePath = (name) => join(import.meta.dirname, '../fixtures/labelled', name);
  const app = await launch([]);
  for (const name of ['survey.ods', 'survey-118.dta', 'survey.zsav']) {
    await app.open(resolveFixturePath(name));
    await expect(app.page.getByRole('banner')).toContainText(name);
    await app.runCommand('view-data');
    await expect(app.page.getByRole('gridcell', { name: 'doctorate é' }).first()).toBeVisible();
  }
  await expect(app.page.getByRole('columnheader', { name: /Highest degree/ })).toBeVisible();
  await app.page.getByText('How it was read').click();
  await app.page.getByLabel('Type of education').selectOption({ label: 'Number' });
  await expect(app.page.getByText('doctorate é')).toHaveCount(0);
  await app.expectAccessible();
});
