import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { clickButton, locateLessonPanel, locateTextbox } from './support/classroom';
import { expect, test } from './support/fixture';

const commandPath = fileURLToPath(new URL('../../dist/cli/slopewise.cjs', import.meta.url));

async function submitText(scope, name, text) {
  await locateTextbox(scope, name).fill(text);
  await locateTextbox(scope, name).press('Enter');
}

function computeSlope(rows) {
  const [meanX, meanY] = [0, 1].map((index) => rows.reduce((sum, row) => sum + row[index], 0) / rows.length);
  const sumProducts = (getOther) => rows.reduce((sum, row) => sum + (row[0] - meanX) * getOther(row), 0);
  return sumProducts(([, y]) => y - meanY) / sumProducts(([x]) => x - meanX);
}

test('a simulation gives a student the same rows as the command line and the frozen ones', async ({
  launch,
}) => {
  const app = await launch();
  const { page } = app;
  await app.runCommand('simulate');
  const dialog = page.getByRole('dialog', { name: 'Simulate data' });
  await submitText(dialog, 'To', '-1');
  await expect(dialog.getByRole('alert')).toContainText('“From” must be below “To”');
  await expect(dialog.getByRole('button', { name: 'Open as data' })).toBeDisabled();
  await submitText(dialog, 'To', '10');
  await submitText(dialog, 'b', '2');
  await submitText(dialog, 'Rows', '30');
  await dialog.getByText('Many samples').click();
  await expect(dialog).toContainText(/The 95% interval covers the true b in 4\d\d of 500 samples/);
  await app.expectAccessible();
  await clickButton(dialog, 'Open as data');
  await expect.poll(() => app.getTitle()).toContain('Simulated data.csv');

  await app.runCommand('notes');
  const panel = locateLessonPanel(page);
  await panel.getByRole('tab', { name: 'Lesson' }).click();
  await clickButton(panel, 'Capture the first step');
  await panel.getByRole('combobox', { name: 'Data', exact: true }).selectOption('A simulation each');
  const workbookPath = await app.withSaveDialog('lesson.slopewise', () => app.runCommand('save'));
  await clickButton(panel, 'Play');
  await submitText(panel, 'Your student ID', 'S 1001');
  await expect(panel).toContainText('This data is simulated for your ID.');
  const csvPath = await app.withSaveDialog('mine.csv', () => clickButton(panel, 'Export my data…'));

  const [header, ...lines] = readFileSync(csvPath, 'utf8').trim().split('\n');
  // As in test/unit/simulation/student-data.test.ts.
  expect([header, ...lines.slice(0, 3)].join(' ')).toBe('x,y 5.0019,8.7373 2.2654,4.66989 4.1944,9.11677');
  const output = execFileSync(process.execPath, [
    commandPath,
    'fit',
    workbookPath,
    '--student',
    's1001',
    '--json',
  ]);
  const rows = lines.map((line) => line.split(',').map(Number));
  expect(JSON.parse(String(output)).terms[1].estimate).toBeCloseTo(computeSlope(rows), 12);
});

test('redrawing can be cancelled, and new rows keep the work @exhaustive', async ({ launch }) => {
  const app = await launch();
  const { page } = app;
  await app.runCommand('simulate');
  const dialog = page.getByRole('dialog', { name: 'Simulate data' });
  await dialog.getByLabel('Start from').selectOption('Two classes');
  await submitText(dialog, 'Rows', '5000');
  await dialog.getByText('Many samples').click();
  await submitText(dialog, 'Samples', '100000');
  await expect(page.locator('[data-progress]')).toContainText('Redrawing the sample');
  await clickButton(page.locator('[data-progress]'), 'Cancel');
  await expect(dialog).toContainText('The calculation was cancelled.');
  await clickButton(dialog, 'Open as data');
  await expect(page.getByRole('radio', { name: 'Logistic' })).toBeChecked();
  await submitText(page, 'Degree', '2');

  await app.runCommand('simulate');
  await submitText(dialog, 'Rows', '300');
  await clickButton(dialog, 'Replace the open rows');
  await expect(dialog).toBeHidden();
  await expect(page.getByRole('banner')).toContainText('300 rows');
  await expect(locateTextbox(page, 'Degree')).toHaveValue('2');
  await clickButton(page, 'Undo');
  await expect(page.getByRole('banner')).toContainText('5,000 rows');
});
