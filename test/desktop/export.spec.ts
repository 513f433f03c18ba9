import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findInterpreter } from '../reference/scripts/interpreters';
import { resolveExampleFile, expect, test } from './support/fixture';
import { writeNotes } from './support/heights';

const heights = [resolveExampleFile('heightx.dat'), resolveExampleFile('heighty.dat')];

const NOTES = String.raw`$\sum (x - \overline{x})$, $\underline{y}$, $\cancel{2}$ and $f'(x)$

$$\begin{aligned} J &= \sqrt{\frac{1}{2m}} + 1000 \\ \theta + 100 &= 0 \end{aligned}$$`;

async function showCode(app) {
  await app.waitUntilIdle();
  await app.runCommand('show-code');
  const dialog = app.page.getByRole('dialog', { name: 'The code' });
  const selectChoice = async (name) => {
    await dialog.getByText(name, { exact: true }).click();
    await app.waitUntilIdle();
  };
  const createClickAction = (name) => () => dialog.getByRole('button', { name, exact: true }).click();
  return { dialog, script: dialog.getByRole('region', { name: 'Script' }), selectChoice, createClickAction };
}

function runInR(path) {
  const runAll = findInterpreter('r');
  test.skip(!runAll, 'R is not installed');
  return runAll([path])[0]
    .trim()
    .split('\n')
    .map((line) => Number(line.split(' = ').at(-1)));
}

test('the code follows the language and the solver, and gives the θ that R’s lm does', async ({ launch }) => {
  const app = await launch(heights);
  const { dialog, script, selectChoice, createClickAction } = await showCode(app);
  await expect(script).toContainText('theta = theta - alpha * grad;');
  await app.expectAccessible();
  await app.setTheme('dark');
  await app.expectAccessible();

  await selectChoice('Python');
  await expect(script).toContainText('grad = X.T @ (h - y) / m');
  await selectChoice('Best fit');
  await expect(script).toContainText('np.linalg.lstsq');
  await selectChoice('statsmodels');
  await expect(script).toContainText('fit = smf.ols(');
  await selectChoice('R');
  await expect(script).toContainText('fit <- lm(');
  await selectChoice('Best fit');
  const path = await app.withSaveDialog('fit.R', createClickAction('Save…'));
  await app.page.keyboard.press('Escape');
  await expect(dialog).toBeHidden();
  expect(runInR(path)).toEqual([0.7196128153, 0.07089415395]);
});

test('a script that cannot read the file is given a copy of the data @desktop @exhaustive', async ({
  launch,
  directory,
}) => {
  const path = join(directory, 'notes.csv');
  writeFileSync(path, `x,kind,y\n${'1,"a\nb",3\n2,c,6\n4,c,10\n'.repeat(400)}`);
  const app = await launch([path]);
  const { script, selectChoice, createClickAction } = await showCode(app);
  await selectChoice('R');
  await app.withSaveDialog('copy.csv', createClickAction('Save the data…'));
  await expect(script).toContainText('"copy.csv"');
  await expect(script).not.toContainText(directory);
  const theta = runInR(await app.withSaveDialog('fit.R', createClickAction('Save…')));
  expect(theta).toEqual([1, 2, 1].map((value) => expect.closeTo(value, 8)));

  await app.page.keyboard.press('Escape');
  await app.runCommand('show-code');
  await expect(script).toContainText(/"data_\w{8}\.csv"/);
});

test('the report holds the fit, the run and the plots', async ({ launch }) => {
  const app = await launch(heights);
  await app.waitUntilIdle();
  const html = readFileSync(
    await app.withSaveDialog('report.html', () => app.runCommand('export-report')),
    'utf8',
  );
  expect(html).toContain('y = 0.7196 + 0.07089·x1');
  expect(html).toContain('heightx.dat + heighty.dat');
  expect(html).toMatch(/Run A\..*Gradient descent/);
  expect(html.match(/<figure>/g).length).toBeGreaterThanOrEqual(5);
});

test('the report prints to PDF, with the style of its maths and every run within the page @desktop', async ({
  launch,
}) => {
  const app = await launch(heights);
  await app.waitUntilIdle();
  await app.runCommand('view-optimiser');
  await app.page.getByRole('tab', { name: 'Runs' }).click();
  await app.page.getByRole('button', { name: 'Race all solvers' }).click();
  await writeNotes(app, NOTES);
  await app.waitUntilIdle();
  const path = await app.withSaveDialog('report.pdf', () => app.runCommand('export-pdf'));
  expect(readFileSync(path, 'latin1')).toMatch(/^%PDF-[^]*\/Title \(Linear regression of y on x1\)/);
  expect(readFileSync(path, 'latin1')).toContain('STIXTwoMath');

  const html = readFileSync(
    await app.withSaveDialog('report.html', () => app.runCommand('export-report')),
    'utf8',
  );
  expect(html).toMatch(/\.tml-overline\s*\{[^}]*border-top/);
  expect(html).not.toMatch(/url\((?!["']?(data:|#|%23))/);
  expect(html.match(/>Best fit<\/th>/g)).toHaveLength(2);
});

test('a model that cannot be fitted gets its cause, and no script @exhaustive', async ({
  launch,
  directory,
}) => {
  const path = join(directory, 'one.csv');
  writeFileSync(path, 'x,y\n1,2\n');
  const { dialog } = await showCode(await launch([path]));
  await expect(dialog).toContainText('only one row');
  await expect(dialog.getByRole('button', { name: 'Save…' })).toBeDisabled();
});

test('a table is saved as CSV, Markdown and LaTeX', async ({ launch }) => {
  const app = await launch([resolveExampleFile('small-linear.dat')]);
  await app.waitUntilIdle();
  await app.runCommand('view-statistics');
  const formats = {
    CSV: /^Term,Estimate,.*\nintercept,0\.(3|299)/,
    Markdown: /\| intercept \| +0\.3 \|/,
    LaTeX: /intercept & +\$0\.3\$ &/,
  };
  for (const [format, expected] of Object.entries(formats)) {
    const path = await app.withSaveDialog(`table.${format}`, async () => {
      await app.page.getByRole('button', { name: 'Export the coefficients' }).click();
      await app.page.getByRole('menuitem', { name: `Save as ${format}…` }).click();
    });
    expect(readFileSync(path, 'utf8')).toMatch(expected);
  }
});

test('the code is copied as it is shown @desktop @exhaustive', async ({ launch }) => {
  const app = await launch(heights);
  const { script, createClickAction } = await showCode(app);
  await createClickAction('Copy')();
  await expect
    .poll(() => app.electron.evaluate(({ clipboard }) => clipboard.readText()))
    .toBe(await script.textContent());
});
