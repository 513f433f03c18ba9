import { readFileSync } from 'node:fs';
import { resolveReferencePath, withoutReferenceData } from '../../support/reference-data';
import { resolveExampleFile, expect, test } from '../support/fixture';
import { locateRunControls, readCellNumbers } from '../support/run-controls';
import { setUpRun } from '../support/plots';

const heights = [resolveExampleFile('heightx.dat'), resolveExampleFile('heighty.dat')];

async function openPanel(app, name) {
  await app.runCommand('view-optimiser');
  await app.page.getByRole('tab', { name, exact: true }).click();
  await app.waitUntilIdle();
  return app.page.getByRole('tabpanel', { name, exact: true });
}

const locateColumn = (table, position) => table.locator(`tbody td:nth-of-type(${position})`);

const locateRunFigures = (panel, position) =>
  panel.locator(`tbody tr:first-child td:nth-of-type(${position})`);
const locateStatuses = (panel) => panel.locator('tbody [data-status]');

async function expectAccessibleInBothThemes(app) {
  await app.expectAccessible();
  await app.setTheme('dark');
  await app.expectAccessible();
}

test('one click races every solver, and a pinned run can be made the active one', async ({ launch }) => {
  const app = await launch(heights);
  const panel = await openPanel(app, 'Runs');
  await panel.getByRole('button', { name: 'Race all solvers' }).click();
  await expect(locateStatuses(panel)).toHaveText(Array(8).fill(/converged/));
  expect((await readCellNumbers(locateRunFigures(panel, 1))).slice(-2)).toEqual([1, 1]);
  expect(Math.max(...(await readCellNumbers(locateRunFigures(panel, 4))))).toBeLessThan(1e-8);
  await app.waitUntilIdle();
  await expect(locateRunFigures(panel, 3)).toHaveText(Array(8).fill(/^[\d.]+ m?s$/));
  await expectAccessibleInBothThemes(app);

  await panel.getByRole('button', { name: 'Steer run C in place of A' }).click();
  await expect(locateRunControls(app.page).getByLabel('Solver')).toHaveValue('adam');
  await expect(panel.getByRole('rowheader').nth(2)).toContainText('Gradient descent');
  // The second click comes while the unpinned runs are still listed.
  await panel
    .getByRole('button', { name: /^(Unpin all|Steer run B)/ })
    .evaluateAll((buttons) => buttons.forEach((button) => button.click()));
  await expect(locateStatuses(panel)).toHaveCount(1);
});

test('one click sweeps α from slow convergence to divergence, and the trace is saved as CSV', async ({
  launch,
}) => {
  const app = await launch(heights);
  await setUpRun(app, { rate: 0.007, steps: 1500 });
  const panel = await openPanel(app, 'Runs');
  await panel.getByRole('button', { name: 'Sweep α' }).click();
  const rates = [0.007, 0.00071, 0.0021, 0.0071, 0.021, 0.069, 0.082];
  await expect(panel.locator('tbody')).toContainText(rates.map((rate) => `α = ${rate},`));
  await expect(locateStatuses(panel).last()).toContainText('diverged');
  const distances = (await readCellNumbers(locateRunFigures(panel, 4))).slice(1, -1);
  expect(distances).toEqual(distances.toSorted((a, b) => b - a));

  await panel.getByRole('button', { name: 'Trace', exact: true }).click();
  const path = await app.withSaveDialog('trace.csv', () =>
    app.page.getByRole('menuitem', { name: 'Save as CSV…' }).click(),
  );
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  expect(lines).toHaveLength(1502);
  const [iteration, , ...theta] = lines.at(-1).split(',').map(Number);
  expect([iteration, theta[0].toFixed(9), theta[1].toFixed(9)]).toEqual([1500, '0.484799057', '0.113733350']);
});

test('"Show this step" works the step that the timeline is at', async ({ launch }) => {
  const app = await launch([resolveExampleFile('small-linear.dat')]);
  const { page } = app;
  await setUpRun(app, { rate: 0.1, steps: 2 });
  const panel = await openPanel(app, 'Show this step');
  const rows = panel.getByRole('group', { name: 'The first rows of this step' });
  const thetas = panel.getByRole('group', { name: 'θ before and after this step' });
  await expect(rows.locator('tbody tr').first().locator('td')).toHaveText([
    '1',
    '0.965',
    '1.1',
    '−0.135',
    '−0.135',
    '−0.135',
  ]);
  await expect(locateColumn(thetas, 2)).toHaveText(['−1.62', '−4.75']);
  await expect(locateColumn(thetas, 4)).toHaveText(['0.2855', '0.83875']);
  await expect(panel.locator('math').first()).toContainText('4×2');
  await expect(panel.locator('math').last()).toContainText('0.72−0.1×(−1.1875)=0.83875');
  await expectAccessibleInBothThemes(app);

  await page.getByRole('button', { name: 'Step back' }).click();
  await expect(locateColumn(thetas, 4)).toHaveText(['0.245', '0.72']);

  const solver = locateRunControls(page).getByLabel('Solver');
  for (const value of ['momentum', 'adam', 'sgd', 'bfgs', 'newton', 'normal']) {
    await solver.selectOption(value);
    await app.waitUntilIdle();
    await expect(panel.locator('math').nth(1)).toBeVisible();
    await expect(panel.locator('.maths-error')).toHaveCount(0);
  }
  await expect(locateColumn(thetas, 4)).toHaveText(['0.3', '0.86']);
});

test('the calculator gives J and the gradient at a typed θ, raw or scaled', async ({ launch }) => {
  const app = await launch([resolveExampleFile('small-linear.dat')]);
  const panel = await openPanel(app, 'Cost calculator');
  const [cost, gradient] = [panel.getByLabel('Cost', { exact: true }), locateColumn(panel, 2)];
  await expect(cost).toHaveText('J = 3.4725');
  await panel.getByRole('button', { name: 'Ones' }).click();
  // The errors are 0.9, 0.8, 1.3 and 1.2.
  await expect(cost).toHaveText('J = 0.5725');
  await expect(gradient).toHaveText(['1.05', '2.8']);
  await expectAccessibleInBothThemes(app);

  await panel.getByLabel('θ', { exact: true }).fill('1 two');
  await expect(panel).toContainText('“two” is not a number.');
  await panel.getByText('Scaled θ').click();
  await panel.getByLabel('θ', { exact: true }).fill('2.45, 0');
  // Half the variance of y.
  await expect(cost).toHaveText('J = 0.47125');
  await panel.getByRole('button', { name: 'Start the run here' }).click();
  await expect(locateRunControls(app.page).getByLabel('Start')).toHaveValue('2.45, 0');
  await panel.getByRole('button', { name: 'Best fit' }).click();
  await expect(cost).toHaveText('J = 0.009');
});

async function submitTheta(panel, theta, learningRate, steps) {
  await panel.getByLabel('Your θ').fill(theta);
  await panel.getByLabel('Your α').fill(learningRate);
  await panel.getByLabel('Your steps').fill(steps);
  await panel.getByRole('button', { name: 'Check', exact: true }).click();
}

test('"Check my θ" names the mistakes on the course’s data @exhaustive', async ({ launch }) => {
  test.skip(...withoutReferenceData);
  const panel = await openPanel(await launch([resolveReferencePath('coursera/ex1data1.txt')]), 'Check my θ');
  await submitTheta(panel, '−3.6303, 1.1664', '0.01', '1,500');
  await expect(panel.locator('[data-verdict=correct]')).toBeVisible();
  await submitTheta(panel, '−3.6361, 1.1670', '0.01', '1500');
  await expect(panel.locator('summary')).toHaveText(['θ₁ updated using the new θ₀']);
  await submitTheta(panel, '87.5870, 979.9327', '0.01', '1500');
  await expect(panel.locator('summary')).toHaveText(['Predictions computed outside the loop']);
  await expect(panel.locator('pre')).toContainText('h = X * theta;');
  await panel.getByText('Python').click();
  await expect(panel.locator('pre')).toContainText('h = X @ theta');
});

test('"Check my θ" asks for an early θ where several fit, and says when none does', async ({ launch }) => {
  const app = await launch([resolveExampleFile('small-linear.dat')]);
  const panel = await openPanel(app, 'Check my θ');
  await panel.getByRole('button', { name: 'Check', exact: true }).click();
  await expect(panel.getByRole('alert')).toHaveText('Give your θ, α and the number of steps.');

  await submitTheta(panel, '0.3000 0.8600', '0.1', '5000');
  await expect(panel.locator('[data-verdict=several]')).toContainText('Correct code gives this θ, but so do');
  await expectAccessibleInBothThemes(app);
  await panel.getByLabel('After').selectOption({ label: '1 step' });
  await panel.getByLabel('Your early θ').fill('0.490 1.440');
  await panel.getByLabel('Your early θ').press('Enter');
  await expect(panel.locator('summary')).toHaveText(['2/m in the gradient']);
  await expect(panel).toContainText('the same as doubling α');

  await submitTheta(panel, '12.34 56.78', '0.1', '2');
  await expect(panel.locator('[data-verdict=unknown]')).toBeVisible();
  await expect(panel).toContainText('Correct code gives θ = 0.2855, 0.83875.');

  // The inputs and the verdict survive a change of tab, and the verdict goes with any change of its inputs.
  const verdict = panel.locator('[data-verdict]');
  await openPanel(app, 'Runs');
  await openPanel(app, 'Check my θ');
  await expect(panel.getByLabel('Your θ')).toHaveValue('12.34 56.78');
  await expect(verdict).toBeVisible();
  await locateRunControls(app.page).getByLabel('Scale features').uncheck();
  await app.page.getByRole('textbox', { name: 'Degree' }).fill('2');
  await app.page.keyboard.press('Enter');
  await expect(verdict).toHaveCount(0);
  await app.runCommand('undo');

  await submitTheta(panel, 'theta =\n\n  NaN\n  NaN', '1', '1500');
  await expect(verdict).toHaveAttribute('data-verdict', 'diverged');
  await expect(verdict).toContainText('α = 1 is above the stability limit of 0.2395');
  await panel.getByLabel('Your α').pressSequentially('0');
  await expect(verdict).toHaveCount(0);

  // One step from 0 gives α·(mean of y, mean of z·y), where z is x over its population deviation √1.25.
  await panel.getByLabel('Features').selectOption('scaled');
  await submitTheta(panel, 'w: [0.096151], b: 0.245000', '0.1', '1');
  await expect(verdict).toContainText('population standard deviation, which is as valid');
  await panel.getByLabel('Scaling').selectOption('population');
  await expect(verdict).toHaveCount(0);
  await submitTheta(panel, 'w: [0.096151], b: 0.245000', '0.1', '1');
  await expect(verdict).toContainText('Correct code gives this θ');
  await expect(verdict).not.toContainText('deviation');
});
