import { writeFileSync } from 'node:fs';
import { resolveReferencePath, withoutReferenceData } from '../../support/reference-data';
import { resolveExampleFile, expect, test } from '../support/fixture';
import { locateRunControls, readCellNumbers } from '../support/run-controls';
import { submitAndWait } from '../support/sidebar';
import { setUpRun } from '../support/plots';

// By R, on these ages and heights: the best fit is (0.71961282, 0.070894154) and the stability limit 0.07146.
const heights = [resolveExampleFile('heightx.dat'), resolveExampleFile('heighty.dat')];

const locateOutcome = (page) => page.getByTestId('outcome');
const locateThetaTable = (page) => page.getByRole('table', { name: 'θ of the best fit and of each run' });
const locateThetaColumn = (page, column) => locateThetaTable(page).locator(`tbody td:nth-of-type(${column})`);

test('a run has converged, with no click, beside the best fit and its scaled θ', async ({ launch }) => {
  const app = await launch([resolveExampleFile('small-linear.dat')]);
  const { page } = app;
  await expect(locateOutcome(page)).toHaveText(/^Converged after \d+ steps\.$/);
  await expect(locateThetaColumn(page, 1)).toHaveText(['0.3', '0.86']);
  await expect(locateThetaColumn(page, 2)).toHaveText(['0.3', '0.86']);
  // The mean of y, and the slope times the deviation of 1 2 3 4.
  await expect(locateThetaColumn(page, 3)).toHaveText(['2.45', '1.1102552']);
  await expect(page.locator('[data-reading=announcement]')).toContainText('Converged after');
  await app.expectAccessible();

  await page.getByRole('button', { name: 'Run it unscaled' }).click();
  await expect(locateRunControls(page).getByLabel('Scale features')).not.toBeChecked();
  await expect(locateThetaColumn(page, 3)).toHaveCount(0);
});

for (const [name, theta, tag = ''] of [
  ['small-linear.dat', ['0.3', '0.86']],
  ['small-logistic.dat', ['−3.4931826', '2.9402209'], ' @exhaustive'],
]) {
  test(`every solver on offer reaches the answer for ${name}${tag}`, async ({ launch }) => {
    const app = await launch([resolveExampleFile(name)]);
    const solver = locateRunControls(app.page).getByLabel('Solver');
    const options = solver.locator('option:enabled');
    await expect(options).toHaveCount(name.includes('linear') ? 10 : 9);
    for (const label of await options.allInnerTexts()) {
      await solver.selectOption({ label: label.trim() });
      await app.waitUntilIdle();
      await expect(locateOutcome(app.page)).toContainText('Converged');
      await expect(locateThetaColumn(app.page, 2)).toHaveText(theta);
    }
  });
}

test('the course’s figures come out on its own ages and heights @exhaustive', async ({ launch }) => {
  test.skip(...withoutReferenceData);
  const app = await launch(['x', 'y'].map((part) => resolveReferencePath(`openclassroom/ex2${part}.dat`)));
  const { page } = app;
  await setUpRun(app, { rate: 0.007, steps: 1500 });
  await expect(locateThetaColumn(page, 1)).toHaveText(['0.75016254', '0.063881166']);
  await expect(locateThetaColumn(page, 2)).toHaveText(['0.51093167', '0.10740625']);
  await expect(locateRunControls(page)).toContainText('limit 0.07127');
  await submitAndWait(app, 'Steps', '10,000');
  await expect(locateThetaColumn(page, 2)).toHaveText(['0.74967858', '0.063969215']);
  await submitAndWait(app, 'α', 0.072);
  await expect(locateOutcome(page)).toContainText('Diverged');
});

test('a run that converges slowly or diverges says why, and its buttons fix it', async ({ launch }) => {
  const app = await launch(heights);
  const { page } = app;
  await setUpRun(app, { rate: 0.007, steps: 1500 });
  await expect(locateOutcome(page)).toHaveText('Stopped at the limit of 1,500 steps, 0.24 from the optimum.');
  await expect(locateThetaColumn(page, 2)).toHaveText(['0.48479906', '0.11373335']);
  await expect(page.locator('[data-code=not-converged]')).toContainText(
    /It crawls.*take about [\d,]+ more steps/,
  );
  await page.getByRole('button', { name: /^Run [\d,]+ steps$/ }).click();
  await expect(locateOutcome(page)).toContainText('Converged');

  await submitAndWait(app, 'α', 0.072);
  await expect(page.locator('[data-code=diverged]')).toContainText('above the stability limit of 0.07146');
  await app.setTheme('dark');
  await app.expectAccessible();
  await page.getByRole('button', { name: 'Try α = 0.053' }).click();
  await expect(locateThetaColumn(page, 2)).toHaveText(['0.71961282', '0.070894154']);
});

test('dragging α past its mark diverges, and one undo takes the drag back', async ({ launch }) => {
  const app = await launch(heights);
  const { page } = app;
  await setUpRun(app, { rate: 0.007, steps: 1500 });
  await expect(locateRunControls(page)).toContainText(/fastest 0\.0712\s*limit 0\.07146/);
  const slider = await page.getByRole('slider', { name: 'Learning rate' }).boundingBox();
  const limitMark = await locateRunControls(page).locator('.over-limit').boundingBox();
  const middle = slider.y + slider.height / 2;

  await page.mouse.move(slider.x + 20, middle);
  await page.mouse.down();
  await page.mouse.move(limitMark.x - 4, middle, { steps: 5 });
  await app.waitUntilIdle();
  expect((await readCellNumbers(locateThetaColumn(page, 2)))[0]).toBeCloseTo(0.72, 2);
  await page.mouse.move(limitMark.x + 4, middle, { steps: 2 });
  await page.mouse.up();
  await expect(locateOutcome(page)).toContainText('Diverged');
  await page.evaluate(() => document.activeElement.blur());
  await app.runCommand('undo');
  await expect(locateThetaColumn(page, 2)).toHaveText(['0.48479906', '0.11373335']);

  await page.getByRole('button', { name: 'Auto α' }).click();
  await expect(locateRunControls(page).getByLabel('α', { exact: true })).toHaveAttribute(
    'placeholder',
    '0.035',
  );
});

test('the step count and the start are set by keyboard, and a bad start is explained @exhaustive', async ({
  launch,
}) => {
  const app = await launch([resolveExampleFile('small-linear.dat')]);
  const { page } = app;
  await setUpRun(app, { rate: 0.1, steps: 50 });
  const steps = page.getByRole('slider', { name: 'Step count' });
  await steps.press('Home');
  await expect(locateThetaColumn(page, 2)).toHaveText(['0.245', '0.72']);
  for (let notch = 0; notch < 12; notch++) await steps.press('ArrowRight');
  await expect(locateThetaColumn(page, 2)).toHaveText(['0.2855', '0.83875']);

  await steps.press('Home');
  await submitAndWait(app, 'Start', '1, 1');
  await expect(locateThetaColumn(page, 2)).toHaveText(['0.895', '0.72']);
  await locateRunControls(page).getByLabel('Start').focus();
  await app.runCommand('undo');
  await expect(locateThetaColumn(page, 2)).toHaveText(['0.245', '0.72']);
  await app.runCommand('redo');
  await submitAndWait(app, 'Start', '1 2 3');
  await expect(locateRunControls(page).getByRole('alert')).toHaveText(
    'θ needs 2 values, one for each term, but 3 were given.',
  );
  await expect(locateThetaColumn(page, 2)).toHaveText(['0.895', '0.72']);
});

test('β, the batch size and the seed each change the run', async ({ launch }) => {
  const app = await launch([resolveExampleFile('small-linear.dat')]);
  const { page } = app;
  await setUpRun(app, { rate: 0.1, steps: 2 });
  await locateRunControls(page).getByLabel('Solver').selectOption({ label: 'Momentum' });
  await submitAndWait(app, 'β', 0.5);
  // The second step of plain descent, and half the first again.
  await expect(locateThetaColumn(page, 2)).toHaveText(['0.408', '1.19875']);

  await locateRunControls(page).getByLabel('Solver').selectOption({ label: 'Stochastic descent' });
  await submitAndWait(app, 'Batch', 4);
  await expect(locateThetaColumn(page, 2)).toHaveText(['0.2855', '0.83875']);
  await submitAndWait(app, 'Batch', 1);
  const first = await locateThetaColumn(page, 2).allInnerTexts();
  await submitAndWait(app, 'Seed', 7);
  await expect(locateThetaColumn(page, 2)).not.toHaveText(first);
  await app.expectAccessible();
});

test('a pinned run keeps its θ while the controls move on', async ({ launch }) => {
  const app = await launch(heights);
  const { page } = app;
  await setUpRun(app, { rate: 0.007, steps: 1500 });
  await page.getByRole('button', { name: 'Pin this run' }).click();
  await submitAndWait(app, 'Steps', 10_000);
  await expect(locateThetaColumn(page, 2)).toHaveText(['0.71906352', '0.070994368']);
  await expect(locateThetaColumn(page, 3)).toHaveText(['0.48479906', '0.11373335']);
  await page.getByRole('button', { name: 'Unpin run B: Gradient descent, α = 0.007, unscaled' }).click();
  await expect(locateThetaColumn(page, 3)).toHaveCount(0);
});

test('a drag shows the first steps of a long run, which then ends as a typed value does @desktop', async ({
  launch,
}, testInfo) => {
  const path = testInfo.outputPath('outcomes.csv');
  const rows = Array.from({ length: 2000 }, (_, row) => [row % 10, Number(row % 7 < row % 10)]);
  writeFileSync(path, ['x,y', ...rows].join('\n'));
  const app = await launch([path]);
  const { page } = app;
  await setUpRun(app, { rate: 0.001, steps: 10_000 });
  await locateOutcome(page).evaluate((element) => {
    window.outcomes = [];
    const record = () => window.outcomes.push(element.textContent);
    new MutationObserver(record).observe(element, { subtree: true, childList: true, characterData: true });
  });
  const slider = await page.getByRole('slider', { name: 'Learning rate' }).boundingBox();
  await page.mouse.move(slider.x + 0.1 * slider.width, slider.y + slider.height / 2);
  await page.mouse.down();
  await page.mouse.move(slider.x + 0.2 * slider.width, slider.y + slider.height / 2, { steps: 3 });
  await page.mouse.up();
  await app.waitUntilIdle();
  expect(await page.evaluate(() => window.outcomes)).toContainEqual(expect.stringContaining('Still running'));
  await expect(locateOutcome(page)).toContainText('Stopped at the limit of 10,000 steps');

  const readResults = () =>
    page.getByRole('main').locator('.plot-summary, [data-reading], tbody').allTextContents();
  const dragged = await readResults();
  const rate = await locateRunControls(page).getByLabel('α', { exact: true }).inputValue();
  // A new engine has no earlier run to replay.
  await setUpRun(app, { rate: 0.001 });
  await app.killEngine();
  await setUpRun(app, { rate });
  expect(await readResults()).toEqual(dragged);
});
